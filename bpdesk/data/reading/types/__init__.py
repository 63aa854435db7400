"""From cells to values: numbers, dates, units and categories."""

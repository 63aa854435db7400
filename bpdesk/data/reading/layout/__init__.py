"""From a grid of cells to a table: its blocks, header, samples and totals."""

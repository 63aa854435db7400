"""Plans of experiments, for a start with no data."""

"""Several tables as one: appended rows, joined columns, and the same rows in two versions of a table."""

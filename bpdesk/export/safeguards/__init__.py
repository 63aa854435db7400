"""The checks and intervals that an export carries, none of which holds a row of the table."""

"""The screen between opening a table and working with it."""

"""The saved file: table, settings and runs."""

"""The results of a compression."""

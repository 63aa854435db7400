"""The lifecycle of long work, the worker pool, and the ways to fit a network."""

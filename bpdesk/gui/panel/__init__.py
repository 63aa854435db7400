"""The side panel: column roles, settings and runs."""

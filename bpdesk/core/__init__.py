"""Settings, messages and errors."""

"""Results as tables and sentences, for the window, the command line and reports alike."""

"""Planning experiments, the run sheet, and the rounds."""

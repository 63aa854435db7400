"""Standard back-propagation, one step at a time, with the working shown."""

"""Results: how good the current run is."""

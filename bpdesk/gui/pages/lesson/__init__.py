"""Back-propagation step by step, on the Training page."""

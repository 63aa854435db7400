"""Each chart and the topology drawing, once, for window, image file and report."""

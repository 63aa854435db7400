"""Training: the network and its error, live."""

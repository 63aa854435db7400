"""Auto: an ensemble of networks, chosen and weighted by cross-validation."""

"""The trained model: its parts, target transforms, bounds and predictions."""

"""Cross-validation, and the verdict that rests on it."""

"""Many trainings side by side: the hidden-size sweep and the comparisons."""

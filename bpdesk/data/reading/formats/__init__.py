"""From the bytes of each file format to a grid of cells."""

"""From bytes to a typed table; encoding of columns; splits."""

"""Builds the Windows installer and the portable zip on Linux, and tries them under Wine. See docs/install.md."""

"""Tries the built installer under Wine. Wine's own faults are worked round in `prefix.py`, and nowhere in bpdesk."""

"""Tries the built installer under Wine. Wine's own faults are worked round here, and nowhere in bpdesk."""

"""Which of a target's classes the user is looking for."""

from collections.abc import Sequence

import numpy as np

_AFFIRMING = {"true", "yes", "y", "positive", "是", "有", "阳性"}


def sought_class(levels: Sequence[str], shares: np.ndarray) -> int:
    """Of two classes the one that says yes; otherwise the rarest."""
    words = _AFFIRMING | ({"1"} if {"0", "-1"} & set(levels) else set())
    affirming = [code for code, level in enumerate(levels) if level.casefold() in words]
    return affirming[0] if len(levels) == 2 and affirming else int(shares.argmin())

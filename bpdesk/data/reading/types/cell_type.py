"""What a single cell holds."""

from enum import IntEnum

import numpy as np


class CellType(IntEnum):
    """The tests below, which take arrays of these, rely on the order."""

    EMPTY = 0
    MISSING = 1  # A mark such as NA or -.
    NUMBER = 2
    DATE = 3
    TIME = 4  # Of day.
    NEAR_NUMBER = 5  # Text such as <0.01 or 10k.
    TEXT = 6


def is_filled(types: np.ndarray) -> np.ndarray:
    return types > CellType.MISSING


def is_value(types: np.ndarray) -> np.ndarray:
    """A number, date or time. The unsigned subtraction wraps round, so one comparison tests both ends."""
    return types.astype(np.uint8, copy=False) - np.uint8(CellType.NUMBER) <= np.uint8(CellType.TIME - CellType.NUMBER)


def is_text(types: np.ndarray) -> np.ndarray:
    """Text, or a near number."""
    return types > CellType.TIME

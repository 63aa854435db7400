"""The numbers of a table's column, with the same decimals and their points in line."""

import math
import re
from collections.abc import Iterable, Sequence

from bpdesk.core.messages import format_number

_DIGITS = 4
_MOST_DECIMALS = 6
_LARGEST_IN_FULL = 1e12
# Numbers further apart than this are of different things, and each keeps its own digits.
_WIDEST_RATIO = 200
_NUMBER = re.compile(r"((?:[▼▲<>] )?[-+−]?\d+)((?:\.\d+)?(?:e[-+]?\d+)?%?(?: ± [-+\d.e]+%?)?)")
# In digits, as Times has them.
_WIDTHS = {
    ".": 0.5,
    " ": 0.5,
    "-": 0.67,
    "−": 1.13,
    "+": 1.13,
    "±": 1.13,
    "<": 1.13,
    "e": 0.89,
    "%": 1.67,
    "▼": 2,
    "▲": 2,
}


def even_decimals(values: Sequence[float]) -> tuple[str, ...]:
    """Four digits for the largest, and as many decimals for the rest, but no decimal that is 0 throughout."""
    sizes = [abs(value) for value in values if value and math.isfinite(value)] or [1.0]
    decimals = max(_DIGITS - 1 - math.floor(math.log10(max(sizes))), 0)
    # Where fractions have both signs, as R² may, a small one is merely near zero.
    about_zero = max(sizes) <= 1 and any(value < 0 for value in values) and any(value > 0 for value in values)
    unlike = max(sizes) > _WIDEST_RATIO * min(sizes) and not about_zero
    if unlike or decimals > _MOST_DECIMALS or max(sizes) >= _LARGEST_IN_FULL:
        texts = [format_number(value) for value in values]
    else:
        decimals = next((d for d in range(decimals) if all(round(size, d) == size for size in sizes)), decimals)
        texts = ["" if math.isnan(value) else f"{value:z.{decimals}f}" for value in values]
    return tuple(map(with_minus, texts))


def with_minus(number: str) -> str:
    return "−" + number[1:] if number.startswith("-") else number


def halves(cell: str) -> tuple[str, str] | None:
    """A number as its whole part, and all from its decimal point on. None for other text."""
    found = _NUMBER.fullmatch(cell)
    return (found[1], found[2]) if found else None


def widest_halves(cells: Iterable[str]) -> tuple[float, float]:
    parts = [("", ""), *filter(None, map(halves, cells))]
    left, right = (max(sum(_WIDTHS.get(letter, 1.0) for letter in part[side]) for part in parts) for side in (0, 1))
    return left, right

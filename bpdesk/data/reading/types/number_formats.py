"""The formats of a number. A format is judged on a shape: lower-case text with 9 for every digit."""

import re
from collections.abc import Callable
from functools import lru_cache

from bpdesk.data.reading.options import DecimalMark

_NUMBER = re.compile(
    r"'?(?P<open>\()?(?P<sign>[+-] ?)?(?:[$€£¥￥] ?)?(?P<late_sign>-)?(?P<digits>[9.,' ]*9[.,]?)"
    r"(?:(?:[ed]| ?[×x*] ?99\^| ?× ?99(?=-))(?P<exponent>[+-]?9{1,3}))?"
    r" ?(?P<suffix>%|[$€£¥￥])?(?P<last_sign>-)?(?(open)\))"
)
# The second form of grouping is India's: 12,34,567.
_DIGITS = {
    ".": re.compile(r"(9*|9{1,3}([,' ])999((?:\2)999)*|99?(,99)+,999)(\.9*)?"),
    ",": re.compile(r"(9*|9{1,3}([.' ])999((?:\2)999)*)(,9*)?"),
}
_PLAIN = re.compile(r"[+-]?(9+\.?9*|\.9+)(e[+-]?9{1,3})?")
_STRIP = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


def is_plain(shape: str) -> bool:
    """Whether the shape is a number as a program writes one."""
    return bool(_PLAIN.fullmatch(shape))


@lru_cache(maxsize=4096)
def number_reader(shape: str, mark: DecimalMark) -> Callable[[str], float] | None:
    """What reads texts of this shape, given the decimal mark; None if they are no numbers. 12% is 0.12."""
    if mark == "." and is_plain(shape):
        return float
    found = _NUMBER.fullmatch(shape)
    if not found or not (spelling := _DIGITS[mark].fullmatch(found["digits"])):
        return None
    minuses = sum(found[part] is not None for part in ("open", "late_sign", "last_sign"))
    minuses += "-" in (found["sign"] or "")
    if minuses > 1:
        return None
    digits, exponent = slice(*found.span("digits")), slice(*found.span("exponent"))
    sign = "-" * minuses
    strip = _STRIP[mark]
    grouped = bool(spelling[2])
    shift = 2 if found["suffix"] == "%" else 0
    base = re.search(r"[×x*] ?(99)", shape)

    def read(text: str) -> float:
        if grouped and text[digits.start] == "0":  # 0,125 is never thousands.
            return float("nan")
        if base and text[slice(*base.span(1))] != "10":  # A shape hides the digits, and 20×30-2 is a size.
            return float("nan")
        return float(f"{sign}{text[digits].translate(strip)}e{int(text[exponent] or 0) - shift}")

    return read

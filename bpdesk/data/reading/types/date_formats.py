"""The formats of a date. Texts of one shape keep their fields at the same places, and are read together."""

import re
from functools import lru_cache

import numpy as np

from bpdesk.data.reading.options import DateOrder
from bpdesk.data.reading.types.number_formats import is_plain
from bpdesk.data.table import EXCEL_DAYS_TO_1970, SECONDS_PER_DAY
from bpdesk.data.times.calendar import midnight, pivoted, seconds_of_day

DATE_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAME = (
    r"(?P<name>jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|"
    r"(nov|dec)(ember)?)\.?"
)
_DAY = r"(?P<d>99?)(st|nd|rd|th|\.)?"
_WEEKDAY_NAME = r"(mon|tue|tues|wed|wednes|thu|thur|thurs|fri|sat|satur|sun)(day)?"
_WEEKDAY = rf"\(?({_WEEKDAY_NAME}\.?|(星期|周)[一二三四五六日天])\)?"
_TIME = (
    r"(?P<early_half>[上下]午)? ?(?P<H>99?)"
    r"([:.时点] ?(?P<M>99?)([:.分](?P<S>99?)秒?([.,](?P<fraction>9+))?|分)?|[时点]|(?= ?[ap]m))"
    r" ?(?P<half>[ap]m)? ?(z|utc|gmt|(?P<zone>[+-])(?P<zone_H>99)(:?(?P<zone_M>99))?)?"
)
_UNTIL = r"( [-–] | ?(to|[~至到]) ?)9{1,4}[-/.年]99?[-/.月]9{1,4}日?"  # A period is dated by its start.
# Compiled when first used: a table of plain numbers needs none, and they would add 15 ms to every start.
_FORMATS = [
    rf"({_WEEKDAY},? ?)?{day}(,? ?{_WEEKDAY})?((t|,? +|[_:-]|(?<=日)){_TIME}|{_UNTIL})?"
    for day in (
        r"(?P<y>9999)(?P<mark>[-/. ])(?P<m>99?)(?P=mark)(?P<d>99?)",
        r"(?P<a>99?)(?P<mark>[-/.])(?P<b>99?)(?P=mark)(?P<c>9999|99)",
        r"(?P<a>99)(?P<mark>\.)(?P<b>99?)\.(?P<c>9)",  # With other marks it may be a blend, such as 20/5/5.
        r"(?P<y>9999) ?年 ?(?P<m>99?) ?月(份| ?(?P<d>99?) ?[日号]?)?",
        rf"{_DAY}[-/ ]?{_NAME}[-/, ]*(?P<y>9999|99)",
        rf"{_NAME}[-/ ]{_DAY}[-/, ]+(?P<y>9999|99)",
        rf"{_NAME}[-/, ]+(?P<y>9999)",
        rf"(?P<y>9999)[-/ ]{_NAME}([-/ ](?P<d>99?))?",
        r"(?P<y>9999)[-/m](?P<m>99?)",
        r"(?P<m>99?)[-/](?P<y>9999)",
        r"(?P<y>9999)[- ]?q(?P<quarter>9)",
        r"(?P<y>9999)(?P<m>99)(?P<d>99)(?=[t _:-])",
    )
] + [
    # Stamps that are fit for a file's name. 20240304-0001 is more likely a sample's number.
    r"(?P<y>9999)(?P<m>99)(?P<d>99)([t _:]|-(?=9{6}))(?P<H>99)(?P<M>99)(?P<S>99)?z?",
    r"(?P<y>9999)-(?P<m>99)-(?P<d>99)([t _]|-(?=99-))(?P<H>99)(?P<mark>[-_]?)(?P<M>99)((?P=mark)(?P<S>99))?z?",
]
TIME_OF_DAY = r"([上下]午 ?)?9{1,5}:99(:99)?([.,]9+)? ?([ap]m)?|99?\.99\.99|99? ?[ap]m"
DATE_WORDS = rf"{_NAME}|{_WEEKDAY_NAME}|st|nd|rd|th|to|[ap]m|utc|gmt|[tzqm]"
FIRST_SERIAL, _LAST_SERIAL = 20_000, 60_000


@lru_cache(maxsize=4096)
def match_date_format(shape: str) -> re.Match[str] | None:
    spellings = () if is_plain(shape) else _FORMATS
    return next((found for spelling in spellings if (found := re.fullmatch(spelling, shape))), None)


def read_dates(digits: np.ndarray, spelling: re.Match[str]) -> np.ndarray:
    """Seconds since 1970 under each of `DATE_ORDERS`, one row each; NaN where a text is no date in that order.

    `digits` has a row for each text, with the value of each of its digits in its place.
    """
    parts = spelling.groupdict()

    def field(name: str, default: int = 0) -> np.ndarray:
        if not parts.get(name):
            return np.full(len(digits), default)
        start, stop = spelling.span(name)
        return digits[:, start:stop] @ 10 ** np.arange(stop - start - 1, -1, -1)

    def year(name: str) -> np.ndarray:
        value = field(name)
        return value if len(parts[name]) == 4 else pivoted(value)

    hour = field("H")
    if half := parts.get("half") or parts.get("early_half"):
        hour = hour % 12 + 12 * (half in ("pm", "下午"))
    clock = seconds_of_day(hour, field("M"), field("S"))
    if fraction := parts.get("fraction"):
        start = spelling.start("fraction")
        clock += digits[:, start : start + len(fraction)] @ 0.1 ** np.arange(1, len(fraction) + 1)
    # A stated zone is honoured, so that rows keep their order when the clocks change.
    clock -= (field("zone_H") * 3600 + field("zone_M") * 60) * (-1 if parts.get("zone") == "-" else 1)
    if "a" not in parts:
        month = field("quarter") * 3 - 2 if "quarter" in parts else field("m")
        if "name" in parts:
            month += _MONTHS.index(parts["name"][:3]) + 1
        return np.tile(midnight(year("y"), month, field("d", 1)) + clock, (len(DATE_ORDERS), 1))
    a, b = field("a"), field("b")
    days = np.stack([midnight(year("c"), b, a), midnight(year("c"), a, b), midnight(year("a"), b, field("c"))])
    if len(parts["c"]) == 4 or len(parts["a"]) == 1:
        days[2] = np.nan
    if len(parts["c"]) == 1:
        days[:2] = np.nan
    if parts["mark"] == ".":  # Where points are used, the month is not put first.
        days[1] = np.nan
    return days + clock


def dates_from_digits(values: np.ndarray) -> np.ndarray:
    """Numbers such as 200001, 20000101 or 20000101083000 as dates; NaN for any other."""
    usable = (values >= 1e5) & (values < 1e14) & (values == np.rint(values))
    number = np.where(usable, values, 100_000).astype(np.int64)
    number = np.where(number < 10**6, number * 100 + 1, number)
    for _ in range(3):
        number = np.where(number < 10**13, number * 100, number)
    year = number // 10**10
    month, day, hour, minute, second = (number // 100**place % 100 for place in range(4, -1, -1))
    dates = midnight(year, month, day) + seconds_of_day(hour, minute, second)
    return np.where((year >= 1900) & (year < 2100), dates, np.nan)


def dates_from_serials(values: np.ndarray) -> np.ndarray:
    """A spreadsheet's day numbers for 1954 to 2064 as dates; NaN for any other."""
    days = np.where((values > FIRST_SERIAL) & (values < _LAST_SERIAL), values, np.nan)
    return np.rint((days - EXCEL_DAYS_TO_1970) * SECONDS_PER_DAY)

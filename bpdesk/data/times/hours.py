"""Times of day and durations, such as 8:30 PM and 62:30:00, as numbers of hours."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

_SPELLINGS = [
    re.compile(
        rf"(?P<minus>-)?((?P<days>9+) ?(d|days?,?|天) ?)?(?P<early_half>[上下]午)? ?{clock} ?(?P<half>[ap]\.?m\.?)?"
    )
    for clock in (
        r"(?P<M>99?):(?P<S>99)[.,](?P<fraction>9+)",  # As a stopwatch shows it.
        r"(?P<H>9{1,5}):(?P<M>99)(:(?P<S>99)([.,](?P<fraction>9+))?)?",
        r"(?P<H>99?)\.(?P<M>99)\.(?P<S>99)",
        r"(?P<H>9{1,5})(h|小?时|点) ?(?P<M>99?)(m|min|分钟?)?( ?(?<!9)(?P<S>99?)[s秒])?",
        r"(?P<M>9{1,3}) ?(['′’]|分钟?|m|min) ?(?P<S>99?) ?(['′]{2}|[\"”s秒])",
        r"(?P<H>99?)(点|(?= ?[ap]\.?m))",
    )
]
# A spreadsheet's time of 24:00 or more is a day in January 1900.
_SPREADSHEET_DAY = re.compile(r"1899-12-3[01][ t]|1900-01-(\d\d)(?:[ t]|(?=\n))")
_LONGEST_TEXT = 32
_MOST_SHAPES = 200
_MOST_SHARE_WRAPS = 1 / 3


def hours_of(texts: Sequence[str]) -> np.ndarray:
    """NaN for a text that is no time. Texts of one shape, with 9 for each digit, are read together."""
    hours = np.full(len(texts), np.nan)
    if not len(texts):
        return hours
    plain = [text if len(text) <= _LONGEST_TEXT and "\n" not in text else "" for text in texts]
    joined = unicodedata.normalize("NFKC", "\n".join(plain) + "\n").lower()
    if "1900-" in joined or "1899-" in joined:
        joined = _SPREADSHEET_DAY.sub(lambda day: f"{day[1] or 0}d " + ("" if day[0][-1] in " t" else "0:00"), joined)
    cells = np.array(joined.split("\n")[:-1])
    letters = cells.view(np.int32).reshape(len(cells), -1)
    digits = letters - ord("0")
    shapes = np.where((digits >= 0) & (digits <= 9), np.int32(ord("9")), letters).view(cells.dtype).ravel()
    waiting = np.arange(len(cells))
    for _ in range(_MOST_SHAPES):
        shape = shapes[waiting[0]]
        alike = shapes[waiting] == shape
        if found := next(filter(None, (spelling.fullmatch(shape) for spelling in _SPELLINGS)), None):
            hours[waiting[alike]] = _read(digits[waiting[alike]], found)
        if not len(waiting := waiting[~alike]):
            break
    return hours


def _read(digits: np.ndarray, spelling: re.Match[str]) -> np.ndarray:
    parts = spelling.groupdict()

    def field(name: str) -> np.ndarray:
        start, stop = spelling.span(name) if parts.get(name) else (0, 0)
        return digits[:, start:stop] @ 10.0 ** np.arange(stop - start - 1, -1, -1)

    hour, minute, second = field("H"), field("M"), field("S")
    real = ((minute < 60) | (not parts.get("H"))) & (second < 60)
    if half := parts["half"] or parts["early_half"]:
        real &= hour <= 12
        hour = hour % 12 + 12 * half.startswith(("p", "下"))
    second += field("fraction") / 10 ** len(parts.get("fraction") or "")
    hours = ((field("days") * 24 + hour) * 3600 + minute * 60 + second) / 3600
    return np.where(real, -hours if parts["minus"] else hours, np.nan)


def is_time_of_day(hours: np.ndarray) -> bool:
    return bool(np.fmin.reduce(hours) >= 0 and np.fmax.reduce(hours) <= 24)


def running_hours(hours: np.ndarray) -> np.ndarray:
    """Times of day in a log, counted on past each midnight. Times in no such order stay as they are."""
    known = ~np.isnan(hours)
    steps = np.diff(hours[known])
    if not len(steps) or not is_time_of_day(hours):
        return hours
    way = 1 if np.sign(steps).sum() >= 0 else -1
    back = way * steps < 0
    wraps = way * steps < -np.ptp(hours[known]) / 2
    if back.sum() > max(1, _MOST_SHARE_WRAPS * len(steps)):
        return hours
    days = way * np.append(0, wraps.cumsum())
    running = hours.copy()
    running[known] += 24 * (days - days.min())
    return running

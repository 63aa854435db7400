"""The distinct texts of a file, each cleaned and interpreted once however often it occurs."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum

import numpy as np

from bpdesk.data.reading.dates import ORDERS, date_spelling, is_clock_time, read_dates
from bpdesk.data.reading.numbers import is_plain, number_reader
from bpdesk.data.table import date_text


class Sort(IntEnum):
    """What a cell holds. A mark says “missing”; a near number is text such as <0.01 or 10k."""

    EMPTY = 0
    MARK = 1
    NUMBER = 2
    DATE = 3
    CLOCK = 4
    NEAR_NUMBER = 5
    TEXT = 6


_BATCH = 8192
_LONGEST_VALUE = 400
_END = "\x00"
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x01-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\ufeff]")
_TO_ASCII = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), ord(" "))
    | dict.fromkeys(map(ord, "−–—‐‑‒﹣"), ord("-"))
    | str.maketrans("。’İ", ".'i")
)
_TO_SHAPE = str.maketrans("012345678", "9" * 9)
_SUPERSCRIPT = re.compile("(?<=10)[⁺⁻]?[⁰¹²³⁴-⁹]+")
_FROM_SUPERSCRIPT = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_MARK = re.compile(
    r"n[./]?a\.?|-?nan|nat|null|none|nil|missing|unknown|n\.?d\.?|<na>|\\n|-+|_+|\?+|[/\\.*]|\.\.\.|…|\(blank\)|"
    r"#(n/a|div/9!|value!|ref!|name\?|num!|null!|spill!|calc!)|#{3,}|无|空|缺|缺失|缺测|未测|未知|暂无|无数据|空值"
)
_NEAR_NUMBER = re.compile(r"([<>≤≥~≈±=]+|ca\.?|about|approx\.?|约)? ?[+-]?(\.?9.{0,24}|inf|infinity|∞)")
_BARE_SEPARATORS = re.compile(r"[,;]*")


class Vocabulary:
    """Code 0 is the empty text. Call `code` for all cells, then `interpret`, which fills the arrays, indexed by code.

    `numbers` has a value for each decimal mark and `dates` one for each order of the fields, NaN where there is none.
    `plain` marks numbers spelled as a program would, and `percent` those with that sign.
    """

    def __init__(self) -> None:
        self._codes: defaultdict[str, int] = defaultdict()
        self._codes.default_factory = self._codes.__len__
        self._codes[""] = 0
        self._texts: list[str] = []
        self._bare_dates: list[np.ndarray] = []
        self._date_count = 0

    def code(self, cells: Sequence[str]) -> np.ndarray:
        return np.fromiter(map(self._codes.__getitem__, cells), np.int32, len(cells))

    def code_dates(self, dates: np.ndarray) -> np.ndarray:
        """Codes for dates that are read already, and need no text. They are negative, and index from the end."""
        self._bare_dates.insert(0, dates[:, ::-1])
        self._date_count += dates.shape[1]
        return np.arange(dates.shape[1] - 1, -1, -1) - self._date_count

    def text(self, code: int) -> str:
        return self._texts[code] if code >= 0 else date_text(np.fmin.reduce(self.dates[:, code]))

    def interpret(self, pause: Callable[[], object] = lambda: None) -> None:
        raw = list(self._codes)
        self._codes.default_factory = None  # It refers to its own dictionary, which would outlive the reading.
        size = len(raw) + self._date_count
        self.sorts = np.full(size, Sort.DATE, np.uint8)
        self.plain, self.percent = np.zeros((2, size), bool)
        self.numbers = {mark: np.full(size, np.nan) for mark in ".,"}
        self.dates = np.concatenate([np.full((len(ORDERS), len(raw)), np.nan), *self._bare_dates], axis=1)
        self._bare_dates.clear()
        for start in range(0, len(raw), _BATCH):
            pause()
            self._interpret_batch(raw[start : start + _BATCH], start)

    def _interpret_batch(self, raw: list[str], start: int) -> None:
        joined = _END.join(raw)
        if joined.count(_END) >= len(raw):
            joined = _END.join(text.replace(_END, "") for text in raw)
        texts = list(map(str.strip, unicodedata.normalize("NFC", _UNSEEN.sub("", joined)).split(_END)))
        self._texts += texts
        joined = _END.join(texts)
        if not joined.isascii():
            joined = _SUPERSCRIPT.sub(lambda power: "^" + power[0].translate(_FROM_SUPERSCRIPT), joined)
            joined = joined.translate(_TO_ASCII)
        joined = joined.lower()
        simple = joined.split(_END)
        places = defaultdict(list)
        for place, shape in enumerate(shape_of(joined).split(_END)):
            places[shape].append(place)
        for shape, alike in places.items():
            self._interpret_shape(shape, [simple[place] for place in alike], np.array(alike) + start)
        self.plain[start : start + len(texts)] &= np.fromiter(map(str.isascii, texts), bool)

    def _interpret_shape(self, shape: str, texts: list[str], codes: np.ndarray) -> None:
        self.sorts[codes] = _sort_of_text(shape)
        if "9" not in shape or len(shape) > _LONGEST_VALUE:
            return
        for mark in (".", ","):
            if read := number_reader(shape, mark):
                values = np.fromiter(map(read, texts), float, len(texts))
                real = np.isfinite(values)
                self.numbers[mark][codes[real]] = values[real]
                self.sorts[codes[real]] = Sort.NUMBER
                self.plain[codes], self.percent[codes] = is_plain(shape), "%" in shape
        if spelling := date_spelling(shape):
            self.dates[:, codes] = dates = read_dates(
                np.array(texts).view(np.int32).reshape(len(texts), -1) - ord("0"), spelling
            )
            self.sorts[codes[~np.isnan(dates).all(axis=0)]] = Sort.DATE


def shape_of(text: str) -> str:
    return text.translate(_TO_SHAPE)


def _sort_of_text(shape: str) -> Sort:
    if _BARE_SEPARATORS.fullmatch(shape):
        return Sort.EMPTY
    if _MARK.fullmatch(shape):
        return Sort.MARK
    if is_clock_time(shape):
        return Sort.CLOCK
    return Sort.NEAR_NUMBER if _NEAR_NUMBER.fullmatch(shape) else Sort.TEXT

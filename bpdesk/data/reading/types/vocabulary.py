"""The distinct texts of a file, each cleaned and interpreted once however often it occurs."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import IntEnum

import numpy as np

from bpdesk.data.reading.types.dates import CLOCK, DATE_WORDS, ORDERS, date_spelling, read_dates
from bpdesk.data.reading.types.numbers import is_plain, number_reader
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
_NO_DATES = np.empty(0)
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
_MARK = (
    r"n[./]?a\.?|-?nan|nat|null|none|nil|missing|unknown|n\.?d\.?|<na>|\\n|-+|_+|\?+|[/\\.*]|\.\.\.|…|\(blank\)|"
    r"#(n/a|div/9!|value!|ref!|name\?|num!|null!|spill!|calc!)|#{3,}|无|空|缺|缺失|缺测|未测|未知|暂无|无数据|空值"
)
_NEAR_NUMBER = r"([<>≤≥~≈±=]+|ca\.?|about|approx\.?|约)? ?[+-]?(\.?9.{0,24}|inf|infinity|∞)"
_SORTS = re.compile(rf"(?P<EMPTY>[,;]*)|(?P<MARK>{_MARK})|(?P<CLOCK>{CLOCK})|(?P<NEAR_NUMBER>{_NEAR_NUMBER})")
_SORT_NAMED: dict[str | None, int] = {sort.name: sort.value for sort in Sort}
# Random IDs each have a shape of their own, and this spares them the trial of every spelling.
_NO_VALUE = re.compile(rf"^[^9]*$|(?<![a-z])(?=[a-z])(?!({DATE_WORDS}|[edx]){{1,3}}(?![a-z]))")
_PRINTABLE = bytes(range(ord(" "), ord("~") + 1))


class Coder:
    """Numbers texts in the order in which they are first seen."""

    def __init__(self) -> None:
        self._codes = {"": 0}

    def code(self, cells: Sequence[str]) -> np.ndarray:
        codes = self._codes
        return np.array([codes.setdefault(cell, len(codes)) for cell in cells], np.int32)

    @property
    def texts(self) -> list[str]:
        return list(self._codes)


class Vocabulary:
    """Distinct texts, and what each means in arrays indexed by its code. Code 0 is the empty text.

    `bare_dates` are dates that were read already and have no text. Their codes are negative, and index from the end.
    `numbers` has a value for each decimal mark and `dates` one for each order of the fields, NaN where there is none.
    `plain` marks numbers spelled as a program would, and `percent` those with that sign.
    """

    def __init__(
        self, raw: list[str], bare_dates: np.ndarray = _NO_DATES, pause: Callable[[], object] = lambda: None
    ) -> None:
        self._texts: list[str] = []
        size = len(raw) + len(bare_dates)
        self.sorts = np.full(size, Sort.DATE, np.uint8)
        self.plain, self.percent = np.zeros((2, size), bool)
        self.numbers = {mark: np.full(size, np.nan) for mark in ".,"}
        self.dates = np.full((len(ORDERS), size), np.nan)
        self.dates[:, len(raw) :] = bare_dates
        for start in range(0, len(raw), _BATCH):
            pause()
            self._interpret_batch(raw[start : start + _BATCH], start)

    @classmethod
    def of(cls, cells: Sequence[str]) -> tuple[Vocabulary, np.ndarray]:
        """That of these cells, and their codes."""
        coder = Coder()
        codes = coder.code(cells)
        return cls(coder.texts), codes

    def text(self, code: int) -> str:
        return self._texts[code] if code >= 0 else date_text(self.dates[0, code])

    def texts(self, codes: np.ndarray) -> list[str]:
        if len(codes) and codes[0] >= 0 and (np.diff(codes) == 1).all():
            return self._texts[codes[0] : codes[-1] + 1]
        return list(map(self._texts.__getitem__ if codes.min(initial=0) == 0 else self.text, codes.tolist()))

    def _interpret_batch(self, raw: list[str], start: int) -> None:
        texts, joined = _cleaned(raw)
        self._texts += texts
        simple = joined
        if not joined.isascii():
            simple = _SUPERSCRIPT.sub(lambda power: "^" + power[0].translate(_FROM_SUPERSCRIPT), joined)
            simple = simple.translate(_TO_ASCII)
        simple = simple.lower()
        shapes, which = _shapes(simple, len(texts))
        batch = slice(start, start + len(texts))
        sorts = [_SORT_NAMED[found.lastgroup] if found else Sort.TEXT for found in map(_SORTS.fullmatch, shapes)]
        self.sorts[batch] = np.array(sorts, np.uint8)[which]
        if values := [(index, shape) for index, shape in enumerate(shapes) if not _NO_VALUE.search(shape)]:
            cells = np.array(simple.split(_END), object)
            for index, shape in values:
                alike = np.flatnonzero(which == index)
                self._interpret_shape(shape, cells[alike].tolist(), alike + start)
        if not joined.isascii():
            self.plain[batch] &= np.fromiter(map(str.isascii, texts), bool)

    def _interpret_shape(self, shape: str, texts: list[str], codes: np.ndarray) -> None:
        if len(shape) > _LONGEST_VALUE:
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


def _cleaned(raw: list[str]) -> tuple[list[str], str]:
    """The texts without what cannot be seen, one by one and joined."""
    joined = _END.join(raw)
    if joined.count(_END) >= len(raw):
        joined = _END.join(text.replace(_END, "") for text in raw)
    elif joined.isascii() and len(joined.encode().translate(None, _PRINTABLE)) < len(raw):
        return (raw, joined) if " " not in joined else (texts := list(map(str.strip, raw)), _END.join(texts))
    texts = list(map(str.strip, unicodedata.normalize("NFC", _UNSEEN.sub("", joined)).split(_END)))
    return texts, _END.join(texts)


def _shapes(joined: str, count: int) -> tuple[list[str], np.ndarray]:
    """The distinct shapes of the joined texts, and which of them each text has."""
    joined = joined.translate(_TO_SHAPE)
    first = joined.partition(_END)[0]
    if len(joined) + 1 == (len(first) + 1) * count and joined + _END == (first + _END) * count:
        return [first], np.zeros(count, int)
    places: dict[str, int] = {}
    which = [places.setdefault(shape, len(places)) for shape in joined.split(_END)]
    return list(places), np.array(which)

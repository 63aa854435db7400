"""The distinct texts of a file, each cleaned and interpreted once however often it occurs."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from bpdesk.data.names import spans_years
from bpdesk.data.reading.options import DecimalMark
from bpdesk.data.reading.types.cell_type import CellType
from bpdesk.data.reading.types.date_formats import DATE_ORDERS, DATE_WORDS, TIME_OF_DAY, match_date_format, read_dates
from bpdesk.data.reading.types.number_formats import is_plain, number_reader
from bpdesk.data.table import date_text

_BATCH = 8192
_LONGEST_VALUE = 400
_NO_DATES = np.empty(0)
_END = "\x00"  # Parts the texts of a batch, which are cleaned as one string.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x01-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\ufeff]")
_TO_ASCII = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), ord(" "))
    | dict.fromkeys(map(ord, "−–—‐‑‒﹣"), ord("-"))
    | str.maketrans("。’İ", ".'i")
)
_TO_SHAPE = str.maketrans("012345678", "9" * 9)
_SUPERSCRIPT = re.compile("(?<=10)[⁺⁻]?[⁰¹²³⁴-⁹]+")
_BARE_POWER = re.compile("(?<![^\x00])10\\^")
_FROM_SUPERSCRIPT = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_MISSING = (
    r"n[./]?a\.?|-?nan|nat|null|none|nil|missing|unknown|n\.?d\.?|<na>|\\n|-+|_+|\?+|[/\\.*]|\.\.\.|…|\(blank\)|"
    r"#(n/a|div/9!|value!|ref!|name\?|num!|null!|spill!|calc!)|#{3,}|无|空|缺|缺失|缺测|未测|未知|暂无|无数据|空值"
)
DITTO_MARKS = ("〃", "同上", '"', "''", "ditto")
_NOT_ADDED = ("未加", "不加", "未添加", "不添加", "无添加", "未掺", "不掺", "not added", "Not added", "NOT ADDED")
_ROOM_TEMPERATURE = ("室温", "常温", "RT", "rt", "r.t.", "R.T.", "ambient", "Ambient", "room", "Room", "room temp")
_NEAR_NUMBER = r"([<>≤≥~≈±=]+|ca\.?|about|approx\.?|约)? ?[+-]?(\.?9.{0,24}|inf|infinity|∞)"
_TYPE_PATTERNS = re.compile(
    rf"(?P<EMPTY>[,;]*)|(?P<MISSING>{_MISSING})|(?P<TIME>{TIME_OF_DAY})|(?P<NEAR_NUMBER>{_NEAR_NUMBER})"
)
_TYPE_BY_NAME: dict[str | None, int] = {cell_type.name: cell_type.value for cell_type in CellType}
# Random IDs each have a shape of their own, and this spares them the trial of every spelling.
_NO_VALUE = re.compile(rf"^[^9]*$|(?<![a-z])(?=[a-z])(?!({DATE_WORDS}|[edx]){{1,3}}(?![a-z]))")
_PRINTABLE = bytes(range(ord(" "), ord("~") + 1))


def encode_texts(cells: Sequence[str], codes: dict[str, int]) -> np.ndarray:
    """The code of each cell. A text that `codes` lacks is added to it with the next number."""
    return np.array([codes.setdefault(cell, len(codes)) for cell in cells], np.int32)


class TextPool:
    """Distinct texts, and what each means in arrays indexed by its code. Code 0 is the empty text.

    `parsed_dates` are dates that were read already and have no text. Their codes are negative, and index from the end.
    `numbers` has a value for each decimal mark and `dates` one for each order of the fields, NaN where there is none.
    `plain` marks numbers spelled as a program would, and `percent` those with that sign.
    """

    def __init__(
        self, raw: list[str], parsed_dates: np.ndarray = _NO_DATES, on_batch: Callable[[], object] = lambda: None
    ) -> None:
        self._texts: list[str] = []
        size = len(raw) + len(parsed_dates)
        self.types = np.full(size, CellType.DATE, np.uint8)
        self.plain, self.percent = np.zeros((2, size), bool)
        self.numbers = {mark: np.full(size, np.nan) for mark in ".,"}
        self.dates = np.full((len(DATE_ORDERS), size), np.nan)
        self.dates[:, len(raw) :] = parsed_dates
        for start in range(0, len(raw), _BATCH):
            on_batch()
            self._interpret_batch(raw[start : start + _BATCH], start)
        self.has_percent = bool(self.percent.any())

    @classmethod
    def of(cls, cells: Sequence[str]) -> tuple[TextPool, np.ndarray]:
        """The pool of these cells, and their codes."""
        known = {"": 0}
        codes = encode_texts(cells, known)
        return cls(list(known)), codes

    def count_by_mark(self, codes: np.ndarray) -> dict[DecimalMark, int]:
        """How many of these cells are numbers by that decimal mark only."""
        point, comma = (~np.isnan(self.numbers[mark][codes]) for mark in ".,")
        return {".": int((point & ~comma).sum()), ",": int((comma & ~point).sum())}

    @cached_property
    def dittos(self) -> list[int]:
        """The codes of the marks for “as above”."""
        return self._codes_of(DITTO_MARKS)

    @cached_property
    def not_added(self) -> list[int]:
        """The codes of the words for an amount of 0."""
        return self._codes_of(_NOT_ADDED)

    @cached_property
    def room_temperature(self) -> list[int]:
        return self._codes_of(_ROOM_TEMPERATURE)

    def _codes_of(self, texts: Sequence[str]) -> list[int]:
        found = set(texts).intersection(self._texts)
        return [code for code, text in enumerate(self._texts) if text in found] if found else []

    def text(self, code: int) -> str:
        return self._texts[code] if code >= 0 else date_text(self.dates[0, code])

    def texts(self, codes: np.ndarray) -> list[str]:
        if len(codes) and codes[0] >= 0 and (np.diff(codes) == 1).all():
            return self._texts[codes[0] : codes[-1] + 1]
        return list(map(self._texts.__getitem__ if codes.min(initial=0) == 0 else self.text, codes.tolist()))

    def _interpret_batch(self, raw: list[str], start: int) -> None:
        """Texts of one shape, which is their lower case with 9 for every digit, are interpreted together."""
        texts, joined = _cleaned(raw)
        self._texts += texts
        simple = joined
        if not joined.isascii():
            simple = _SUPERSCRIPT.sub(lambda power: "^" + power[0].translate(_FROM_SUPERSCRIPT), joined)
            simple = _BARE_POWER.sub("1×10^", simple) if "^" in simple else simple
            simple = simple.translate(_TO_ASCII)
        simple = simple.lower()
        shapes, which = _shapes(simple, len(texts))
        batch = slice(start, start + len(texts))
        matches = map(_TYPE_PATTERNS.fullmatch, shapes)
        types = [_TYPE_BY_NAME[found.lastgroup] if found else CellType.TEXT for found in matches]
        self.types[batch] = np.array(types, np.uint8)[which]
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
                self.types[codes[real]] = CellType.NUMBER
                self.plain[codes] = is_plain(shape)
                self.percent[codes] = "%" in shape
        # 2011/12 is no month beside 2012/13.
        if (spelling := match_date_format(shape)) and not (len(texts) > 1 and all(map(spans_years, texts))):
            digits = np.array(texts).view(np.int32).reshape(len(texts), -1) - ord("0")
            self.dates[:, codes] = dates = read_dates(digits, spelling)
            self.types[codes[~np.isnan(dates).all(axis=0)]] = CellType.DATE


def _cleaned(raw: list[str]) -> tuple[list[str], str]:
    """The texts without what cannot be seen, one by one and joined."""
    joined = _END.join(raw)
    if joined.count(_END) >= len(raw):
        joined = _END.join(text.replace(_END, "") for text in raw)
    elif joined.isascii() and len(joined.encode().translate(None, _PRINTABLE)) < len(raw):
        if " " not in joined:
            return raw, joined
        texts = list(map(str.strip, raw))
        return texts, _END.join(texts)
    texts = list(map(str.strip, unicodedata.normalize("NFC", _INVISIBLE.sub("", joined)).split(_END)))
    return texts, _END.join(texts)


def _shapes(joined: str, count: int) -> tuple[list[str], np.ndarray]:
    """The distinct shapes of the joined texts, and which of them each text has."""
    joined = joined.translate(_TO_SHAPE)
    first = joined.partition(_END)[0]
    if len(joined) + 1 == (len(first) + 1) * count and joined + _END == (first + _END) * count:
        return [first], np.zeros(count, int)
    shapes: dict[str, int] = {}
    which = encode_texts(joined.split(_END), shapes)
    return list(shapes), which

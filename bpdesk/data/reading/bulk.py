"""The body of a long text file, a block of lines at a time, with no Python object made for each field.

What the head shows to be plain numbers goes to a JSON parser, which is exact, strict and several times quicker than
`float`. Any field that it would refuse stays text, and is read as those of the head are.
"""

from __future__ import annotations

import re
import struct
from contextlib import suppress
from functools import cached_property
from itertools import chain

import numpy as np

from bpdesk.data.reading.dates import date_spelling, read_dates
from bpdesk.data.reading.options import DecimalMark
from bpdesk.data.reading.vocabulary import Sort, Vocabulary, shape_of

_END, _NEWLINE, _QUOTE, _ZERO = 0, ord("\n"), ord('"'), ord("0")
_CODE = re.compile(r"0\d{2,}|\d{16,}")
_TO_JSON = {".": (b"\0,", b",!"), ",": (b"\0,", b",.", b".!")}  # Each byte, and what takes its place.
_CAN_START = np.isin(np.arange(256), list(b"0123456789-+., "))


class Fields:
    """A block of equally long rows as UTF-8 bytes, with a zero byte at each of `ends`, one to a field."""

    def __init__(self, data: np.ndarray, ends: np.ndarray, width: int) -> None:
        self.data, self.ends, self.width = data, ends, width

    @cached_property
    def starts(self) -> np.ndarray:
        return np.concatenate([[0], self.ends[:-1] + 1])

    @classmethod
    def of_rows(cls, rows: list[list[str]], width: int) -> Fields:
        padded = (row if len(row) == width else row + [""] * (width - len(row)) for row in rows)
        data = np.frombuffer(("\0".join(chain.from_iterable(padded)) + "\0").encode(errors="replace"), np.uint8)
        return cls(data, np.flatnonzero(data == _END), width)

    @classmethod
    def of_tidy_text(cls, text: str, separator: str, width: int) -> Fields | None:
        """None unless every line has `width` fields, and quotation marks only go round whole fields."""
        if len(separator.encode()) > 1 or not text.endswith("\n"):
            return None
        data = np.frombuffer(bytearray(text, "utf-8", "replace"), np.uint8)
        ends = np.flatnonzero((data == ord(separator)) | (is_newline := data == _NEWLINE))
        quotes = np.flatnonzero(data == _QUOTE) if '"' in text else ends[:0]
        if len(quotes):
            ends = ends[np.searchsorted(quotes, ends) % 2 == 0]
        if len(ends) != np.count_nonzero(is_newline) * width or not is_newline[ends[width - 1 :: width]].all():
            return None
        if separator == " " and (ends[0] == 0 or (np.diff(ends) == 1).any() or "\t" in text or ";\n" in text):
            return None
        data[ends] = _END
        if len(quotes):
            if data[quotes[::2] - 1].any() or data[quotes[1::2] + 1].any():
                return None
            data, ends = np.delete(data, quotes), ends - np.searchsorted(quotes, ends)
        return cls(data, ends, width)


class BulkParser:
    def __init__(self, head: list[list[str]], width: int, separator: str, decimal: DecimalMark | None) -> None:
        rows = [row for row in head[len(head) // 2 :] if len(row) == width][-200:]
        words = Vocabulary()
        codes = words.code([cell for row in rows for cell in row]).reshape(len(rows), width)
        words.interpret()
        point, comma = (~np.isnan(words.numbers[mark]) for mark in ".,")
        if decimal is None:
            points, commas = (point & ~comma).sum(), (comma & ~point).sum()
            decimal = "," if commas > points or (separator == ";" and not points) else "."
        self._to_json = _TO_JSON[decimal]
        plain = (comma if decimal == "," else words.plain)[codes].sum(axis=0)
        is_code = np.array([bool(_CODE.fullmatch(words.text(code))) for code in range(len(words.sorts))])
        self._numeric = (plain >= 0.8 * (words.sorts[codes] > Sort.MARK).sum(axis=0)) & ~is_code[codes].any(axis=0)
        dated = np.flatnonzero((words.sorts[codes[-1:]] == Sort.DATE).any(axis=0)).tolist()
        self._date_examples = {index: rows[-1][index] for index in dated if rows[-1][index].isascii()}

    def parse(self, fields: Fields, words: Vocabulary) -> tuple[np.ndarray, np.ndarray | None]:
        """The block's numbers, and the codes of its other cells if it has any."""
        data, shape = fields.data, (len(fields.ends) // fields.width, fields.width)
        numeric = (data.take(fields.ends - 1) - np.uint8(_ZERO) < 10).reshape(shape)
        known = min(fields.width, len(self._numeric))
        numeric[:, :known] &= self._numeric[:known]
        if numeric.all() and not np.isnan(values := self._numbers(data, numeric.size)).any():
            return values.reshape(shape), None
        numeric &= _CAN_START.take(data.take(fields.starts)).reshape(shape)
        sizes = fields.ends - fields.starts + 1
        numbers, codes = np.full(shape, np.nan), np.zeros(shape, np.int32)
        numbers[numeric] = self._numbers(data[np.repeat(numeric.ravel(), sizes)], int(numeric.sum()))
        for index, example in self._date_examples.items():
            rows, dates = _dates_like(example, fields, index)
            codes[rows, index] = words.code_dates(dates)
        textual = np.flatnonzero((np.isnan(numbers) & (codes == 0)).ravel() & (sizes > 1))
        sizes, starts = sizes[textual], fields.starts[textual]
        picked = np.arange(sizes.sum()) + np.repeat(starts - sizes.cumsum() + sizes, sizes)
        codes.ravel()[textual] = words.code(data[picked].tobytes().decode().split("\0")[:-1])
        return numbers, codes

    def _numbers(self, fields: np.ndarray, count: int) -> np.ndarray:
        """NaN for each field that is no finite number."""
        from pydantic_core import from_json

        swapped = fields.copy()
        for old, new in self._to_json:
            swapped ^= (fields == old).view(np.uint8) * np.uint8(old ^ new)
        listed = swapped[:-1].data
        with suppress(ValueError, OverflowError, struct.error):
            values = np.frombuffer(struct.Struct(f"{count}d").pack(*from_json(b"".join((b"[", listed, b"]")))))
            if np.isfinite(values).all():
                return values
        parsed: list[float] = []
        remaining = iter(bytes(listed).replace(b"_", b"!").split(b","))
        while len(parsed) < count:
            try:
                parsed.extend(map(float, remaining))
            except ValueError:  # The values so far are kept, and the iterator goes on after the field that failed.
                parsed.append(np.nan)
        return np.nan_to_num(parsed, nan=np.nan, posinf=np.nan, neginf=np.nan)


def _dates_like(example: str, fields: Fields, index: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows whose field differs from the example only in its digits, and their dates under each order."""
    starts, ends = fields.starts[index :: fields.width], fields.ends[index :: fields.width]
    spelling = date_spelling(shape_of(example.lower()))
    rows = np.flatnonzero((ends - starts == len(example)) & (spelling is not None and index < fields.width))
    if spelling is None or not len(rows):
        return rows, np.empty((3, 0))
    pattern = np.frombuffer(example.encode(), np.uint8) - np.uint8(_ZERO)
    digits = np.lib.stride_tricks.sliding_window_view(fields.data, len(example))[starts[rows]] - np.uint8(_ZERO)
    dates = read_dates(digits, spelling)
    alike = np.where(pattern < 10, digits < 10, digits == pattern).all(axis=1) & ~np.isnan(dates).all(axis=0)
    return rows[alike], dates[:, alike]

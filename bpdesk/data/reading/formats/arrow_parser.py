"""The body of a long text file, split and parsed by Arrow a block at a time.

Plain numbers and ISO dates go straight into columns, without their text. Any other cell is read as those of the head.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from bpdesk.data.reading.formats.separators import normalise_spaces
from bpdesk.data.reading.grid import ParsedCells
from bpdesk.data.reading.options import DecimalMark, ReadOptions
from bpdesk.data.reading.types.cell_type import is_filled
from bpdesk.data.reading.types.text_pool import TextPool
from bpdesk.data.times.calendar import FIRST_YEAR, LAST_YEAR

_NUMBER = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,3})?$"
_DECIMAL_COMMA = r"^ *[+-]?[0-9]*,[0-9]+([eE][+-]?[0-9]+)? *$"
_CODE = re.compile(r"0\d{2,}|\d{16,}")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,3})?)?)?")
_DATE_RANGE = (np.array([FIRST_YEAR, LAST_YEAR + 1]) - 1970).astype("datetime64[Y]").astype("datetime64[s]").astype(int)
_TEXTS_AT_ONCE = 50_000  # Other threads wait while a piece is made.
# Arrow splits a piece that stays in the cache much sooner. A piece must hold whole lines, and is better with many.
_CACHED_BYTES, _BYTES_A_COLUMN = 1 << 20, 2500
_SWAP_MARKS = bytes.maketrans(b",.", b".,")


class ArrowParser:
    """Splits and parses blocks of lines. The head shows which columns are worth parsing; `verbatim` ones never are.

    Codes for texts count on from those of the `known` ones, and are provisional: a text gets a new one in each block.
    """

    def __init__(
        self, head: list[list[str]], width: int, options: ReadOptions, verbatim: Collection[int], known: list[str]
    ) -> None:
        self._width = width
        self._separator = options.separator or ","
        self._texts = [pa.array(known, pa.string())]
        self._text_count = len(known)
        self._seconds = [np.empty(0)]
        self._date_count = 0
        rows = [row for row in head[len(head) // 2 :] if len(row) == width][-100:]
        cells = [cell for row in rows for cell in row]
        sample, codes = TextPool.of(cells)
        counts = sample.count_by_mark(codes)
        has_commas = counts[","] > counts["."] or (self._separator == ";" and not counts["."])
        self.mark: DecimalMark = options.decimal or ("," if has_commas else ".")
        filled = is_filled(sample.types[codes])
        self._blank = Counter(["", *(cells[at] for at in np.flatnonzero(~filled))]).most_common(1)[0][0]
        self._numeric, self._dated = set(), set()
        number = re.compile(_NUMBER.replace(r"\.", re.escape(self.mark)))
        for index in set(range(width)) - set(verbatim):
            texts = [cell.strip() for cell, full in zip(cells[index::width], filled[index::width], strict=True) if full]
            if sum(map(bool, map(number.match, texts))) >= len(texts) / 2 and not any(map(_CODE.fullmatch, texts)):
                self._numeric.add(index)
            elif all(map(_ISO_DATE.fullmatch, texts)):
                self._dated.add(index)
        self._all_plain = self.mark == "." and not self._blank
        # A note quotes each column's first decimal comma, so that one needs its text.
        numeric = self._numeric if self.mark == "," else set()
        self._awaiting_example = {at for at in numeric if not any(re.match(_DECIMAL_COMMA, row[at]) for row in rows)}

    def split(self, text: str) -> list[pa.Array] | None:
        """The columns of these lines; None if some are ragged, or Arrow might not split them as the head was."""
        separator = self._separator
        quoted = '"' in text
        if len(separator.encode()) > 1 or (quoted and (separator == " " or ' "' in text)):
            return None
        if separator == " ":
            text = "\n".join(" ".join(filter(None, normalise_spaces(line).split(" "))) for line in text.split("\n"))
        if self._all_plain and not quoted:
            if columns := self._plain_columns(text):
                return columns
            self._all_plain = False
        # A last row of zero bytes comes back whole unless a quotation mark is left open.
        ending = ("" if text.endswith("\n") else "\n") + separator.join("\0" * self._width)
        columns = self._columns(text + ending, quoted, ())
        if not columns or columns[-1][-1].as_py() != "\0":
            return None
        if quoted and max(map(_longest, columns)) > csv.field_size_limit():
            return None
        return [column[:-1] for column in columns]

    def _plain_columns(self, text: str) -> list[pa.Array] | None:
        """With the numbers parsed as they are split, which is much quicker. None if any of them needs its text."""
        columns = self._columns(text, False, self._numeric)
        for cells in (columns[index] for index in self._numeric) if columns else ():
            if np.count_nonzero(np.isfinite(cells.to_numpy(zero_copy_only=False))) + cells.null_count < len(cells):
                return None
        return columns

    def _columns(self, text: str, quoted: bool, numeric: Collection[int]) -> list[pa.Array] | None:
        types = {str(index): pa.float64() if index in numeric else pa.string() for index in range(self._width)}
        piece = max(_CACHED_BYTES, _BYTES_A_COLUMN * self._width)
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(text.encode(errors="replace")),
                pyarrow.csv.ReadOptions(column_names=list(types), use_threads=False, block_size=piece),
                pyarrow.csv.ParseOptions(
                    delimiter=self._separator, newlines_in_values=quoted, ignore_empty_lines=False
                ),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False, column_types=types, null_values=[self._blank], strings_can_be_null=True
                ),
            )
        except pa.ArrowInvalid:
            return None
        return [column.chunk(0) for column in table.combine_chunks().columns]

    @staticmethod
    def columns_of(rows: list[list[str]]) -> list[pa.Array]:
        return [pa.array(cells, pa.string()) for cells in zip_longest(*rows, fillvalue="")]

    def parse(self, columns: Sequence[pa.Array]) -> Iterator[ParsedCells]:
        for index, cells in enumerate(columns):
            if cells.type == pa.float64():
                yield cells.to_numpy(zero_copy_only=False), None
            elif index in self._awaiting_example and pc.any(pc.match_substring_regex(cells, _DECIMAL_COMMA)).as_py():
                self._awaiting_example.remove(index)
                yield None, self._codes(cells)
            elif index in self._numeric:
                yield self._numbers(cells)
            else:
                yield None, self._dates(cells) if index in self._dated else self._codes(cells)

    def text_pool(self, rows: int, on_batch: Callable[[], object]) -> tuple[TextPool, np.ndarray]:
        """The distinct texts in order, which spares sorting a column's levels, and the final code for each code."""
        given = pa.chunked_array(self._texts).cast(pa.large_string()).combine_chunks()
        places: slice | np.ndarray = slice(None)
        if len(given) > 2 * rows:  # Then hashing away the repeats pays; for a column of IDs it would only cost.
            encoded = given.dictionary_encode()
            given, places = encoded.dictionary, encoded.indices.to_numpy()
        order = pc.sort_indices(given).to_numpy()
        ordered = given.take(order)
        is_new = np.append(True, pc.not_equal(ordered[1:], ordered[:-1]).to_numpy(zero_copy_only=False))
        distinct = ordered.filter(is_new)
        ranks = np.empty(len(order), np.int32)
        ranks[order] = is_new.cumsum(dtype=np.int32) - 1
        texts: list[str] = []
        for start in range(0, len(distinct), _TEXTS_AT_ONCE):
            texts += distinct.slice(start, _TEXTS_AT_ONCE).to_pylist()
        pool = TextPool(texts, np.concatenate(self._seconds)[::-1], on_batch)
        return pool, np.concatenate([ranks[places], np.arange(-self._date_count, 0)])

    def _numbers(self, cells: pa.Array) -> ParsedCells:
        texts = cells
        if self.mark == ",":
            valid, offsets, data = cells.buffers()
            swapped = pa.py_buffer(data.to_pybytes().translate(_SWAP_MARKS))
            texts = pa.Array.from_buffers(cells.type, len(cells), [valid, offsets, swapped], offset=cells.offset)
        try:
            parsed = texts.cast(pa.float64())
        except pa.ArrowInvalid:
            texts = pc.ascii_trim_whitespace(texts)
            parsed = pc.if_else(pc.match_substring_regex(texts, _NUMBER), texts, None).cast(pa.float64())
        values = parsed.to_numpy(zero_copy_only=False)
        read = np.isfinite(values)
        if len(read) - np.count_nonzero(read) == (0 if self._blank else cells.null_count):
            return values, None
        codes = np.zeros(len(read), np.int32)
        codes[~read] = self._codes(cells.filter(~read))
        return np.where(read, values, np.nan), codes

    def _dates(self, cells: pa.Array) -> np.ndarray:
        with suppress(pa.ArrowInvalid):
            seconds = cells.cast(pa.timestamp("ms")).cast(pa.int64()).to_numpy(zero_copy_only=False) / 1000
            read = (seconds >= _DATE_RANGE[0]) & (seconds < _DATE_RANGE[1])
            read &= pc.binary_length(cells).to_numpy(zero_copy_only=False) != len("2000-01-01 08")  # A time cut short.
            codes = (-self._date_count - read.cumsum()).astype(np.int32)
            codes[~read] = self._codes(cells.filter(~read))
            self._seconds.append(seconds[read])
            self._date_count += len(self._seconds[-1])
            return codes
        return self._codes(cells)

    def _codes(self, cells: pa.Array) -> np.ndarray:
        encoded = pc.ascii_ltrim(cells.fill_null(self._blank), " ").dictionary_encode()
        self._texts.append(encoded.dictionary)
        self._text_count += len(encoded.dictionary)
        return encoded.indices.to_numpy() + (self._text_count - len(encoded.dictionary))


def _longest(cells: pa.Array) -> int:
    return pc.max(pc.binary_length(cells)).as_py() or 0

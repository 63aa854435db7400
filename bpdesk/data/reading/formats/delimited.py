"""Text files and pastes: the head is split cell by cell, and shows how the body can be read in bulk."""

import codecs
import csv
import io
import re
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, filterfalse, islice

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.formats.odd_lines import mend_odd_lines, place_by_position
from bpdesk.data.reading.formats.separators import ALIGNED, find_separators, split_lines
from bpdesk.data.reading.grid import Grid, GridBuilder
from bpdesk.data.reading.limits import check_shape
from bpdesk.data.reading.options import AmbiguousFile, Choice, Progress, ReadOptions

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "gb18030", "cp1252"]
_HEAD_CHARACTERS = 1 << 16
_WIDE_HEAD_CHARACTERS = 1 << 20
_HEAD_LINES = 40
_LINES_JUDGED = 250  # The first cells of a column show whether it holds codes.
_SHORT_BYTES = 1 << 20  # A file this short is read in less time than it takes to import Arrow.
_BLOCK_CHARACTERS = 1 << 22
_BYTES_SAMPLED = 1 << 20
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]|\x00{8}")
_MOST_CONTROL_SHARE = 0.01


def read_delimited(
    data: bytes, options: ReadOptions, progress: Progress, verbatim: Collection[int]
) -> tuple[Grid, ReadOptions, list[Message]]:
    """The grid, the encoding and separator that were used, and notes on them.

    Every cell of the `verbatim` columns keeps its text.
    """
    encoding = options.encoding or detect_encoding(data)
    notes = []
    if not options.encoding and encoding in ("gb18030", "cp1252"):
        notes.append(Message("encoding", "The text was read as {encoding}.", encoding=encoding.upper()))
    try:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding)
    except (LookupError, ValueError) as error:
        raise BpdeskError("bad_encoding", "There is no encoding named “{name}”.", name=encoding) from error
    try:
        head = _head(stream, whole=len(data) <= _SHORT_BYTES)
        options = replace(options, separator=_separator(head, options), encoding=encoding)
        return _read_grid(head, stream, _count_lines(data), options, verbatim, progress), options, notes
    except UnicodeError as error:
        raise BpdeskError(
            "bad_encoding", "The file is not {encoding} text. Name its encoding with --encoding.", encoding=encoding
        ) from error


def detect_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table of figures is not prose, so no reading is rejected for looking untidy, and valid UTF-8 is UTF-8.
    matches = from_bytes(_sample(data), cp_isolation=_ENCODINGS, threshold=10.0, preemptive_behaviour=False)
    utf_8 = [match for match in matches if "utf_8" in match.could_be_from_charset and b"\0" not in data[:4]]
    if not matches:
        raise _not_text()
    return codecs.lookup((utf_8 or matches)[0].encoding).name


def _sample(data: bytes) -> bytes:
    """The first lines that are not all ASCII. UTF-16, which has zero bytes, cannot be cut at a line's end."""
    stream = io.BytesIO(data)
    start = data[:_BYTES_SAMPLED]
    pieces = iter(lambda: stream.read(_BYTES_SAMPLED) + stream.readline(), b"")
    return start if b"\0" in data[:4096] else next(filterfalse(bytes.isascii, pieces), start)


def _not_text() -> BpdeskError:
    return BpdeskError(
        "not_a_table", "The file is damaged, or is not a table. If it is text, name its encoding with --encoding."
    )


def _separator(head: list[str], options: ReadOptions) -> str:
    """The separator that is given, stated or found. A first line that only states it is emptied."""
    start = "".join(head)[:_HEAD_CHARACTERS]
    if len(_CONTROL.findall(start)) > max(1, _MOST_CONTROL_SHARE * len(start)):
        raise _not_text()
    if re.match(r"\s*(<(\?xml|!doctype|html|table|meta|head)\b|\[?\s*\{\s*\"|%PDF)", start, re.IGNORECASE):
        raise BpdeskError(
            "not_a_table",
            "The file is a web page, XML, JSON or PDF. Open it in a spreadsheet and save it as xlsx or CSV.",
        )
    if hint := _EXCEL_HINT.fullmatch(head[0]):
        head[0] = "\n"
    separator = options.separator or (hint[1] if hint else _found_separator(head, options))
    if (len(separator) != 1 and separator != ALIGNED) or separator in '"\r\n\0':
        raise BpdeskError(
            "bad_separator", "“{separator}” cannot separate fields: give one character.", separator=separator
        )
    return separator


def _found_separator(head: list[str], options: ReadOptions) -> str:
    separators = find_separators(head)
    if len(separators) == 1:
        return separators[0]
    line = next(line for line in head[len(head) // 2 :] + head if separators[0] in line).strip()
    choices = []
    for separator in separators:
        fields = next(split_lines([line], separator))
        shown = "  │  ".join(fields)[:80]
        label = Message("part.fields", "{count} [column|columns]  ·  {fields}", count=len(fields), fields=shown)
        choices.append(Choice(label, replace(options, separator=separator)))
    question = Message("ambiguous_separator", "The line “{line}” can be split in more than one way.", line=line[:80])
    raise AmbiguousFile(question, choices, options)


def _read_grid(
    head: list[str],
    stream: io.TextIOWrapper,
    lines: int,
    options: ReadOptions,
    verbatim: Collection[int],
    progress: Progress,
) -> Grid:
    separator = options.separator or ","
    rest = (line.replace("\0", "") for line in stream)
    rows = _split_rows(head, rest, separator, 0)
    mend_odd_lines(rows, head, separator)
    counts = [np.fromiter(map(len, rows), np.int32)]
    text = stream.read(_BLOCK_CHARACTERS)
    builder = GridBuilder(max(lines, len(rows)) if text else 0)
    builder.add_rows(rows)
    if not text:
        return builder.finish(lambda: progress(0.9), fields=counts[0])

    from bpdesk.data.reading.formats.arrow_parser import ArrowParser

    width = int(np.bincount(counts[0][len(rows) // 2 :], minlength=2)[1:].argmax()) + 1
    parser = ArrowParser(rows, width, options, verbatim, list(builder.text_codes))
    has_mark = False
    height = len(rows)
    with ThreadPoolExecutor(1) as executor:  # Parses one block while the next is split.
        parsing = executor.submit(lambda: None)
        while text:
            progress(0.8 * min(1, height / lines))
            text += stream.readline()
            text = text.replace("\0", "") if "\0" in text else text
            has_mark = has_mark or parser.mark in text
            if columns := parser.split(text):
                counts.append(np.full(len(columns[0]), width, np.int32))
            else:
                block = io.StringIO(text).readlines()
                rows = _split_rows(block, rest, separator, height)
                place_by_position(rows, block, separator, head)
                counts.append(np.fromiter(map(len, rows), np.int32))
                check_shape(height + len(rows), int(counts[-1].max(initial=0)))
                columns = parser.columns_of(rows)
            height += len(counts[-1])
            parsing.result()
            parsing = executor.submit(builder.add_parsed, parser.parse(columns), len(counts[-1]), len(columns))
            text = stream.read(_BLOCK_CHARACTERS * min(1 + width // 150, 4))
        parsing.result()
    pool, new_codes = parser.text_pool(height, lambda: progress(0.9))
    builder.renumber(new_codes)
    return builder.finish(
        pool=pool,
        fields=np.concatenate(counts),
        parsed=frozenset(range(width)) - set(verbatim),
        guessed_mark=parser.mark if has_mark and not options.decimal else None,
    )


def _head(stream: io.TextIOWrapper, whole: bool) -> list[str]:
    lines = stream.readlines(-1 if whole else _HEAD_CHARACTERS)
    wanted = np.clip(_WIDE_HEAD_CHARACTERS // max(map(len, lines), default=1), _HEAD_LINES, _LINES_JUDGED)
    first, *others = lines + list(islice(stream, max(0, int(wanted) - len(lines)))) or [""]
    return [first.lstrip("\ufeff"), *others]


def _count_lines(data: bytes) -> int:
    blocks = np.array_split(np.frombuffer(data, np.uint8), 1 + len(data) // _BYTES_SAMPLED)
    count = sum(np.count_nonzero(block == ord("\n")) or np.count_nonzero(block == ord("\r")) for block in blocks)
    return int(count) + (not data.endswith((b"\n", b"\r")))


def _split_rows(lines: list[str], rest: Iterator[str], separator: str, rows_before: int) -> list[list[str]]:
    """Split these lines, and as many more as it takes to close a quoted field."""
    past_the_end = ["\n"]  # Only a field left open reads on beyond the last line.
    reader = split_lines(chain(lines, rest, iter(past_the_end.pop, None)), separator)
    rows = []
    try:
        for row in reader:
            rows.append(row)
            if reader.line_num >= len(lines):
                break
    except (csv.Error, IndexError) as error:
        raise BpdeskError(
            "open_quote",
            "Row {row} has a quotation mark that is never closed, or a field that is too long.",
            row=rows_before + len(rows) + 1,
        ) from error
    return rows

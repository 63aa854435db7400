"""Lines that the file's separator splits unlike the table's rows. They are split in whichever way fits the table."""

import re
from collections.abc import Iterator

import numpy as np

from bpdesk.data.reading.formats.separators import ALIGNED, SPACES

_MOST_TABLES = 200
_MOST_HEADER_LINES = 4
_LINES_MEASURED, _LINES_SEARCHED = 200, 1000
_FEWEST_WORDS = 4  # Fewer words, above fields with another separator, are more often a title than names.
_VALUE = re.compile(r"\s*[-+]?[.,]?\d[-+\d.,:/eET ]*")
_STAMP = re.compile(r"(?<!\S)\d+([-/.])\d+\1\d+ \d\d?:\d\d")
_MARKS = "[,;\t，；、]"
_WIDE_GAPS = r"\s{2,}|\t"
_SPACES_BUT_BEFORE_UNITS = r"(?<![\s/])\s+(?![\s(\[/])"


def mend_odd_lines(rows: list[list[str]], lines: list[str], separator: str) -> None:
    """Change the rows in place. Each comes from one of `lines`, unless a quoted field holds a line end."""
    if len(lines) != len(rows):
        lines = list(map(separator.join, rows))
    place_by_position(rows, lines, separator, lines)
    widths = np.fromiter(map(len, rows), int, len(rows))
    padded = np.append(widths, widths[-1:])
    starts = np.flatnonzero((widths[1:] != widths[:-1]) & (widths[1:] == padded[2:]) & (widths[1:] > 1)) + 1
    bodies = (start for start in starts[: 10 * _MOST_TABLES].tolist() if _is_sample(rows[start]))
    for start in bodies:
        is_first = start < _LINES_SEARCHED and not any(map(_is_sample, rows[:start]))
        above = [at for at in range(max(start - _MOST_HEADER_LINES, 0), start) if rows[at]]
        for at in reversed(above):
            if len(rows[at]) == len(rows[start]) or _share_of_values(rows[at]) > 1 / 3:
                break
            rows[at] = _fitted(rows[at], lines[at].strip(), rows[start], separator, is_first)


def _fitted(row: list[str], line: str, below: list[str], separator: str, is_first: bool) -> list[str]:
    """The fields of a line above the table: a name for each column if it can be read so, and prose as one cell."""
    width = len(below)
    for names in _splittings(row, line, below, separator, is_first):
        if len(names) == width + 1 and names[0][:1] in "#%~":  # As in “# x y z”, which NumPy writes.
            names = names[1:]
        if len(names) == width and all(names) and not _share_of_values(names):
            return names
    is_prose = len(row) > 1.5 * width + 1 or line.startswith(("#", "%")) or line.endswith((":", "."))
    return [line] if separator in SPACES and is_prose else row


def _splittings(row: list[str], line: str, below: list[str], separator: str, is_first: bool) -> Iterator[list[str]]:
    if len(row) < len(below):  # Names typed by hand may have other marks: a Chinese keyboard gives ， for the comma.
        yield [name for cell in row for name in re.split(_MARKS, cell)]
    by_spaces = separator in SPACES and len(row) > 1
    if by_spaces or (len(row) == 1 and is_first):
        yield re.split(_WIDE_GAPS, line)
    if by_spaces or (len(row) == 1 and is_first and (len(below) >= _FEWEST_WORDS or separator in SPACES)):
        yield re.split(_SPACES_BUT_BEFORE_UNITS, line)
        yield line.split()
    if separator == " " and len(row) < len(below) and (stamp := _STAMP.search(" ".join(below))):
        place = stamp.string.count(" ", 0, stamp.start())  # A date and its time are two fields under one name.
        yield row[: place + 1] + row[place:]


def place_by_position(rows: list[list[str]], lines: list[str], separator: str, head: list[str]) -> None:
    """Where runs of spaces line up the columns of the `head`, put each field of a short line under its column."""
    if separator not in SPACES or len(lines) != len(rows):
        return
    field = re.compile(r"\S+(?: \S+)*" if separator == ALIGNED else r"\S+")
    head = head[:_LINES_MEASURED]
    counts = [len(field.findall(line)) for line in head]
    width = int(np.bincount(counts, weights=counts).argmax())
    full = [line for line, count in zip(head, counts, strict=True) if count == width]
    if width < 2 or len(full) < 2 or "\t" in "".join(full) or ALIGNED not in "".join(full):
        return
    spans = np.array([[found.span() for found in field.finditer(line)] for line in full])
    starts, ends = spans[:, :, 0].min(axis=0), spans[:, :, 1].max(axis=0)
    if (starts[1:] < ends[:-1]).any():
        return
    for at in (at for at, row in enumerate(rows) if 0 < len(row) < width):
        under = [np.flatnonzero((starts < each.end()) & (ends > each.start())) for each in field.finditer(lines[at])]
        places = [int(each[0]) for each in under if len(each) == 1]
        # With no blank before its last field, the line may as well have slipped to the left.
        if len(set(places)) == len(under) == len(rows[at]) and places[-1] >= len(places):
            cells = dict(zip(places, rows[at], strict=True))
            rows[at] = [cells.get(place, "") for place in range(width)]


def _is_sample(row: list[str]) -> bool:
    return len(row) > 1 and _share_of_values(row) > 1 / 2


def _share_of_values(row: list[str]) -> float:
    return sum(bool(_VALUE.fullmatch(cell)) for cell in row) / max(1, sum(map(bool, row)))

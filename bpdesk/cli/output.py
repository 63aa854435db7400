"""What the commands print: results on stdout, notes on stderr."""

import json
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import format_number
from bpdesk.data.atomic import check_writable
from bpdesk.data.table import Column, Table


def print_notes(notes: Iterable[object]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def print_table(table: Table) -> None:
    """A small table in aligned columns, for people."""
    columns = [_aligned(column) for column in table.columns]
    for cells in zip(*columns, strict=True):
        print("  ".join(cells).rstrip())


def deliver(table: Table, path: Path | None) -> None:
    """Write the table to `path`, or without one print it as CSV."""
    from bpdesk.data.writing import write_csv, write_table

    if path is None:
        write_csv(table, sys.stdout)
    else:
        write_table(table, path)


def check_output(path: Path | None, *sources: Path | None) -> None:
    """Refuse before the work starts, not after it."""
    if path is None:
        return
    if not path.resolve().parent.is_dir():
        raise BpdeskError("no_folder", "“{path}” cannot be written: its folder does not exist.", path=path)
    if path.exists() and any(source and source.exists() and path.samefile(source) for source in sources):
        raise BpdeskError("output_is_input", "“{path}” is being read, so it cannot be the output too.", path=path)
    check_writable(path)


def _aligned(column: Column) -> list[str]:
    is_number = column.kind == "number"
    cells = [format_number(value) if is_number else column.text(row) for row, value in enumerate(column.values)]
    cells.insert(0, column.name)
    widths = [sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in cell) for cell in cells]
    gaps = [" " * (max(widths) - width) for width in widths]
    return [gap + cell if is_number else cell + gap for cell, gap in zip(cells, gaps, strict=True)]

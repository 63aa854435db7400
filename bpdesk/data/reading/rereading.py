"""Reading a file again as it was read before, though it would now raise a question."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import AmbiguousFile, ReadOptions, read_table
from bpdesk.data.reading.options import Progress
from bpdesk.data.table import Table


def read_again(path: str | Path, options: ReadOptions, earlier: Table, progress: Progress | None = None) -> Table:
    """If the question is which table or separator is meant, the answer is that which gives the `earlier` columns."""
    try:
        return read_table(path, options, progress)
    except AmbiguousFile as question:
        if question.message.code not in ("several_tables", "ambiguous_separator"):
            raise
        tables = []
        for answer in (*(choice.options for choice in question.choices), replace(options, range="A:")):
            with suppress(BpdeskError):
                tables.append(read_table(path, answer, progress))
        places = [column.source_column for column in earlier.columns if column.source_column is not None]
        same = [table for table in tables if [column.source_column for column in table.columns] == places]
        named = [table for table in same if table.names == earlier.names] or same
        if len({table.rows for table in named}) > 1:
            named = [table for table in named if table.rows == earlier.rows]
        if not named:
            raise
        return named[0]

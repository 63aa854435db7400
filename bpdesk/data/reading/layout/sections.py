"""Headings among the rows, such as the name of a series of tests, as a column."""

from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.layout.sample_rows import COMMENT
from bpdesk.data.reading.layout.table_layout import Layout
from bpdesk.data.reading.types.cell_type import CellType
from bpdesk.data.table import Column, Table, distinct_names

_MOST_SECTIONS = 100


def with_sections(table: Table, layout: Layout) -> Table:
    """If every sample stands under one of several headings, each alone on its line."""
    block, rows = layout.block, table.source_rows
    others = np.flatnonzero(~layout.is_sample & (block.counts == 1))
    if rows is None or len(table.columns) < 2 or len(others) > _MOST_SECTIONS:
        return table
    others = others[(others >= layout.header.stop) & (block.rows[others] < rows[-1])]
    texts = {int(block.rows[at]): "".join(block.texts(at)) for at in others if block.types[at].max() == CellType.TEXT}
    texts = {row: text for row, text in texts.items() if any(map(str.isalpha, text)) and not COMMENT.match(text)}
    under = np.searchsorted(list(texts), rows) - 1
    if under[0] < 0 or len(set(texts.values())) < 2 or np.bincount(under).min() < 2:
        return table
    name = distinct_names([*table.names, "Section" if "".join(table.names).isascii() else "分组"])[-1]
    headings = Column.of_texts(name, texts.values()).take(under)
    note = Message(
        "sections",
        "The headings among the rows, such as “{text}”, became the column “{name}”.",
        text=headings.text(0),
        name=name,
    )
    # After the first column, which may name the rows, and before the results.
    columns = (table.columns[0], headings, *table.columns[1:])
    return replace(table, columns=columns, notes=(*(each for each in table.notes if each.code != "inner_notes"), note))

"""The steps from a table as its cells were typed to the table that it stands for."""

from dataclasses import replace

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading.layout.sections import with_sections
from bpdesk.data.reading.layout.table_layout import Layout
from bpdesk.data.reading.long_format import with_properties_apart, with_unit_columns_read
from bpdesk.data.reading.options import ReadOptions
from bpdesk.data.reading.panels import find_panels
from bpdesk.data.reading.restated_units import with_units_restated
from bpdesk.data.table import Table
from bpdesk.data.times.parts import with_clock
from bpdesk.data.times.stamps import with_stamps_read
from bpdesk.data.times.unfolding import find_folding

# The codes of the notes on what `convert` can turn off.
_CONVERSIONS = ("joined_clock", "hours", "one_hot", "sections", "long_format", "unit_column")


def reshaped(table: Table, found: ReadOptions, layout: Layout | None = None) -> tuple[Table, ReadOptions]:
    """The table, and the options with `unfold` and `convert` set wherever there was such a choice."""
    given = table = with_units_restated(table)
    if found.convert != "no":
        table = with_stamps_read(table)
    converted = table is not given
    folding = find_folding(table) or find_panels(table)
    if folding:
        found = replace(found, unfold=found.unfold or ("yes" if folding.is_proposed else "no"))
    elif found.unfold == "yes":
        raise BpdeskError(
            "not_folded",
            "This table cannot be stacked into one series. That needs a row for each year or day, and a column for "
            "each month or hour.",
        )
    else:
        found = replace(found, unfold=None)
    if folding and found.unfold == "yes":
        table = folding.unfolded()
    elif layout and found.convert != "no":
        table = with_sections(table, layout)
    if found.convert != "no":
        table = with_clock(with_unit_columns_read(with_properties_apart(table)))
    if converted or any(note.code in _CONVERSIONS for note in table.notes):
        found = replace(found, convert=found.convert or "yes")
    return table, found

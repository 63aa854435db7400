"""The options that say how a file is read, shared by every command that takes a table."""

import argparse
from dataclasses import fields

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.reading import ReadOptions
from bpdesk.data.reading.options import SEPARATOR_NAMES

_SEPARATORS = SEPARATOR_NAMES | {"\\t": "\t"}
_KEEP_OR_SKIP = ("keep", "skip")


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("reading the table (each is detected automatically unless given)")).add_argument
    add("--sheet", metavar="NAME", help=tr("the sheet of a workbook, by name or number"))
    add("--range", metavar="A1:F20", help=tr("the cells of the table, with its header"))
    add("--header", metavar="N", type=int, help=tr("how many rows hold the column names; 0 for none"))
    add("--encoding", metavar="NAME", help=tr("such as utf-8, gbk or cp1252"))
    add(
        "--separator",
        metavar="MARK",
        type=lambda text: _SEPARATORS.get(text, text),
        help=tr("comma, semicolon, tab, space or any one character"),
    )
    add("--orientation", choices=("rows", "columns"), help=tr("whether a sample is a row or a column"))
    add("--decimal", metavar="MARK", choices=(".", ","), help=tr("the decimal mark: . or ,"))
    add("--date-order", choices=("dmy", "mdy", "ymd"), help=tr("the order of day, month and year in 01/02/03"))
    add(
        "--variables",
        metavar="P,T",
        type=lambda text: tuple(name.strip() for name in text.split(",")),
        help=tr("the variables of a MATLAB file, inputs first"),
    )
    add(
        "--ragged", choices=("fill", "skip"), help=tr("keep or leave out lines with more or fewer fields than the rest")
    )
    add("--unfold", choices=("yes", "no"), help=tr("make one series of a year-by-month or day-by-hour table"))
    add("--convert", choices=("yes", "no"), help=tr("no leaves times, one-hot targets and the layout as written"))
    add("--totals", choices=_KEEP_OR_SKIP, help=tr("keep or leave out every row named as a total or statistic"))
    add("--hidden-rows", choices=_KEEP_OR_SKIP, help=tr("keep or leave out a workbook's hidden and filtered rows"))
    add("--hidden-columns", choices=_KEEP_OR_SKIP, help=tr("keep or leave out a workbook's hidden columns"))
    add("--struck", choices=_KEEP_OR_SKIP, help=tr("keep or leave out a workbook's struck-through rows and cells"))
    add(
        "--uncalculated",
        choices=_KEEP_OR_SKIP,
        help=tr("take formulas that were never calculated as they were saved, or as empty"),
    )


def reading_options(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(**{field.name: getattr(arguments, field.name) for field in fields(ReadOptions)})


def refuse_reading_options(arguments: argparse.Namespace) -> None:
    """For a command that turns out to read no table."""
    for name, value in vars(reading_options(arguments)).items():
        if value is not None:
            raise BpdeskError(
                "no_table_read",
                "--{option} says how a table's file is read, and none is read here.",
                option=name.replace("_", "-"),
            )

"""`bpdesk predict`"""

import argparse
from contextlib import suppress
from pathlib import Path

import numpy as np

from bpdesk.cli.addition_options import add_match_argument, hinting_at_options, matches_of
from bpdesk.cli.opening import open_project, refuse_project
from bpdesk.cli.output import check_output, deliver, print_notes
from bpdesk.cli.reading_options import add_reading_arguments, reading_options
from bpdesk.data.new_rows import followed_by, read_new_rows
from bpdesk.data.table import Column
from bpdesk.model.predictor.prediction import with_answers
from bpdesk.model.tasks.registry import task_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("data", type=Path, metavar="DATA", help="new rows; columns are matched by name")
    parser.add_argument("--keep", action="append", default=[], metavar="COL", help="put a column, such as an ID, first")
    add_match_argument(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a .csv or .xlsx file (default: print CSV)")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.output, arguments.data)
    trained = open_project(arguments.project, arguments.output).run_for("rows")
    model = trained.model
    refuse_project(arguments.data)
    given = read_new_rows(arguments.data, reading_options(arguments), model.input_kinds)
    kept = list(dict.fromkeys(given.table[name] for name in arguments.keep))
    rows = given.for_model(model.inputs, model.targets, matches_of(arguments.match))
    with hinting_at_options():
        answers = task_of(trained.settings).predict(trained, rows.table, in_words=False)
    print_notes((*rows.table.notes, *answers.notes, *answers.findings))
    inputs = [name for name in model.derived.places if name in answers.table.names]
    shown = [given.table.find(name) for name in inputs]
    front = {given.typed_forms[column]: column for column in kept if column not in shown}
    table = with_answers([_kept(read, typed) for typed, read in front.items()], answers.table.columns)
    others = rows.others(filter(None, map(rows.table.find, inputs)))
    deliver(followed_by(table, [column for column in others if column not in front]), arguments.output)


def _kept(read: Column, typed: Column) -> Column:
    """As typed, unless scripts would then meet another notation than ISO dates and plain numbers."""
    if read.kind == "category":
        return typed
    with suppress(ValueError):
        values = np.array([*map(float, typed.levels), np.nan])[typed.codes] if typed.levels else None
        if read.kind == "number" and values is not None and np.array_equal(values, read.values, equal_nan=True):
            return typed
    return read

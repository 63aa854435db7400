"""`bpdesk predict`"""

import argparse
from dataclasses import replace
from pathlib import Path

from bpdesk.cli.opening import open_project, open_table
from bpdesk.cli.output import check_output, deliver, print_notes
from bpdesk.cli.reading_options import add_reading_arguments
from bpdesk.data.table import Table, distinct_names
from bpdesk.model.compression.results import compress
from bpdesk.model.new_rows import score_prediction


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("data", type=Path, metavar="DATA", help="new rows; columns are matched by name")
    parser.add_argument("--keep", action="append", default=[], metavar="COL", help="copy a column, such as an ID")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a .csv or .xlsx file (default: print CSV)")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.output, arguments.data)
    project = open_project(arguments.project, arguments.output)
    model = project.row_model
    table = open_table(arguments.data, arguments, model.input_kinds)
    kept = list(dict.fromkeys(table[name] for name in arguments.keep))
    if project.trained_run.compression:
        answers, notes = compress(project.trained_run, table)
    else:
        prediction = model.predict(table)
        answers, notes = prediction.table(table), (*prediction.notes, *score_prediction(prediction, table))
    print_notes((*table.notes, *notes))
    # A kept column may be named like an answer, as in a file of earlier predictions. The answer keeps its name.
    inputs = [table[name] for name in model.input_kinds if name in answers.names]
    kept = [column for column in kept if column not in inputs]
    names = distinct_names([*answers.names, *(column.name for column in kept)])[len(answers.names) :]
    kept = [replace(column, name=name) for column, name in zip(kept, names, strict=True)]
    deliver(Table((*kept, *answers.columns)), arguments.output)

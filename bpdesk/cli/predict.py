"""`bpdesk predict`"""

import argparse
from pathlib import Path

from bpdesk.cli.output import check_output, deliver, print_notes
from bpdesk.cli.reading_options import add_reading_arguments, reading_options
from bpdesk.data.reading import read_table
from bpdesk.data.table import Table
from bpdesk.model.compression.results import compress
from bpdesk.model.new_rows import score_prediction
from bpdesk.project.file import load_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("data", type=Path, metavar="DATA", help="new rows; columns are matched by name")
    parser.add_argument("--keep", action="append", default=[], metavar="COL", help="copy a column, such as an ID")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a .csv or .xlsx file (default: print CSV)")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.output, arguments.data, arguments.project)
    project = load_project(arguments.project)
    model = project.row_model
    table = read_table(arguments.data, reading_options(arguments), expected=model.input_kinds)
    if project.trained_run.compression:
        answers, notes = compress(project.trained_run, table)
    else:
        prediction = model.predict(table)
        answers, notes = prediction.table(table), (*prediction.notes, *score_prediction(prediction, table))
    print_notes((*table.notes, *notes))
    kept = [table[name] for name in arguments.keep]
    deliver(Table((*kept, *answers.columns)), arguments.output)

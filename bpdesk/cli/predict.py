"""`bpdesk predict`"""

import argparse
from pathlib import Path

from bpdesk.cli.opening import open_project, open_table
from bpdesk.cli.output import check_output, deliver, print_notes
from bpdesk.cli.reading_options import add_reading_arguments
from bpdesk.model.predictor.prediction import ahead_of
from bpdesk.results.compression import compress
from bpdesk.results.new_rows import score_prediction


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
    shown = [table[name] for name in model.input_kinds if name in answers.names]
    deliver(ahead_of([column for column in kept if column not in shown], answers.columns), arguments.output)

"""`bpdesk predict`"""

import argparse
from pathlib import Path

from bpdesk.cli.opening import open_project, open_table
from bpdesk.cli.output import check_output, deliver, print_notes
from bpdesk.cli.reading_options import add_reading_arguments
from bpdesk.data.matching import in_model_units
from bpdesk.model.predictor.prediction import with_answers
from bpdesk.model.tasks.registry import task_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("data", type=Path, metavar="DATA", help="new rows; columns are matched by name")
    parser.add_argument("--keep", action="append", default=[], metavar="COL", help="copy a column, such as an ID")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a .csv or .xlsx file (default: print CSV)")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.output, arguments.data)
    trained = open_project(arguments.project, arguments.output).run_for("rows")
    model = trained.model
    given = open_table(arguments.data, arguments, model.input_kinds)
    kept = list(dict.fromkeys(given[name] for name in arguments.keep))
    table = in_model_units(given, model.inputs, optional=model.targets)
    answers = task_of(trained.settings).predict(trained, table, in_words=False)
    print_notes((*table.notes, *answers.notes, *answers.scores))
    shown = [given.find(name) for name in model.derived.places if name in answers.table.names]
    deliver(with_answers([column for column in kept if column not in shown], answers.table.columns), arguments.output)

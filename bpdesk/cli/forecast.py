"""`bpdesk forecast`"""

import argparse
from pathlib import Path

from bpdesk.cli.output import check_output, deliver, print_notes
from bpdesk.cli.reading_options import add_reading_arguments, reading_options
from bpdesk.data.reading import read_table
from bpdesk.project.file import load_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--steps", type=int, metavar="N", help="how far ahead (default: as trained, or as --future)")
    parser.add_argument(
        "--future", type=Path, metavar="DATA", help="the drivers' future values; those not given are forecast in turn"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a .csv or .xlsx file (default: print CSV)")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.output, arguments.future, arguments.project)
    project, future = load_project(arguments.project), None
    if arguments.future and (forecast := project.trained_run.forecast):
        future = read_table(arguments.future, reading_options(arguments), expected=forecast.future_kinds)
        print_notes(future.notes)
    outlook = project.forecast(arguments.steps, future)
    print_notes(outlook.notes)
    deliver(outlook.table(), arguments.output)

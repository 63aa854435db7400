"""`bpdesk forecast`"""

import argparse
from pathlib import Path

from bpdesk.cli.opening import open_project, open_table
from bpdesk.cli.output import check_output, deliver, print_notes
from bpdesk.cli.reading_options import add_reading_arguments, refuse_reading_options
from bpdesk.model.tasks.forecast.forecast import Forecast


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--steps", type=int, metavar="N", help="how far ahead (default: as trained, or as --future)")
    parser.add_argument(
        "--future", type=Path, metavar="DATA", help="the drivers' future values; those not given are forecast in turn"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a .csv or .xlsx file (default: print CSV)")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.output, arguments.future)
    if not arguments.future:
        refuse_reading_options(arguments)
    forecast = Forecast.of(open_project(arguments.project, arguments.output).run_for("forecast"))
    future = None
    if arguments.future:
        future = open_table(arguments.future, arguments, forecast.future_kinds)
        print_notes(future.notes)
    result = forecast.ahead(arguments.steps, future)
    print_notes(result.notes)
    deliver(result.table(), arguments.output)

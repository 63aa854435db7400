"""`bpdesk check`"""

import argparse
from pathlib import Path

from bpdesk.cli.addition_options import add_match_argument, hinting_at_options, matches_of
from bpdesk.cli.opening import open_project, refuse_project
from bpdesk.cli.output import print_json, print_notes, print_table
from bpdesk.cli.reading_options import add_reading_arguments, reading_options
from bpdesk.data.new_rows import read_new_rows
from bpdesk.results.drift import drift_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("data", type=Path, metavar="DATA", help="new rows with their answers, oldest first or dated")
    parser.add_argument("--json", action="store_true", help='print JSON; "status" is holds, drifted or too_few_rows')
    add_match_argument(parser)
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    project = open_project(arguments.project, None)
    model = project.run_for("check").model
    refuse_project(arguments.data)
    given = read_new_rows(arguments.data, reading_options(arguments), model.input_kinds)
    with hinting_at_options():
        check = project.check(given.for_model(model.inputs, model.targets, matches_of(arguments.match)).table)
    print_notes(check.remarks)
    if arguments.json:
        print_json(check.summary())
        return
    print(*check.lines(), sep="\n")
    if check.targets:
        print()
        print_table(drift_table(check))

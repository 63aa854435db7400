"""`bpdesk weights`"""

import argparse
from pathlib import Path

from bpdesk.cli.opening import open_project
from bpdesk.cli.output import print_notes
from bpdesk.core.messages import phrase
from bpdesk.lesson.given import given_run
from bpdesk.lesson.weights_text import read_weights
from bpdesk.project.file import save_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT", help="the network joins its runs, as the current one")
    parser.add_argument("weights", type=Path, metavar="FILE", help="text with the weights, such as genFunction's")


def run(arguments: argparse.Namespace) -> None:
    project = open_project(arguments.project)
    network = read_weights(arguments.weights.read_text(encoding="utf-8-sig", errors="replace"))
    given = given_run(project.table, project.roles, project.settings, network)
    print_notes([phrase("Not used: {names}.", names=network.unused)] if network.unused else [])
    save_project(project.with_run(given), arguments.project)
    print(*given.verdict.lines(), sep="\n")

"""`bpdesk export`"""

import argparse
from pathlib import Path

from bpdesk.cli.opening import open_project
from bpdesk.cli.output import print_notes
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase
from bpdesk.export.context import export_context, simplified_context
from bpdesk.export.formats import FORMATS, export_model, format_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    text = f"its suffix chooses the format: {' '.join(FORMATS)}; may be given several times"
    parser.add_argument("-o", "--output", type=Path, action="append", required=True, metavar="FILE", help=text)
    parser.add_argument("--simplify", action="store_true", help="export one small network that imitates the model")
    parser.add_argument("--neurons", type=int, metavar="N", help="its hidden neurons (default: what fits on a page)")


def run(arguments: argparse.Namespace) -> None:
    if arguments.neurons is not None and not arguments.simplify:
        raise BpdeskError("bad_option", "--neurons is the size of a simplified network, so it needs --simplify.")
    for path in arguments.output:
        format_of(path)
    project = open_project(arguments.project, *arguments.output)
    if arguments.simplify:
        context = simplified_context(project.trained_run, project.name, arguments.neurons)
        print_notes(context.cost)
    else:
        context = export_context(project.trained_run, project.name)
    for path in arguments.output:
        _, *companions = export_model(context, path)
        print_notes([phrase("“{path}” has the checks and intervals too.", path=each) for each in companions])

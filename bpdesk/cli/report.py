"""`bpdesk report`"""

import argparse
from pathlib import Path

from bpdesk.cli.opening import open_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="a .docx, .pdf or .html file")
    parser.add_argument("--language", type=str.lower, choices=("en", "zh"), default="en")


def run(arguments: argparse.Namespace) -> None:
    from bpdesk.report.writing import write_report

    write_report(open_project(arguments.project, arguments.output), arguments.output, arguments.language)

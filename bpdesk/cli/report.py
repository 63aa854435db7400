"""`bpdesk report`"""

import argparse
from dataclasses import replace
from pathlib import Path

from bpdesk.cli.opening import open_project
from bpdesk.project.file import save_project
from bpdesk.project.report_options import SECTION_NAMES, USUAL_SECTIONS, sections_named

_TEXTS = ("title", "author", "comment")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="a .docx, .pdf or .html file")
    parser.add_argument("--language", type=str.lower, choices=("en", "zh"), default="en")
    parser.add_argument(
        "--style",
        type=str.lower,
        choices=list(USUAL_SECTIONS),
        default="full",
        help="everything (the default), one page with no jargon, or a chapter for a thesis",
    )
    parser.add_argument("--sections", metavar="A,B", help=f"only these, of: {', '.join(SECTION_NAMES)}")
    parser.add_argument("--without", metavar="A,B", default="", help="leave these sections out")
    for name in _TEXTS:
        parser.add_argument(f"--{name}", metavar="TEXT", help="in place of the one saved in the project")
    parser.add_argument("--save", action="store_true", help="keep the title, author and comment in the project")


def run(arguments: argparse.Namespace) -> None:
    from bpdesk.report.writing import write_report

    usual = USUAL_SECTIONS[arguments.style]
    sections = usual if arguments.sections is None else sections_named(arguments.sections)
    sections -= sections_named(arguments.without)
    project = open_project(arguments.project, arguments.output)
    texts = {name: text for name in _TEXTS if (text := getattr(arguments, name)) is not None}
    project = replace(project, report=replace(project.report, **texts))
    write_report(project, arguments.output, arguments.language, style=arguments.style, sections=sections)
    if arguments.save:
        save_project(project, arguments.project)

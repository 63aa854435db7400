"""`bpdesk decide`"""

import argparse
from pathlib import Path

from bpdesk.cli.decision_options import add_decision_arguments, with_declared_decision
from bpdesk.cli.opening import check_project_output, open_project
from bpdesk.cli.output import print_json, print_table
from bpdesk.core.messages import tr
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.decisions import classes_to_decide
from bpdesk.project.file import save_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    add_decision_arguments(parser)
    parser.add_argument("--reset", action="store_true", help="forget the project's rule first")
    parser.add_argument("-o", "--output", type=Path, metavar="PROJECT", help="save it, under this or another name")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(arguments: argparse.Namespace) -> None:
    check_project_output(arguments.output, arguments.project)
    before = open_project(arguments.project)
    classes_to_decide(before, trained=True)
    project = with_declared_decision(before, arguments, trained=True, reset=arguments.reset)
    if arguments.output:
        save_project(project, arguments.output)
    decided = project.trained_run
    task = task_of(decided.settings)
    if arguments.json:
        print_json({"metrics": task.metrics(decided), "verdict": decided.verdict.summary(), **task.facts(decided)})
        return
    print_table(task.scores(decided))
    print("", *decided.verdict.lines(), sep="\n")
    if project is not before and not arguments.output:
        print(tr("The project is unchanged. To keep this rule, add -o and the project's name."))

"""`bpdesk compare`"""

import argparse
from dataclasses import replace
from pathlib import Path

from bpdesk.cli.opening import open_project
from bpdesk.cli.output import print_json, print_notes, print_table
from bpdesk.cli.train import drive
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.model.studies.methods import MethodComparison
from bpdesk.project.file import save_project
from bpdesk.results.method_study import account, details_table, held_back_table, scores_table, study_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--methods", metavar="KEY,KEY", help="only these, such as bp,ga,pso,svm,forest")
    parser.add_argument("--repeats", type=int, metavar="N", help="cross-validate N times (default: 1 to 3, by size)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--save", action="store_true", help="keep the study in the project, for the window and report")


def run(arguments: argparse.Namespace) -> None:
    project = open_project(arguments.project)
    methods = None if arguments.methods is None else arguments.methods.lower().replace(",", " ").split()
    comparison = drive(MethodComparison(project.table, project.roles, project.settings, methods, arguments.repeats))
    study = comparison.result()
    if study is None:
        raise KeyboardInterrupt
    print_notes(study.notes)
    if arguments.json:
        print_json(study_json(study))
    else:
        for target in range(len(study.targets)):
            print(study.summary(target), end="\n\n")
            print_table(scores_table(study, target))
            if tested := held_back_table(study, target):
                print("", tr("On the test rows"), sep="\n")
                print_table(tested)
            print()
        print_table(details_table(study))
        print("", *account(study), sep="\n")
    if arguments.save and not comparison.finished:
        raise BpdeskError("study_stopped", "The study was stopped before its end, so it is not saved.")
    if arguments.save:
        save_project(replace(project, comparison=study), arguments.project)

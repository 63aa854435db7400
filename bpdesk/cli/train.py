"""`bpdesk train`"""

from __future__ import annotations

import argparse
import math
import signal
import sys
from dataclasses import replace
from pathlib import Path

from bpdesk.cli.output import check_output, print_json, print_notes, print_table
from bpdesk.cli.reading_options import add_reading_arguments, reading_options
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, format_number, tr
from bpdesk.core.settings import about
from bpdesk.data.reading import read_table
from bpdesk.data.roles import ROLE_NAMES
from bpdesk.locations import PROJECT_SUFFIX
from bpdesk.model.progress import Training
from bpdesk.model.run import Run
from bpdesk.model.summaries import metrics, recipes, scores_table
from bpdesk.model.training import start_training
from bpdesk.model.validation.check import Check, can_check
from bpdesk.model.validation.tables import verdict_table
from bpdesk.project.project import Project
from bpdesk.project.samples import open_sample
from bpdesk.project.starting import new_project, retargeted
from bpdesk.project.tasks import with_settings

_SHORTCUTS = ("task", "algorithm", "hidden", "seed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", nargs="?", type=Path, metavar="DATA", help="a table, or a project to train again")
    parser.add_argument("--sample", metavar="NAME", help="a worked example, in place of DATA")
    parser.add_argument("--target", action="append", default=[], metavar="COL", help="a column to predict; repeatable")
    parser.add_argument(
        "--ignore", action="append", default=[], metavar="COL", help="a column to leave out; repeatable"
    )
    parser.add_argument("--input", action="append", default=[], metavar="COL", help="make a column an input")
    parser.add_argument(
        "--group", action="append", default=[], metavar="COL", help="keep rows that agree in it together"
    )
    for key in _SHORTCUTS:
        parser.add_argument(f"--{key}", help=str(about(key).help))
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="any setting; repeatable")
    parser.add_argument("-o", "--output", type=Path, metavar="PROJECT", help="save the table, settings and model")
    parser.add_argument("--check", action="store_true", help="cross-validate a hand-set network, for a verdict")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.output, None if _is_project(arguments.data) else arguments.data)
    changes = _changes(arguments)
    project = _open(arguments)
    roles = project.roles
    for role in ("input", "group"):
        roles = roles.assign(role, *(project.table[name].name for name in getattr(arguments, role)))
    chosen = [*arguments.target, *arguments.input]
    project = with_settings(replace(project, roles=roles), project.settings.requested(**changes), chosen)
    print_notes(_assumptions(project, changes))
    training = start_training(project.table, project.roles, project.settings)
    drive(training)
    finished = training.result()
    if arguments.check and can_check(finished):
        check = Check(finished)
        drive(check)
        finished = check.result()
    print_notes((*finished.notes, *recipes(finished)))
    if arguments.output:
        from bpdesk.project.file import save_project

        save_project(project.with_run(finished), arguments.output)
    if arguments.json:
        print_json(_summary(finished))
        return
    print(
        finished.outcome.explanation,
        tr("It took {seconds} s.", seconds=format_number(finished.outcome.seconds, 2)),
        "\n",
    )
    print_table(scores_table(finished))
    if finished.verdict.targets and finished.source is finished:
        print()
        print_table(verdict_table(finished.verdict))
    print("", *finished.verdict.lines(), *finished.outcome.choices, sep="\n")


def drive(training: Training | Check) -> None:
    """Run to the end, with a progress bar on a terminal. Ctrl+C stops it and keeps the best so far."""
    from tqdm import tqdm

    interrupts: list[int] = []
    previous = signal.signal(signal.SIGINT, lambda number, _frame: interrupts.append(number))
    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    try:
        with tqdm(total=1.0, bar_format=layout, file=sys.stderr, disable=None, leave=False, delay=0.3) as bar:
            for _ in training.advance():
                bar.update(training.progress - bar.n)
                if interrupts:
                    interrupts.clear()
                    signal.signal(signal.SIGINT, previous)
                    training.stop()
    finally:
        signal.signal(signal.SIGINT, previous)


def _is_project(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == PROJECT_SUFFIX


def _changes(arguments: argparse.Namespace) -> dict[str, str]:
    changes = {}
    for assignment in arguments.set:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise BpdeskError("bad_assignment", "--set takes KEY=VALUE, not “{text}”.", text=assignment)
        changes[key.strip().lower().replace("-", "_")] = value
    return changes | {key: getattr(arguments, key) for key in _SHORTCUTS if getattr(arguments, key) is not None}


def _open(arguments: argparse.Namespace) -> Project:
    if (arguments.data is None) == (arguments.sample is None):
        raise BpdeskError("no_source", "Give a table or a project to train, or else --sample NAME.")
    if arguments.sample is not None:
        return retargeted(open_sample(arguments.sample), arguments.target, arguments.ignore)
    if _is_project(arguments.data):
        from bpdesk.project.file import load_project

        return retargeted(load_project(arguments.data), arguments.target, arguments.ignore)
    options = reading_options(arguments)
    table = read_table(arguments.data, options)
    print_notes(table.notes)
    return new_project(table, arguments.data, options, arguments.target, arguments.ignore)


def _assumptions(project: Project, changes: dict[str, str]) -> list[object]:
    settings = project.settings
    lines: list[object] = [project.about] if project.about else []
    lines += [
        tr("{label}: {value}", label=name, value=project.roles.named(role))
        for role, name in ROLE_NAMES.items()
        if project.roles.named(role)
    ]
    lines += [
        tr("{label}: {value}", label=about(key).label, value=getattr(settings, key)) for key in ("task", "algorithm")
    ]
    if idle := [key for key in changes if not settings.uses(key)]:
        lines.append(Message("idle_settings", "These have no effect with the other settings: {keys}.", keys=idle))
    return lines


def _summary(finished: Run) -> dict[str, object]:
    outcome = finished.outcome
    return {
        "task": finished.settings.task,
        "algorithm": finished.settings.algorithm,
        "inputs": finished.source.roles.inputs,
        "targets": finished.source.roles.targets,
        "epochs": outcome.epochs,
        "best_epoch": outcome.best_epoch,
        "stop_reason": outcome.stop_reason,
        "explanation": str(outcome.explanation),
        "sse": outcome.sse if math.isfinite(outcome.sse) else None,
        "seconds": outcome.seconds,
        "metrics": metrics(finished),
        "verdict": finished.verdict.summary(),
        "choices": [str(choice) for choice in outcome.choices],
        "notes": [str(note) for note in (*finished.table.notes, *finished.notes)],
    }

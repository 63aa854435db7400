"""`bpdesk train`"""

import argparse
import math
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from bpdesk.cli.addition_options import add_addition_arguments, additions_of, hinting_at_options
from bpdesk.cli.bounds_option import add_bounds_argument, with_declared_bounds
from bpdesk.cli.decision_options import add_decision_arguments, with_declared_decision
from bpdesk.cli.direction_options import add_direction_arguments, directions_in_words, with_directions
from bpdesk.cli.opening import check_project_output, refuse_project
from bpdesk.cli.output import print_json, print_notes, print_table
from bpdesk.cli.reading_options import add_reading_arguments, reading_options, refuse_reading_options
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, format_number, list_in_full, tr
from bpdesk.core.settings import about
from bpdesk.data.atomic import check_writable
from bpdesk.data.formulas.columns import split_definition
from bpdesk.data.proposals import left_out
from bpdesk.data.reading import read_table
from bpdesk.data.roles import ROLE_NAMES
from bpdesk.data.table import Table, fold_name
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.lifecycle import Computation
from bpdesk.model.validation.check import Check, can_check
from bpdesk.project.additions import Assembly, check_test_files, with_addition
from bpdesk.project.file import fingerprint, is_project, load_project, save_project
from bpdesk.project.overwriting import check_nothing_lost
from bpdesk.project.project import Project
from bpdesk.project.samples import open_sample
from bpdesk.project.starting import retargeted, with_settings
from bpdesk.results.roles import inputs_of
from bpdesk.results.verdict import verdict_table

_Work = TypeVar("_Work", bound=Computation)
_SHORTCUTS = ("task", "algorithm", "hidden", "seed")
_SAID_BY_TRAINING = ("unread_cells", "constant_target")
_COLUMN_OPTIONS = {
    "target": "a column to predict; repeatable",
    "ignore": "a column to leave out; repeatable",
    "input": "make a column an input",
    "group": "keep rows that agree in it together",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", nargs="?", type=Path, metavar="DATA", help="a table, or a project to train again")
    parser.add_argument("--sample", metavar="NAME", help="a worked example, in place of DATA")
    for option, text in _COLUMN_OPTIONS.items():
        parser.add_argument(f"--{option}", action="append", default=[], metavar="COL", help=text)
    parser.add_argument(
        "--formula", action="append", default=[], metavar='"NAME = EXPRESSION"', help="add a column; repeatable"
    )
    add_bounds_argument(parser)
    add_direction_arguments(parser)
    add_decision_arguments(parser)
    for key in _SHORTCUTS:
        parser.add_argument(f"--{key}", help=str(about(key).help))
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="any setting; repeatable")
    parser.add_argument("-o", "--output", type=Path, metavar="PROJECT", help="save the table, settings and model")
    parser.add_argument("--check", action="store_true", help="cross-validate a manual network, for a verdict")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--force", action="store_true", help="replace a project even if it alone holds some results")
    add_addition_arguments(parser)
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_project_output(arguments.output, arguments.data)
    changes = _changes(arguments)
    project = _with_formulas(arguments)
    _check_one_role_each(project.table, arguments)
    roles = project.roles
    for role in ("input", "group"):
        roles = roles.assign(role, *(project.table[name].name for name in getattr(arguments, role)))
    chosen = [*arguments.target, *arguments.input, *arguments.ignore]
    project = with_settings(replace(project, roles=roles), project.settings.requested(**changes), chosen)
    project = with_directions(with_declared_bounds(project, arguments.bounds), arguments)
    project = with_declared_decision(project, arguments)
    check_test_files(project)
    last_seen = _check_replaceable(arguments, project)
    print_notes([*_assumptions(project, changes), *directions_in_words(project)])
    warnings = _warnings(project)
    print_notes(warnings)
    task = task_of(project.settings)
    finished = drive(task.start(project.table, project.roles, project.settings)).result()
    if arguments.check and can_check(finished):
        finished = drive(Check(finished)).result()
    print_notes((*finished.notes, *task.proposals(finished)))
    if arguments.output:
        if fingerprint(arguments.output) != last_seen:  # The window may have saved results there meanwhile.
            _check_replaceable(arguments, project)
        save_project(project.with_run(finished), arguments.output)
    if arguments.json:
        print_json(_summary(finished, warnings))
        return
    seconds = format_number(finished.outcome.seconds, 2)
    print(finished.outcome.explanation, tr("It took {seconds} s.", seconds=seconds), "\n")
    print_table(task.scores(finished))
    if finished.cross_validated is not None:
        print()
        print_table(verdict_table(finished.verdict))
    print("", *finished.verdict.lines(), *finished.outcome.choices, sep="\n")
    if can_check(finished):
        print(tr("To check this network and get a verdict, add --check."))


def drive(training: _Work) -> _Work:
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
    return training


def _check_replaceable(arguments: argparse.Namespace, project: Project) -> str | None:
    """The output's fingerprint, once it is sure that there is room for the project and that it erases no results."""
    if arguments.output is None:
        return None
    check_writable(arguments.output, sum(column.values.nbytes for column in project.table.columns))
    seen = fingerprint(arguments.output)
    if seen and not arguments.force:
        check_nothing_lost(arguments.output, project)
    return seen


def _check_one_role_each(table: Table, arguments: argparse.Namespace) -> None:
    options: dict[str, str] = {}
    for option in _COLUMN_OPTIONS:
        for name in getattr(arguments, option):
            if (earlier := options.setdefault(table[name].name, option)) != option:
                raise BpdeskError(
                    "two_roles",
                    "“{name}” is given both --{first} and --{second}. Keep one.",
                    name=name,
                    first=earlier,
                    second=option,
                )


def _changes(arguments: argparse.Namespace) -> dict[str, str]:
    changes = {}
    for assignment in arguments.set:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise BpdeskError("bad_assignment", "--set takes KEY=VALUE, not “{text}”.", text=assignment)
        changes[key.strip().lower().replace("-", "_")] = value
    return changes | {key: getattr(arguments, key) for key in _SHORTCUTS if getattr(arguments, key) is not None}


def _with_formulas(arguments: argparse.Namespace) -> Project:
    """The file's own columns get their roles first, so that a formula is never proposed as the target."""
    defined = [split_definition(definition)[0] for definition in arguments.formula]
    if not defined:
        return _open(arguments)
    folded = set(map(fold_name, defined))
    of_file = {key: [n for n in getattr(arguments, key) if fold_name(n) not in folded] for key in _COLUMN_OPTIONS}
    project = _open(argparse.Namespace(**vars(arguments) | of_file))
    before = project.table
    for definition in arguments.formula:
        project = project.with_formula(definition)
    # One that uses a target is then refused with the reason, unless it is given another role.
    added = [name for name in project.table.names if name not in before.names]
    return retargeted(replace(project, roles=project.roles.assign("input", *added)), arguments.target, arguments.ignore)


def _open(arguments: argparse.Namespace) -> Project:
    if (arguments.data is None) == (arguments.sample is None):
        raise BpdeskError("no_source", "Give a table or a project to train, or else --sample NAME.")
    additions = additions_of(arguments)
    for addition in additions:
        refuse_project(Path(addition.path))
    if arguments.data is None or is_project(arguments.data):
        if not additions:
            refuse_reading_options(arguments)
        project = open_sample(arguments.sample) if arguments.data is None else load_project(arguments.data)
        for addition in additions:
            with hinting_at_options():
                added = with_addition(project, addition)
            project = _noting(added.project, [*added.notes, *added.mismatches])
        return retargeted(project, arguments.target, arguments.ignore)
    options = reading_options(arguments)
    first = Assembly.of_file(read_table(arguments.data, options), arguments.data, options)
    with hinting_at_options():
        assembly = first.with_all(additions)
    print_notes(assembly.table.notes)
    # A column that the user has given another role must not be proposed as the target.
    spoken_for = [*arguments.ignore, *arguments.input, *arguments.group]
    return _noting(assembly.start(arguments.target, spoken_for), [*assembly.notes, *assembly.mismatches])


def _noting(project: Project, notes: list[Message]) -> Project:
    """Print the notes, and keep them with the table's own for `--json`."""
    print_notes(notes)
    return replace(project, table=replace(project.table, notes=(*project.table.notes, *notes))) if notes else project


def _assumptions(project: Project, changes: dict[str, str]) -> list[object]:
    settings = project.settings
    lines: list[object] = [project.about] if project.about else []
    facts = [(name, list_in_full(project.roles.named(role))) for role, name in ROLE_NAMES.items()]
    facts += [(about(key).label, getattr(settings, key)) for key in ("task", "algorithm")]
    lines += [tr("{label}: {value}", label=label, value=value) for label, value in facts if value]
    if idle := [key for key in changes if not settings.uses(key)]:
        lines.append(Message("idle_settings", "These have no effect with the other settings: {keys}.", keys=idle))
    return lines


def _warnings(project: Project) -> list[Message]:
    warnings = task_of(project.settings).warnings(project.table, project.roles)
    warnings += left_out(project.table, project.roles).values()
    return [warning for warning in warnings if warning.code not in _SAID_BY_TRAINING]


def _summary(finished: Run, warnings: list[Message]) -> dict[str, object]:
    outcome = finished.outcome
    task = task_of(finished.settings)
    # The columns that the model really takes, unless those are not the user's.
    roles = finished.roles if task.model_note else finished.model_roles
    return {
        "task": finished.settings.task,
        "algorithm": finished.settings.algorithm,
        "inputs": inputs_of(finished) if task.model_note else roles.inputs,
        "targets": roles.targets,
        "epochs": outcome.epochs,
        "best_epoch": outcome.best_epoch,
        "stop_reason": outcome.stop_reason,
        "explanation": str(outcome.explanation),
        "sse": outcome.sse if math.isfinite(outcome.sse) else None,
        "seconds": outcome.seconds,
        "metrics": task.metrics(finished),
        "verdict": finished.verdict.summary(),
        **task.facts(finished),
        "choices": [str(choice) for choice in outcome.choices],
        "notes": [str(note) for note in (*finished.table.notes, *warnings, *finished.notes)],
    }

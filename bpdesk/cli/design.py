"""`bpdesk design`"""

import argparse
from pathlib import Path

from bpdesk.analysis.constraints import Aim, Goal
from bpdesk.analysis.plans.factors import Factor
from bpdesk.analysis.plans.plan import PLAN_NAMES, make_plan
from bpdesk.cli.add_results import add_results
from bpdesk.cli.opening import open_project
from bpdesk.cli.output import check_output, deliver, print_notes
from bpdesk.core.errors import BpdeskError
from bpdesk.locations import PROJECT_SUFFIX
from bpdesk.project.campaign import awaits_results, planned_project, review_rounds, run_log, run_sheet
from bpdesk.project.file import save_project
from bpdesk.project.project import Project

_PLANNING = ("factor", "require", "result", "maximize", "minimize", "plan", "runs", "repeats", "seed")
_KINDS = {name.lower(): name for name in PLAN_NAMES}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", nargs="?", type=Path, metavar="PROJECT", help="list its runs, round by round")
    new = parser.add_argument_group("a new plan")
    for option, value, text in (
        ("--factor", "NAME=VALUES", "what can be set: LOW:HIGH, LOW:HIGH:STEP or A,B,C"),
        ("--require", "RULE", "a rule that every run keeps, such as 'a + b + c = 100'"),
        ("--result", "NAME", "what will be measured"),
        ("--maximize", "NAME", "a result, with its aim"),
        ("--minimize", "NAME", "a result, with its aim"),
    ):
        new.add_argument(option, action="append", metavar=value, help=text)
    new.add_argument("--plan", type=lambda text: _KINDS.get(text.lower(), text), choices=list(PLAN_NAMES))
    new.add_argument("--runs", type=int, metavar="N", help="in all (default: proposed)")
    new.add_argument("--repeats", type=int, metavar="N", help="how many of them repeat another (default: a few)")
    new.add_argument("--seed", type=int, metavar="N", help="another plan, in another order")
    parser.add_argument("--add-results", type=Path, metavar="FILE", help="add a filled-in sheet to the project")
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="the numbered run sheet: .xlsx, .csv or .pdf")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="a .csv, .xlsx or .bpdesk file (default: print CSV)"
    )


def run(arguments: argparse.Namespace) -> None:
    planning = any(getattr(arguments, option) is not None for option in _PLANNING)
    if planning == bool(arguments.project) or (planning and arguments.add_results):
        raise BpdeskError("bad_option.design", "Give either the factors of a new plan, or a project.")
    for path in (arguments.output, arguments.sheet):
        check_output(path, arguments.project, arguments.add_results)
    if planning:
        _plan(arguments)
    else:
        _follow(arguments)


def _plan(arguments: argparse.Namespace) -> None:
    goals = {name: Goal(name) for name in arguments.result or ()}
    aims: tuple[Aim, ...] = ("maximize", "minimize")
    goals |= {name: Goal(name, aim) for aim in aims for name in getattr(arguments, aim) or ()}
    plan = make_plan(
        [Factor.parse(text) for text in arguments.factor or ()],
        list(goals.values()),
        arguments.require or (),
        arguments.plan or "space-filling",
        arguments.runs,
        arguments.repeats,
        arguments.seed or 0,
    )
    output = arguments.output
    if output and output.suffix.lower() == PROJECT_SUFFIX:
        if output.exists():
            raise BpdeskError(
                "project_exists", "“{path}” exists, and may hold results. Give another name.", path=output
            )
        save_project(planned_project(plan, output.stem), output)
    elif output or not arguments.sheet:
        deliver(plan.table, output)
    if arguments.sheet:
        _write_sheet(planned_project(plan, (output or arguments.sheet).stem), arguments.sheet)
    print_notes(plan.table.notes)


def _follow(arguments: argparse.Namespace) -> None:
    project = open_project(arguments.project, arguments.output)
    if arguments.add_results:
        project = add_results(project, arguments.project, arguments.add_results)
    if arguments.sheet:
        _write_sheet(project, arguments.sheet)
    if arguments.output or not (arguments.add_results or arguments.sheet):
        if not project.batches:
            raise BpdeskError("no_rounds", "The project has no plan, and no results of proposed experiments.")
        if project.run and not awaits_results(project):
            print_notes(review_rounds(project).lines())
        deliver(run_log(project), arguments.output)


def _write_sheet(project: Project, path: Path) -> None:
    if path.suffix.lower() == ".pdf":
        from bpdesk.charts.headless import start_qt
        from bpdesk.report.run_sheet import write_sheet

        start_qt()
        write_sheet(project, run_sheet(project), path)
    else:
        deliver(run_sheet(project), path)

"""`bpdesk optimize`"""

import argparse
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.measured import describe_best, level_means, level_table
from bpdesk.analysis.recipes.optimize import find_front, find_recipes
from bpdesk.analysis.recipes.problem import OptimizationProblem, proposed_rules
from bpdesk.analysis.recipes.results import Recipes
from bpdesk.analysis.recipes.robustness import robustness
from bpdesk.cli.add_results import add_results
from bpdesk.cli.constraint_options import add_constraint_arguments, constraints_of, has_constraints
from bpdesk.cli.opening import open_project
from bpdesk.cli.output import deliver, print_notes, print_table
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.project.experiments import check_replaceable
from bpdesk.project.file import save_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    add_constraint_arguments(parser)
    instead = parser.add_argument_group("instead of recipes").add_mutually_exclusive_group()
    instead.add_argument("--front", action="store_true", help="the trade-off between two goals")
    instead.add_argument("--next", type=int, metavar="N", help="N experiments that should improve on the goals")
    instead.add_argument("--learn", type=int, metavar="N", help="N experiments where the model is least sure")
    instead.add_argument("--levels", action="store_true", help="the measured mean at each level of each input")
    instead.add_argument("--add-results", type=Path, metavar="FILE", help="add filled-in experiments to the project")
    parser.add_argument(
        "--save", action="store_true", help="keep the goals, constraints and what was found in the project"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a .csv or .xlsx file (default: print CSV)")


def run(arguments: argparse.Namespace) -> None:
    project = open_project(arguments.project, arguments.output)
    if arguments.add_results:
        if arguments.output or has_constraints(arguments):
            raise BpdeskError("bad_option", "--add-results only adds rows to the project, and takes no other option.")
        add_results(project, arguments.project, arguments.add_results)
        return
    if (name := arguments.goals) is not None:
        sets = project.sets
        sets = sets.copied(name) if arguments.save and not sets.has(name) else sets.switched(name)
        project = replace(project, **sets._asdict())
    context = AnalysisContext(project.run_for("optimize"), project.constraints)
    constraints = constraints_of(arguments, project.constraints, context)
    project = replace(project, constraints=constraints)
    if arguments.levels:
        table = level_table(context, level_means(context))
    elif arguments.next is not None or arguments.learn is not None:
        if arguments.save:
            check_replaceable(project)
        count = arguments.learn if arguments.next is None else arguments.next
        table = next_experiments(context, constraints, count, "learn" if arguments.next is None else "improve")
        project = replace(project, experiments=table)
        print_notes([context.run.verdict.headline, *table.notes])
    else:
        recipes = _front(context, constraints) if arguments.front else find_recipes(context, constraints)
        table = recipes.table()
        project = replace(project, recipes=recipes)
        _print_remarks(context, recipes)
    deliver(table, arguments.output)
    if arguments.save:
        save_project(project, arguments.project)


def _front(context: AnalysisContext, constraints: Constraints) -> Recipes:
    if front := find_front(context, constraints):
        return front.recipes
    raise BpdeskError("no_front", "A trade-off needs two goals that compete, and limits that can be met.")


def _print_remarks(context: AnalysisContext, recipes: Recipes) -> None:
    best = describe_best(context, recipes.best_row)
    if caution := recipes.caution():
        print_notes([recipes.verdict, caution, best])
        with redirect_stdout(sys.stderr):
            print_table(level_table(context, level_means(context)))
        print_notes([tr("To get the next experiments, add --next 5."), *recipes.notes])
        return
    print_notes(
        [recipes.verdict, tr("Goals and constraints: {constraints}.", constraints=recipes.constraints.describe())]
    )
    print_notes([*recipes.notes, best])
    if recipes.constraints.tolerances:
        _print_robustness(context, recipes)
    for rule in proposed_rules(context, recipes.constraints):
        print_notes(
            [tr("This sum is almost constant in the data, so consider making it a constraint: {rule}", rule=rule)]
        )


def _print_robustness(context: AnalysisContext, recipes: Recipes) -> None:
    result = robustness(OptimizationProblem(context, recipes.constraints), recipes.prediction.raw[0])
    if summary := result.summary():
        print_notes([tr("Batch-to-batch variation of the first recipe:"), summary])
        with redirect_stdout(sys.stderr):
            print_table(result.spread_table())
            print_table(result.cost_table())

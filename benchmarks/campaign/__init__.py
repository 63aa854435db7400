"""A whole campaign of 30 runs on simulated problems, beside a one-shot plan and a Gaussian-process search."""

import argparse
import sys
import time
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks import best_time, duration, print_table
from benchmarks.campaign.peers import gaussian_process, quadratic
from benchmarks.campaign.problems import LABORATORIES, NOISE, Laboratory
from bpdesk.analysis.constraints import Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.plans.factors import Factor
from bpdesk.analysis.plans.plan import Plan, make_plan
from bpdesk.analysis.plans.rounds import LIKELY, UNLIKELY
from bpdesk.analysis.recipes.experiments import chance_of_gain, next_experiments
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.data.table import Column
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.campaign import planned_project, run_sheet
from bpdesk.project.experiments import with_results

RUNS, ROUNDS = 30, 3


def first_plan(lab: Laboratory, seed: int) -> Plan:
    return make_plan(lab.factors, [Goal("y", "maximize")], lab.rules, seed=seed)


def sizes_of(lab: Laboratory) -> list[int]:
    """The plan as it is proposed, and the other runs shared among the rounds."""
    first = first_plan(lab, 0).table.rows
    return [first, *map(len, np.array_split(range(RUNS - first), ROUNDS))]


def campaign(lab: Laboratory, seed: int, outlooks: list[tuple[float, bool]] | None = None) -> np.ndarray:
    """The first recipe, with every default. `outlooks` gets each round's stated chance, and whether it truly paid."""
    random = np.random.default_rng(seed)
    project = planned_project(first_plan(lab, seed))
    project = replace(project, settings=project.settings.changed(workers=1))
    for size in [*sizes_of(lab)[1:], 0]:
        sheet = run_sheet(project)
        measured = Column("y", "number", lab.measure(lab.settings(sheet), random))
        project, _ = with_results(project, sheet.with_column(measured))
        project = project.with_run(start_training(project.table, project.roles, project.settings).finish().result())
        context = AnalysisContext(project.trained_run, project.constraints)
        if size:
            proposed = next_experiments(context, project.constraints, size)
            project = replace(project, experiments=proposed)
            if outlooks is not None:
                gain = lab.truth(lab.settings(proposed)).max() - lab.truth(lab.settings(project.table)).max()
                outlooks.append((chance_of_gain(context, project.constraints, size), gain > NOISE * lab.span))
    return lab.settings(find_recipes(context, replace(project.constraints, count=1)).table())[0]


def contest(seeds: range, outlooks: list[tuple[float, bool]] | None) -> bool:
    lines = []
    for lab in LABORATORIES:
        sizes = sizes_of(lab)
        ours = np.median([lab.regret(campaign(lab, seed, outlooks)) for seed in seeds])
        one_shot = np.median([lab.regret(quadratic(lab, RUNS, np.random.default_rng(seed))) for seed in seeds])
        peer = np.median([lab.regret(gaussian_process(lab, sizes, np.random.default_rng(seed))) for seed in seeds])
        regrets = (f"{regret:.1%}" for regret in (ours, one_shot, peer))
        lines.append(
            [lab.name, " + ".join(map(str, sizes)), *regrets, round(ours / one_shot, 2), round(ours / peer, 2)]
        )
        print(*lines[-1], sep="  ", file=sys.stderr)
    regrets_of = ["bpdesk", "One-shot quadratic", "Gaussian process"]
    print_table(["Problem", "Runs", *regrets_of, "Over quadratic (goal 0.5)", "Over process (goal 1.1)"], lines)
    return all(line[-2] <= 0.5 and line[-1] <= 1.1 for line in lines)


def calibration(outlooks: list[tuple[float, bool]]) -> None:
    stated, paid = np.transpose(outlooks)
    bands = np.digitize(stated, (UNLIKELY, LIKELY))
    lines = [
        [words, int(own.sum()), f"{stated[own].mean():.0%}", f"{paid[own].mean():.0%}"]
        for band, words in enumerate(("is probably not worthwhile", "may be worthwhile", "is probably worthwhile"))
        if (own := bands == band).any()
    ]
    print_table(["Another round", "Rounds", "Mean chance computed", "Truly paid"], lines)


def plan_times() -> None:
    many = [Factor(f"x{number}", 0, 30) for number in range(20)]
    plans = {lab.name: partial(first_plan, lab, 0) for lab in LABORATORIES}
    plans["20 parts of a mixture, 100 runs"] = partial(
        make_plan, many, rules=[" + ".join(factor.name for factor in many) + " = 100"], runs=100
    )
    plans["5 factors on a curved equality"] = partial(make_plan, many[:5], rules=["x0 * x1 = 10 * x2"])
    times = [[name, duration(best_time(make, 3, time.process_time)[0]), "1 s"] for name, make in plans.items()]
    print_table(["Plan", "CPU time", "Goal"], times)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks campaign", description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="0 only times the plans")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--outlook", action="store_true", help="also test the chance that another round pays")
    arguments = parser.parse_args(argv)
    plan_times()
    if not arguments.seeds:
        return 0
    outlooks: list[tuple[float, bool]] | None = [] if arguments.outlook else None
    met = contest(range(arguments.first_seed, arguments.first_seed + arguments.seeds), outlooks)
    if outlooks:
        calibration(outlooks)
    return 0 if met else 1

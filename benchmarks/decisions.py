"""Decisions against a known truth: `python -m benchmarks decisions [--draws N] [--events N] [--set KEY=VALUE]`.

The gain of a rule is how far its expected cost is below that of the best constant answer. Each is divided by the gain
of the ideal rule, which knows the true probabilities. All costs are expected values on fresh simulated rows.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from itertools import product

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from benchmarks import print_table
from bpdesk.core.settings import Settings
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.validation.deciding import with_rule

RATIOS = (1, 3, 10, 30, 100)
COSTS = (1, 2, 5, 10, 20)
CATCH = 0.9
_INPUTS, _FRESH_ROWS = 5, 40_000
# The log odds of an event, but for a constant. Some inputs are noise.
TRUTHS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "linear": lambda x: 2 * x[:, 0] - 1.5 * x[:, 1] + x[:, 2],
    "curved": lambda x: 2 * x[:, 0] + 1.2 * x[:, 1] ** 2 - x[:, 2],
    "interacting": lambda x: 1.5 * x[:, 0] + 1.5 * x[:, 1] * x[:, 2] + 2 * np.tanh(2 * x[:, 3]),
}


def simulated_run(
    truth: str, ratio: int, events: int, seed: int, settings: Settings
) -> tuple[Run, np.ndarray, np.ndarray]:
    """A run on about so many events and `ratio` times as many other rows; fresh rows; and their true probabilities."""
    random = np.random.default_rng((seed, ratio, list(TRUTHS).index(truth)))
    fresh, x = (random.normal(size=(rows, _INPUTS)) for rows in (_FRESH_ROWS, events * (ratio + 1)))
    odds = TRUTHS[truth](fresh)
    constant = brentq(lambda each: expit(odds + each).mean() - 1 / (ratio + 1), -50, 50)
    happened = np.zeros(len(x), bool)
    while happened.sum() < events:
        happened = random.random(len(x)) < expit(TRUTHS[truth](x) + constant)
    inputs = [Column(f"x{index}", "number", values) for index, values in enumerate(x.T)]
    table = Table((*inputs, Column("class", "category", happened * 1.0, ("calm", "event"))))
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "class")
    return start_training(table, roles, settings).finish().result(), fresh, expit(odds + constant)


def gains(called: np.ndarray, chances: np.ndarray, cost: float) -> tuple[float, float]:
    """The gain of calling these rows events, and the ideal rule's, as shares of the best constant answer's cost."""
    miss, alarm = cost * chances, 1 - chances
    constant = min(miss.mean(), alarm.mean())
    return 1 - np.where(called, alarm, miss).mean() / constant, 1 - np.minimum(miss, alarm).mean() / constant


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks decisions", description=__doc__)
    parser.add_argument("--draws", type=int, default=2)
    parser.add_argument("--events", type=int, nargs="+", default=[60, 200])
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_args(argv)
    settings = Settings(task="classification").requested(**dict(each.split("=") for each in options.set))
    found = np.empty((len(options.events), len(RATIOS), len(TRUTHS), options.draws, len(COSTS), 2))
    catches = []
    for place in product(*map(range, found.shape[:4])):
        events, ratio, truth = options.events[place[0]], RATIOS[place[1]], list(TRUTHS)[place[2]]
        run, fresh, chances = simulated_run(truth, ratio, events, place[3], settings)
        outputs = run.model.predict_raw(fresh)
        for index, cost in enumerate(COSTS):
            model = with_rule(run, DecisionRule({"event": cost})).model
            found[place][index] = gains(model.classes(outputs) == 1, chances, cost)
        catching = with_rule(run, DecisionRule(event="event", catch=CATCH))
        stated = catching.verdict.targets[0].scores[0].caught if catching.verdict.targets else np.nan
        catches.append((stated, np.average(catching.model.classes(outputs) == 1, weights=chances)))
    shares = found[..., 0] / found[..., 1]
    lines = [
        (events, f"1:{ratio}", *(f"{share:.0%}" for share in shares[i, j].mean(axis=(0, 1))))
        for (i, events), (j, ratio) in product(enumerate(options.events), enumerate(RATIOS))
    ]
    print_table(("Events", "Ratio", *(f"Cost {cost}" for cost in COSTS)), lines)
    print(f"Share of the ideal gain, mean of {shares.size} cases: {shares.mean():.1%}")
    print(f"Total gain over the ideal's total: {found[..., 0].sum() / found[..., 1].sum():.1%}")
    print("By truth:", ", ".join(f"{name} {shares[:, :, i].mean():.1%}" for i, name in enumerate(TRUTHS)))
    stated, true = np.mean(catches, axis=0)
    print(f"Asked to catch {CATCH:.0%}: {stated:.1%} stated, {true:.1%} of new events")
    return 0

"""A network does not depend on which others share its stack."""

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Architecture
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.trainers import TRAINERS
from bpdesk.engine.trainers.evidence import Evidence
from bpdesk.engine.trainers.muon import Muon

RULES = {"muon": Muon(50, batch=64), "noisy muon": Muon(50, noise=0.3), "evidence": Evidence(12, per_input=True)}
CASES = {
    "plain": {},
    "genetic start": {"init": "ga", "generations": 3, "population": 6, "weight_decay": 1e-3},
    "swarm start": {"init": "pso", "generations": 3, "population": 6, "loss": "huber"},
    # Some of a stack reach the epoch limit and some stop before it, and then all are continued.
    "early stops": {"patience": 2, "goal": 0.1},
    "steepness": {"adapt_steepness": True, "max_epochs": 45, "patience": 25, "learning_rate": 0.3},
}
# The rest agree bit for bit. Evidence pads its rows to the longest job's; online's single rows take other BLAS kernels.
ROUNDING = {"evidence": 1e-9, "online": 1e-12}
METHODS = [*((name, case) for name in TRAINERS for case in CASES), *((name, "plain") for name in RULES)]


@pytest.mark.parametrize("count", [21, 64, 400])
@pytest.mark.parametrize(("name", "case"), METHODS)
def test_a_network_trains_in_any_stack_as_it_does_alone(name, case, count, make_rows):
    rule = RULES.get(name)
    hidden = (40, 40) if isinstance(rule, Muon) else (6,)
    architecture = Architecture((2, *hidden, 1), (*["tanh"] * len(hidden), "linear"))
    if rule:
        settings = Settings(max_epochs=rule.epochs)
    else:
        settings = Settings().changed(**{"algorithm": name, "max_epochs": 6} | CASES[case])
    if name == "online":
        count = min(count, 70)  # It steps row by row, which is slow.

    lengths = [count, count, count - 1, count, count + 1, count + 40, count, count]
    jobs = [Job(make_rows(rows, n, noise=0.1), make_rows(9 + n, 20 + n), (n, 0)) for n, rows in enumerate(lengths)]
    weighted = Rows(jobs[3].training.inputs, jobs[3].training.targets, np.linspace(0.5, 2, count))
    jobs[3] = Job(weighted, jobs[3].validation, (3, 0))
    jobs[6] = Job(jobs[0].training, stream=(6, 0))

    def trained(*numbers):
        """By job: the weights and the two curves, at the first stop and after each of two continuations."""
        fit = Fit(architecture, settings, [jobs[number] for number in numbers], rule)
        found = {number: [] for number in numbers}
        for _ in range(1 if rule else 3):
            fit.run()
            for place, number in enumerate(numbers):
                history = fit.history(place)
                found[number].append((fit.stack().weights[place], np.append(history.training, history.validation)))
            fit.extend()
        return found

    alone = {number: trained(number)[number] for number in range(len(jobs))}
    for stacked in (trained(*range(len(jobs))), trained(7, 2, 0), trained(4, 1)):
        for number, stops in stacked.items():
            for (weights, curves), (own_weights, own_curves) in zip(stops, alone[number], strict=True):
                np.testing.assert_allclose(weights, own_weights, rtol=0, atol=ROUNDING.get(name, 0))
                np.testing.assert_allclose(curves, own_curves, rtol=1e-5)


@pytest.mark.parametrize("name", RULES)
def test_folds_that_differ_by_a_row_share_a_stack(name):
    assert RULES[name].stack_key(41) == RULES[name].stack_key(42)

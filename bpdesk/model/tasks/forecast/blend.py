"""Auto for one step of a forecast: linear autoregression, and small networks that learn what it leaves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.core.settings import Settings
from bpdesk.data.encoding import Encoding
from bpdesk.data.variables import name_order
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.trainers.evidence import Evidence
from bpdesk.engine.trainers.muon import Muon
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.transforms import fit_transform
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.lag_table import LagTable
from bpdesk.model.tasks.forecast.linear import MOST_ROWS, linear_part, recency
from bpdesk.model.training.lifecycle import Snapshot
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.training.several_fits import SeveralFits
from bpdesk.model.validation.conclusion import plain_run

_MEMBERS = {"quick": 2, "standard": 4, "thorough": 10}
_MOST_EVIDENCE_WORK = 2e7
_STRETCHES_PER_MEMBER = 3
_EVIDENCE_NEURONS = 4
# Moving a share by 1 from its usual value must save this many rows' worth of squared error.
_PULL = 15


@dataclass(frozen=True, eq=False)
class _Family:
    """For each target, some networks of one kind. `usual_share` is what it gets until the data says otherwise."""

    fit: Fit
    usual_share: float
    description: Message


class BlendTraining(SeveralFits):
    """Each network is kept from some stretches of the history. How well it does on those sets its kind's share."""

    def __init__(self, table: LagTable) -> None:
        self.problem = problem = table.problem
        self._linear = linear_part(table, penalised=True)
        raw = problem.raw[-MOST_ROWS:]
        left = problem.answers[-len(raw) :] - self._linear.predict(raw)
        layout, features = table.layout, self._linear.encoding.features
        # The series are taken by name, so that the file's column order has no effect.
        self._order = name_order(problem.targets)
        columns = dict.fromkeys(c for output in self._order for c in layout.columns_of(layout.specs[output]))
        self._encoding = Encoding(tuple(features[column] for column in columns))
        self._inputs = self._encoding.apply(raw)
        self._transforms = [fit_transform(left, [output], "zscore") for output in range(left.shape[1])]
        self._left = [transform.apply(left) for transform in self._transforms]
        rows, width = self._inputs.shape
        self._counts = recency(layout, rows)
        self._members = members = min(_MEMBERS[problem.settings.effort], rows)
        self._held_by = np.arange(rows) * min(rows, _STRETCHES_PER_MEMBER * members) // rows % members
        steps = int(np.interp(np.log(rows), np.log([300, 2000, MOST_ROWS]), [100, 300, 1000]))
        noisy = Muon(steps, noise=0.3 * min(1, (300 / rows) ** 0.5))
        size = 16 if rows < 1000 else 32
        self._families = [self._family(noisy, size, "relu", 0.4, phrase("networks trained with input noise"))]
        if rows * (_EVIDENCE_NEURONS * (width + 2)) ** 2 <= _MOST_EVIDENCE_WORK:
            sharp, name = Evidence(30, per_input=True), phrase("networks with Bayesian decay per input")
            self._families.append(self._family(sharp, _EVIDENCE_NEURONS, "squareplus", 0.1, name))
        self._shares = np.tile([family.usual_share for family in self._families], (len(self._left), 1))
        self.fits = [family.fit for family in self._families]

    def _family(self, rule: Muon | Evidence, size: int, activation: str, share: float, name: Message) -> _Family:
        architecture = Architecture((self._inputs.shape[1], size, 1), (activation, "linear"))
        seed, jobs = self.problem.settings.seed, []
        for (rank, output), member in product(enumerate(self._order), range(self._members)):
            held, left = self._held_by == member, self._left[output]
            start = rule.start(architecture, np.random.default_rng((seed, rank, member, size)))
            training, watched = (Rows(self._inputs[own], left[own], self._counts[own]) for own in (~held, held))
            jobs.append(Job(training, watched, (rank, member), start))
        fit = Fit(architecture, Settings(algorithm="auto", seed=seed, max_epochs=rule.epochs), jobs, rule)
        return _Family(fit, share, name)

    def _work(self) -> Iterator[None]:
        yield from super()._work()
        self._shares = np.array([self._fit_shares(output) for output in range(len(self._left))])

    def _fit_shares(self, output: int) -> np.ndarray:
        """The shares that best explain the held-out rows, each pulled towards its usual one."""
        rows = np.arange(len(self._inputs))
        held_out = np.column_stack(
            [self._stack(family, output).predict(self._inputs)[self._held_by, rows, 0] for family in self._families]
        )
        usual = np.array([family.usual_share for family in self._families])
        options = np.array([o for o in product(np.linspace(0, 1.2, 13), repeat=len(usual)) if 0 < sum(o) < 1.25])
        roots = self._counts**0.5
        held_out, left = held_out * roots[:, None], self._left[output][:, 0] * roots
        errors = left @ left - 2 * options @ (held_out.T @ left) + np.vecdot(options @ (held_out.T @ held_out), options)
        return options[np.argmin(errors + _PULL * ((options - usual) ** 2).sum(axis=1))]

    def _stack(self, family: _Family, output: int) -> Stack:
        return family.fit.stack().select(self._order.index(output) * self._members + np.arange(self._members))

    def snapshot(self) -> Snapshot:
        status = Message("blend", "Learning what linear autoregression leaves")
        return Snapshot.of(self.problem, self.model(), self._families[0].fit.history(), self.progress, status)

    def model(self) -> Model:
        parts = [
            Part(self._encoding, self._stack(family, output), transform, (share,), family.description)
            for output, transform in enumerate(self._transforms)
            for family, share in zip(self._families, self._shares[output].tolist(), strict=True)
            if share
        ]
        return self.problem.model_of((*parts, self._linear))

    def outcome(self) -> Outcome:
        fit, model = self._families[0].fit, self.model()
        epochs = int(fit.epochs[0])
        answers = self.problem.answers
        spreads = answers.std(axis=0)
        errors = (model.predict_raw(self.problem.raw) - answers) / np.where(spreads, spreads, 1)
        if self.stopped:
            reason, text = (
                "cancelled",
                Message("cancelled", "Stopped by you. The forecast can be used, or trained further."),
            )
        else:
            reason = "converged"
            text = Message(
                reason,
                "Auto fitted linear autoregression, and networks for what it leaves. Networks kept: {count}.",
                count=self._members * (len(model.parts) - 1),
            )
        return Outcome(epochs, epochs, reason, float((errors**2).sum()), self.seconds, text)

    def result(self) -> Run:
        return plain_run(self.problem, self.model(), self.outcome(), self._families[0].fit.history())

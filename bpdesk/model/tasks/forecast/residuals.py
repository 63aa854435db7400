"""Auto for one step of a forecast: linear autoregression, and small networks that learn what it leaves."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.encoding import Encoding
from bpdesk.data.variables import name_order
from bpdesk.engine.history import History
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.trainers.evidence import Evidence
from bpdesk.engine.trainers.muon import Muon
from bpdesk.model.auto.candidates import MemberRule
from bpdesk.model.auto.members import member_fit
from bpdesk.model.auto.stacking import stacking_weights
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.transforms import fit_transform
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.lag_table import LagTable
from bpdesk.model.tasks.forecast.linear import MOST_ROWS, recency
from bpdesk.model.training.lifecycle import FitTraining
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.model.validation.run_builder import plain_run

_MEMBERS = {"quick": 2, "standard": 4, "thorough": 10}
_STRETCHES_PER_MEMBER = 3
_MOST_EVIDENCE_WORK = 2e7
_EVIDENCE_NEURONS = 4
_EVIDENCE_STEPS = 22
_LEAST_ROWS_A_WEIGHT = 2
_ROWS_FOR_WIDER_NETWORKS = 1000


@dataclass(frozen=True)
class _Family:
    """A kind of network for the residuals. `prior` is its share until held-out rows say otherwise."""

    rule: MemberRule
    neurons: int
    activation: str
    prior: float
    description: Message


def _families(rows: int, width: int) -> list[_Family]:
    steps = int(np.interp(np.log(rows), np.log([300, 2000, MOST_ROWS]), [70, 200, 700]))
    noisy = Muon(steps, noise=0.3 * min(1, (300 / rows) ** 0.5))
    neurons = 16 if rows < _ROWS_FOR_WIDER_NETWORKS else 32
    families = [
        _Family(noisy, neurons, "relu", 0.4, Message("candidate.noisy_residuals", "networks trained with input noise"))
    ]
    weights = _EVIDENCE_NEURONS * (width + 2)
    if _LEAST_ROWS_A_WEIGHT * weights <= rows <= _MOST_EVIDENCE_WORK / weights**2:
        sharp = Evidence(_EVIDENCE_STEPS, per_input=True)
        description = Message("candidate.sharp_residuals", "networks with Bayesian regularisation per input")
        families.append(_Family(sharp, _EVIDENCE_NEURONS, "squareplus", 0.1, description))
    return families


class ResidualTraining(FitTraining):
    """Each network is kept from some stretches of the history. Its errors there set its family's share.

    There is a fit for each family, which holds the same number of networks for each target.
    """

    def __init__(self, table: LagTable, linear: Part) -> None:
        problem = table.problem
        super().__init__(problem)
        layout = table.layout
        self._linear = linear
        raw = problem.raw[-MOST_ROWS:]
        residuals = problem.answers[-MOST_ROWS:] - self._linear.predict(raw)
        # The series are taken by name, so that the file's column order has no effect.
        self._order = name_order(problem.targets)
        columns = dict.fromkeys(c for output in self._order for c in layout.columns_of(layout.specs[output]))
        self._encoding = Encoding(tuple(self._linear.encoding.features[column] for column in columns))
        self._inputs = self._encoding.apply(raw)
        self._transforms = [fit_transform(residuals, [output], "zscore") for output in range(len(self._order))]
        self._residuals = [transform.apply(residuals) for transform in self._transforms]
        rows, width = self._inputs.shape
        self._row_weights = recency(layout, rows)
        self._members = min(_MEMBERS[problem.settings.effort], rows)
        stretches = min(rows, _STRETCHES_PER_MEMBER * self._members)
        self._held_by = np.arange(rows) * stretches // rows % self._members
        self._families = _families(rows, width)
        self._priors = np.array([family.prior for family in self._families])
        self._shares = [self._priors] * len(self._order)
        self.fits = []
        for index, family in enumerate(self._families):
            architecture = Architecture((width, family.neurons, 1), (family.activation, "linear"))
            self.fits.append(member_fit(architecture, family.rule, self._jobs(index), problem.settings.seed))

    def _jobs(self, family: int) -> list[Job]:
        jobs = []
        for (rank, output), member in product(enumerate(self._order), range(self._members)):
            rows = Rows(self._inputs, self._residuals[output], self._row_weights)
            held = self._held_by == member
            jobs.append(Job(rows.select(~held), rows.select(held), (family, rank, member)))
        return jobs

    def _work(self) -> Iterator[None]:
        yield from super()._work()
        self._fit_shares()

    def stop(self) -> None:
        super().stop()
        self._fit_shares()

    def _fit_shares(self) -> None:
        """Stack autoregression alone with autoregression plus each family."""
        rows = np.arange(len(self._inputs))
        prior = np.append(1 - self._priors.sum(), self._priors)
        for output, residuals in enumerate(self._residuals):
            held_out = [stack.predict(self._inputs)[self._held_by, rows, 0] for stack in self._stacks(output)]
            errors = (np.array([np.zeros(len(rows)), *held_out]) - residuals[:, 0]) * self._row_weights**0.5
            self._shares[output] = stacking_weights(errors, len(rows), prior)[1:]

    def _stacks(self, output: int) -> list[Stack]:
        """One target's networks, by family."""
        networks = self._order.index(output) * self._members + np.arange(self._members)
        return [fit.stack().select(networks) for fit in self.fits]

    def history(self) -> History:
        return self.fits[0].history()

    def snapshot(self) -> Snapshot:
        status = Message("blend", "Fitting the residuals of the linear autoregression")
        return Snapshot.of(self.problem, self.model(), self.history(), self.progress, status)

    def model(self) -> Model:
        parts = [
            Part(self._encoding, stack, transform, (float(share),), family.description)
            for output, transform in enumerate(self._transforms)
            for family, stack, share in zip(self._families, self._stacks(output), self._shares[output], strict=True)
            if share
        ]
        return self.problem.model_of((*parts, self._linear))

    def outcome(self) -> Outcome:
        model = self.model()
        answers = self.problem.answers
        spreads = answers.std(axis=0)
        errors = (model.predict_raw(self.problem.raw) - answers) / np.where(spreads, spreads, 1)
        if self.stopped:
            text = Message("cancelled.forecast", "Stopped by you. The forecast can be used, or trained further.")
        elif len(model.parts) == 1:
            text = Message(
                "converged.linear_forecast", "Auto fitted a linear autoregression. Networks added nothing to it."
            )
        else:
            text = Message(
                "converged.forecast",
                "Auto fitted a linear autoregression, and kept {count} [network|networks] to correct its residuals.",
                count=self._members * (len(model.parts) - 1),
            )
        epochs = int(self.fits[0].epochs[0])
        return Outcome(epochs, epochs, text.code, float((errors**2).sum()), self.seconds, text)

    def result(self) -> Run:
        return plain_run(self.problem, self.model(), self.outcome(), self.history())

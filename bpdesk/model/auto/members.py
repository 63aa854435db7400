"""Training members: the networks that Auto shapes and trains by rules of its own."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data.encoding import Encoding
from bpdesk.data.splits import subsample
from bpdesk.engine.fit import Fit
from bpdesk.engine.history import History
from bpdesk.engine.maxout import unpaired
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.radial import ACTIVATIONS as RADIAL_ACTIVATIONS
from bpdesk.engine.radial import Radial, fit_radial
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.threads import computing
from bpdesk.engine.trainers.evidence import Evidence
from bpdesk.engine.trainers.muon import Muon
from bpdesk.model.auto.candidates import Candidate, MemberRule
from bpdesk.model.auto.features import fit_features
from bpdesk.model.predictor.part import Part, stack_of
from bpdesk.model.predictor.transforms import TargetTransform
from bpdesk.model.priors import network_signs, signs_of
from bpdesk.model.problem import Problem
from bpdesk.model.training.quadratic import as_squares, with_products
from bpdesk.model.training.ridge import fit_linear
from bpdesk.model.training.signed_ridge import fit_signed_linear
from bpdesk.model.validation.baselines import MOST_LINEAR_ROWS
from bpdesk.model.validation.folds import Fold

_MOST_EVIDENCE_ROWS = 3000
_MOST_CURVE_ROWS = 256
_BLOCK_ROWS = 4096
# Networks share a work item until it holds about this many seconds of work. It sets the speed, never the result.
_ITEM_COST = 0.3
# Folds differ by a few ramps. Padded to a multiple of this, most have one shape and can be trained in one stack.
_RAMP_PADDING = 8
_START_STREAM = 1


def member_fit(architecture: Architecture, rule: MemberRule, jobs: Sequence[Job], seed: int) -> Fit:
    """The one way to fit members, for every task. Validation rows draw a curve, and decide nothing."""
    started = [
        replace(job, start=rule.start(architecture, np.random.default_rng((seed, *job.stream, _START_STREAM))))
        for job in jobs
    ]
    return Fit(architecture, Settings(algorithm="auto", seed=seed, max_epochs=rule.epochs), started, rule)


@dataclass(frozen=True, eq=False)
class Member:
    """One trained network, and its outputs for the rows that its fold held."""

    part: Part
    held_outputs: np.ndarray
    history: History | None


@dataclass(frozen=True, eq=False)
class _Preprocessing:
    """The features and target scaling of one fold. Zeros pad the features up to the architecture's inputs.

    `signs` are those required of the network, by (input, output).
    """

    encoding: Encoding
    projection: np.ndarray | None
    transform: TargetTransform
    width: int
    architecture: Architecture
    signs: np.ndarray

    @property
    def axes(self) -> np.ndarray:
        """For each of the network's inputs, a number that those made from one number, or for one level, share."""
        if self.projection is not None:
            return np.arange(self.width)
        numbers: dict[tuple[int, int | None], int] = {}
        return np.array([numbers.setdefault((f.source, f.level), len(numbers)) for f in self.encoding.features])

    def rows(self, problem: Problem, rows: np.ndarray, dtype: type) -> Generator[None, None, Rows]:
        inputs: np.ndarray = np.zeros((len(rows), self.architecture.sizes[0]), dtype)
        for start in range(0, len(rows), _BLOCK_ROWS):
            block = self.encoding.apply(problem.raw, rows[start : start + _BLOCK_ROWS])
            with computing():
                block = block if self.projection is None else block @ self.projection
            inputs[start : start + _BLOCK_ROWS, : self.width] = block
            if start:
                yield
        targets = self.transform.apply(problem.answers[rows])
        return Rows(inputs, np.zeros_like(targets) if np.isnan(targets).all() else targets)

    def part(self, candidate: Candidate, network: Stack) -> Part:
        """The projection goes into the first layer's weights, and the padding is dropped."""
        network = unpaired(network)
        first, *later = (layer[0] for layer in network.layers())
        with computing():
            fan_in = first[: self.width] if self.projection is None else self.projection @ first[: self.width]
        stack = stack_of([np.vstack([fan_in, first[-1]]), *later], network.architecture.activations, network.steepness)
        return Part(self.encoding, stack, self.transform, (1.0,) * len(candidate.outputs), candidate.describe())


class Members:
    """A work item: one network of a candidate for each of the numbered `folds`.

    A network's random numbers derive from the seed, `stream` and its own number, whichever others share the item.
    """

    def __init__(self, problem: Problem, candidate: Candidate, folds: dict[int, Fold], stream: tuple[int, ...]) -> None:
        self.problem = problem
        self.candidate = candidate
        self.folds = folds
        self._stream = stream
        self._live: tuple[_Preprocessing, Fit] | None = None
        self._members: dict[int, Member] = {}

    def divided(self) -> list[Members]:
        """The same networks, in items small enough to share out among the workers."""
        count = min(len(self.folds), 1 + int(self.cost / _ITEM_COST))
        return [
            Members(self.problem, self.candidate, {n: self.folds[n] for n in numbers.tolist()}, self._stream)
            for numbers in np.array_split(list(self.folds), count)
        ]

    @property
    def cost(self) -> float:
        features = self.candidate.features
        rows = len(self._training_rows(next(iter(self.folds.values()))))
        width = (features.selected or features.components or self.problem.width) * (1 + features.bins)
        encoding = 0.002 + 1e-8 * rows * width
        rule = self.candidate.rule
        training = rule.cost(self._architecture(width).weight_count, rows) if rule else 0
        return len(self.folds) * (encoding + training)

    @property
    def progress(self) -> float:
        running = self._live[1].progress * len(self._live[1].jobs) if self._live else 0.0
        return (len(self._members) + running) / len(self.folds)

    def live(self) -> Member | None:
        """The first network in training, as it is now."""
        if self._live is None:
            return None
        preprocessing, fit = self._live
        return Member(preprocessing.part(self.candidate, fit.live_stack().select([0])), np.empty(0), fit.history())

    def perform(self) -> Generator[None, None, list[Member]]:
        prepared: dict[Fold, tuple[_Preprocessing, Job]] = {}
        by_shape: dict[Architecture, list[int]] = {}
        for number, fold in self.folds.items():
            if fold not in prepared:
                prepared[fold] = yield from self._prepare(fold)
            by_shape.setdefault(prepared[fold][0].architecture, []).append(number)
        for numbers in by_shape.values():
            yield from self._train({number: prepared[self.folds[number]] for number in numbers})
        return [self._members[number] for number in self.folds]

    def _prepare(self, fold: Fold) -> Generator[None, None, tuple[_Preprocessing, Job]]:
        rows = self._training_rows(fold)
        preprocessing = self._preprocessing(rows)
        yield
        dtype = self.candidate.rule.dtype if self.candidate.rule else float
        training = yield from preprocessing.rows(self.problem, rows, dtype)
        curve_rows = subsample(fold.held, _MOST_CURVE_ROWS)
        validation = (yield from preprocessing.rows(self.problem, curve_rows, dtype)) if len(curve_rows) else None
        return preprocessing, Job(training, validation, signs=preprocessing.signs)

    def _train(self, prepared: dict[int, tuple[_Preprocessing, Job]]) -> Generator[None, None, None]:
        """Train networks of one shape together, and predict the rows that their folds hold."""
        jobs = [replace(job, stream=(*self._stream, number)) for number, (_, job) in prepared.items()]
        first, _ = next(iter(prepared.values()))
        rule = self.candidate.rule
        trained: list[tuple[Stack, History | None]] = []
        if isinstance(rule, Muon | Evidence):
            fit = member_fit(first.architecture, rule, jobs, self.problem.settings.seed)
            self._live = first, fit
            yield from fit.advance()
            trained = [(fit.stack().select([index]), fit.history(index)) for index in range(len(jobs))]
        else:
            for (preprocessing, _), job in zip(prepared.values(), jobs, strict=True):
                trained.append((yield from self._solve(preprocessing, job)))
        members = {}
        for (number, (preprocessing, _)), (stack, history) in zip(prepared.items(), trained, strict=True):
            part = preprocessing.part(self.candidate, stack)
            held = self.folds[number].held
            blocks = []
            for start in range(0, max(len(held), 1), _BLOCK_ROWS):
                blocks.append(part.predict(self.problem.raw[held[start : start + _BLOCK_ROWS]]))
                yield
            members[number] = Member(part, np.concatenate(blocks), history)
        self._members |= members
        self._live = None

    def _solve(self, preprocessing: _Preprocessing, job: Job) -> Generator[None, None, tuple[Stack, History | None]]:
        """A network whose output weights are solved for: a radial one, or a linear or quadratic fit."""
        inputs, targets, classifies = job.training.inputs, job.training.targets, self.problem.classifies
        last = preprocessing.architecture.activations[-1]
        if isinstance(rule := self.candidate.rule, Radial):
            known = ~np.isnan(targets[:, 0])
            random = np.random.default_rng((self.problem.settings.seed, *job.stream))
            layers, history = yield from fit_radial(rule, inputs[known], preprocessing.axes, targets[known, 0], random)
            return stack_of(layers, RADIAL_ACTIVATIONS), history
        if self.candidate.quadratic:
            layer = fit_linear(with_products(inputs), targets, classifies)
            return stack_of(as_squares(layer, inputs.shape[1]), ("square", last)), None
        layer = yield from fit_signed_linear(inputs, targets, classifies, preprocessing.signs)
        return stack_of([layer], (last,)), None

    def _training_rows(self, fold: Fold) -> np.ndarray:
        rule = self.candidate.rule
        if rule is None:
            return subsample(fold.training, MOST_LINEAR_ROWS)
        if isinstance(rule, Evidence):
            return subsample(fold.training, MOST_LINEAR_ROWS if self.problem.classifies else _MOST_EVIDENCE_ROWS)
        return fold.training

    def _preprocessing(self, rows: np.ndarray) -> _Preprocessing:
        candidate = self.candidate
        transform = self.problem.target_transform(rows, candidate.outputs, "zscore", candidate.power)
        targets = transform.apply(self.problem.answers[rows])
        encoding, projection = fit_features(candidate.features, self.problem, rows, targets)
        signs = network_signs(signs_of(self.problem), encoding, transform)
        if projection is not None:
            projection, signs = _beside_components(projection, signs)
        width = len(signs)
        padding = -width % _RAMP_PADDING if candidate.features.bins and isinstance(candidate.rule, Muon) else 0
        signs = np.vstack([signs, np.zeros((padding, signs.shape[1]), signs.dtype)])
        return _Preprocessing(encoding, projection, transform, width, self._architecture(width + padding), signs)

    def _architecture(self, width: int) -> Architecture:
        candidate = self.candidate
        last = "softmax" if self.problem.classifies else "linear"
        sizes = (width, *candidate.hidden, len(candidate.outputs))
        return Architecture(sizes, (*[candidate.activation] * len(candidate.hidden), last))


def _beside_components(projection: np.ndarray, signs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A component has no direction. So features with a required sign leave the components, and follow them unmixed."""
    signed = np.flatnonzero(signs.any(axis=1))
    components = projection.shape[1]
    free = np.zeros((components, signs.shape[1]), signs.dtype)
    if len(signed):
        projection = np.pad(projection, ((0, 0), (0, len(signed))))
        projection[signed] = 0
        projection[signed, components + np.arange(len(signed))] = 1
    return projection, np.vstack([free, signs[signed]])

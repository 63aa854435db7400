"""The chance that a batch meets every limit, given the model's errors and the tolerances of the inputs."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.belief import Belief
from bpdesk.analysis.recipes.objectives import Limit
from bpdesk.analysis.recipes.quantities import WeightedSum
from bpdesk.analysis.recipes.tolerances import Tolerances
from bpdesk.model.predictor.scales import in_units, on_scale, slopes
from bpdesk.model.uncertainty.correlation import error_correlation
from bpdesk.model.uncertainty.instability import Instability

BATCHES = 512
_UNRESOLVED = 0.5 / BATCHES  # A chance under this cannot be told from the batches.
_MOST_CELLS = 1 << 20
# A search prefers the places where the model errs in its favour: the winner's curse (Smith and Winkler 2006). It gains
# a little, in deviations, along each direction that it may take. `python -m benchmarks chances` checks the figure.
_CURSE, _MOST_DIRECTIONS = 0.13, 20
# Beside a Gaussian process, only the luck that both models share is left. That is noise in the data, whose parts along
# the directions add as squares, so this counts times the root of their number.
_SHARED_CURSE = 0.225
# On more rows the process is an approximation. It shows only the worst luck, so most of the curse remains.
_MOST_ROWS_FOR_PROCESS, _CURSE_LEFT = 2000, 0.75
# An interval includes the part of the model's error that a second opinion takes off, so it may count for this little.
_NARROWEST = 0.7


class Luck(NamedTuple):
    """Rows x outputs: how far predictions are expected to be out, on their scales, and the share of spread left."""

    shift: np.ndarray
    narrowing: np.ndarray


class Expectation(NamedTuple):
    """Of some recipes: the outputs' mean and deviation over their batches, and the log chance of meeting the limits."""

    mean: np.ndarray
    spread: np.ndarray
    log_chance: np.ndarray


class Simulator:
    """Simulates batches of recipes, always with the same evenly spread draws, so that a search sees no noise.

    `success` gives the probability that a batch has a result at all.
    `directions` is the number of ways in which a search was free to move while it kept to a limit.
    Everywhere `outputs` and `spread` are the model's for the `raw` rows as they are written.
    """

    def __init__(
        self,
        context: AnalysisContext,
        limits: Sequence[Limit],
        tolerances: Tolerances,
        success: Callable[[np.ndarray], np.ndarray],
        directions: int = 0,
    ) -> None:
        self.limits = self._searched = limits
        self.tolerances, self._success = tolerances, success
        self._context, self._targets, self._directions = context, context.model.targets, directions

    @property
    def slips(self) -> np.ndarray:
        """Batches x tolerances, from -1 to 1."""
        return 2 * self._draws[:, : len(self.tolerances)] - 1

    def of_limit(self, limit: Limit) -> Self:
        """The same batches, judged on one limit."""
        alone = copy(self)
        alone.limits = [limit]
        return alone

    def estimate(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> Expectation:
        """Quick enough for a search: the tolerances count as a further normal error of each output."""
        mean, deviation = outputs, np.zeros_like(spread)
        if self.tolerances:
            # A recipe that misses a limit as it is written has failed already.
            hopeful = np.all([np.ones(len(raw)), *(limit.miss(raw, outputs) == 0 for limit in self.limits)], axis=0)
            mean = outputs.copy()
            mean[hopeful], deviation[hopeful] = self.tolerances.moments(raw[hopeful])
        sober, sober_spread = self.without(self.luck(raw, outputs, spread), mean, spread, deviation)
        log_chance = np.zeros(len(raw))
        for rows in np.array_split(np.arange(len(raw)), 1 + BATCHES * outputs.size // _MOST_CELLS):
            log_chance[rows] = self._log_chance(raw[None, rows], sober[None, rows], sober_spread[None, rows])
        return Expectation(mean, np.hypot(spread, deviation), log_chance)

    def simulate(
        self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray, slips: np.ndarray | None = None
    ) -> Expectation:
        """From every batch, for a few recipes."""
        if not self.tolerances:
            return self.estimate(raw, outputs, spread)
        made, batches, own_spread = self.batches(raw, outputs, spread, slips)
        log_chance = self._log_chance(made, *self.without(self.luck(raw, outputs, spread), batches, own_spread))
        return Expectation(batches.mean(axis=0), np.hypot(spread, batches.std(axis=0)), log_chance)

    def batches(
        self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray, slips: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The same three for each batch, along a new first axis. Other `slips` may stand in for the usual ones."""
        made = self.tolerances.made(raw, self.slips if slips is None else slips)
        batches = self.tolerances.outputs(made)
        return made, batches, spread / slopes(outputs, self._targets) * slopes(batches, self._targets)

    def measured(self, outputs: np.ndarray, spread: np.ndarray, turn: int = 0) -> np.ndarray:
        """Batches x rows x outputs, each with a draw of the model's errors. Another `turn` pairs them differently."""
        errors = np.random.default_rng(turn).permutation(self._errors) if turn else self._errors
        scaled = errors[:, None] * (spread / slopes(outputs, self._targets))
        return in_units(on_scale(outputs, self._targets) + scaled, self._targets)

    def luck(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> Luck:
        """Of predictions that a search has chosen.

        A search gains on one blend of the errors, the one that eases the limits that press. Each error follows that
        blend as far as it is correlated with it.
        """
        if not (self._directions and self._searched and spread.any()):
            return Luck(np.zeros_like(outputs), np.ones_like(outputs))
        pulls, pressures = zip(*(limit.pull(raw, outputs, spread) for limit in self._searched), strict=True)
        blend = np.sum(pulls, axis=0)
        follows = blend @ self._correlation
        # Midway between two limits the pulls cancel, and there is nothing to gain.
        size = np.maximum(np.sqrt(np.abs(np.vecdot(blend, follows))), np.max(pressures, axis=0))
        eases = follows / size[:, None]
        on_scales = slopes(outputs, self._targets)
        own = self._instability.deviation(raw, outputs, spread) / on_scales
        luck, narrowing = _CURSE * min(self._directions, _MOST_DIRECTIONS) * own, np.ones_like(outputs)
        if self._belief:
            # The fold models share many errors, such as a slope along an input that has no effect. A Gaussian process
            # errs elsewhere, so what it does not bear out is luck too: in full, unless it is the less sure of the two.
            means, deviations = self._belief.predict(raw)
            with np.errstate(divide="ignore", invalid="ignore"):
                doubt = np.where(np.isnan(means), 1, np.hypot(deviations, self._belief.scatter) * on_scales / spread)
            unconfirmed = np.fmax(np.sign(eases) * (on_scale(outputs, self._targets) - means), 0)
            unconfirmed /= np.maximum(doubt, 1) ** 2
            if Belief.suits(self._context):
                narrowing = np.clip(doubt, _NARROWEST, 1)
                luck = unconfirmed + _SHARED_CURSE * self._directions**0.5 * narrowing * own
            else:
                luck = np.maximum(_CURSE_LEFT * luck, unconfirmed)
        return Luck(eases * luck, narrowing)

    def without(
        self, luck: Luck, outputs: np.ndarray, spread: np.ndarray, added: np.ndarray | float = 0.0
    ) -> tuple[np.ndarray, np.ndarray]:
        """The outputs and their spread, less that `luck` and any recent shift, and then with any `added` scatter."""
        sober = in_units(on_scale(outputs, self._targets) - luck.shift - self._recent_shifts, self._targets)
        spread = np.hypot(luck.narrowing * spread, added)
        return sober, spread / slopes(outputs, self._targets) * slopes(sober, self._targets)

    def _log_chance(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> np.ndarray:
        """The arrays lead with the batches, or with an axis of 1.

        A limit on one output has an exact chance, which is smooth and holds far into the tails. The draws give only
        what the product of those lacks: the other limits, and how all of them depend on each other.
        """
        exact = {
            place: _log_mean(limit.quantity.log_chance((limit.low, limit.high), raw, outputs, spread))
            for place, limit in enumerate(self.limits)
            if isinstance(limit.quantity, WeightedSum) and len(limit.quantity.responses) == 1
        }
        product = sum(exact.values(), np.zeros(outputs.shape[1]))
        made = np.log(np.maximum(self._success(raw).mean(axis=0), 1e-300)) if self.limits else 0.0
        if len(exact) == len(self.limits) <= 1:
            return product + made
        results = self.measured(outputs, spread)
        met = np.array([limit.holds(limit.quantity.value(raw, results)) for limit in self.limits])
        together, apart = met.all(axis=0).mean(axis=0), met[list(exact)].mean(axis=1).prod(axis=0)
        joint = product + np.log((together + _UNRESOLVED) / (apart + _UNRESOLVED))
        return np.min([joint, *exact.values()], axis=0) + made

    @cached_property
    def _recent_shifts(self) -> np.ndarray:
        return np.array([target.shift for target in self._context.run.verdict.targets] or 0.0)

    @cached_property
    def _correlation(self) -> np.ndarray:
        return error_correlation(self._context.run)

    @cached_property
    def _belief(self) -> Belief | None:
        context = self._context
        targets = tuple(context.responses[index] for limit in self._searched for index in limit.quantity.responses)
        return Belief(context, targets, 1) if Belief.suits(context, _MOST_ROWS_FOR_PROCESS) else None

    @cached_property
    def _instability(self) -> Instability:
        """Judged a little way from the measured rows, as a new recipe is."""
        sample = self._context.sample
        others = np.random.default_rng(0).permutation(sample)
        return Instability(self._context.run, np.where(self._context.is_category, sample, (3 * sample + others) / 4))

    @cached_property
    def _draws(self) -> np.ndarray:
        """Batches x (tolerances, then outputs), from 0 to 1. Each column has the middle of each of its equal parts."""
        from scipy.stats.qmc import Sobol

        draws = Sobol(len(self.tolerances) + len(self._context.responses), rng=0).random(BATCHES)
        return (np.floor(draws * BATCHES) + 0.5) / BATCHES

    @cached_property
    def _errors(self) -> np.ndarray:
        """Batches x outputs: standard normal, and correlated as the held-out errors are."""
        from scipy.special import ndtri

        root = np.linalg.cholesky(self._correlation)
        return np.asarray(ndtri(self._draws[:, len(self.tolerances) :]) @ root.T)


def _log_mean(logs: np.ndarray) -> np.ndarray:
    """Along the first axis."""
    largest = logs.max(axis=0)
    return np.asarray(largest + np.log(np.exp(logs - largest).mean(axis=0)))

"""When a network stops, and which of its weights are kept."""

import math
from typing import NamedTuple

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.history import History, Log
from bpdesk.engine.network import Architecture
from bpdesk.engine.objective import adapts_steepness, loss_for
from bpdesk.engine.rows import Job

# A loss this many times the starting loss (or a mean error of 1, if that is more) does not come back.
_DIVERGED = 1e6
# An epoch's readings begin with the training loss, the score and the sum of squares. The states follow.
_ERRORS = 3


class Checkpoint(NamedTuple):
    """A network at one epoch. `score` is its validation loss, or its training loss without validation rows."""

    epoch: int
    weights: np.ndarray
    steepness: float
    score: float


class EarlyStopping:
    """Follows one network through its epochs: stops it, keeps its best weights and logs its history.

    It is the same for every algorithm. `states` names the algorithm's own numbers.
    """

    def __init__(
        self, architecture: Architecture, settings: Settings, job: Job, start: np.ndarray, states: tuple[str, ...]
    ) -> None:
        self.reason: str | None = None
        self.continued = False
        self.fitness: list[tuple[float, float]] = []  # The best and the mean loss of each generation of a search.
        self.limit = settings.max_epochs
        self._settings = settings
        self._states = ["gradient", *states]
        if adapts_steepness(settings):
            self._states.append("steepness")
        self._validated = job.validated
        self._stops_early = self._validated and settings.uses("patience")
        loss = loss_for(architecture, settings)
        scored = job.validation if job.validation and self._validated else job.training
        self._measure = loss.measure or settings.goal_measure
        self._divisor = loss.divisor(job.training.total, architecture.sizes[-1])
        self._score_divisor = loss.divisor(scored.total, architecture.sizes[-1])
        goal, values = settings.goal, job.training.total
        self._goal_squares = {"sse": goal, "mse": goal * values, "rms": goal * goal * values}[settings.goal_measure]
        self._ceiling = math.inf
        self._log = Log(_ERRORS + len(self._states))
        self._epoch = -1
        self._first_epoch = 0
        self.begin_at(start)

    def begin_at(self, weights: np.ndarray) -> None:
        self.last = self._best = Checkpoint(0, weights.copy(), self._settings.steepness, math.inf)

    @property
    def progress(self) -> float:
        return 1.0 if self.reason else (self.last.epoch - self._first_epoch) / self._settings.max_epochs

    @property
    def kept(self) -> Checkpoint:
        return self._best if self._stops_early or self.reason == "diverged" else self.last

    @property
    def error(self) -> float:
        """The score of the kept weights, in the measure of the history."""
        return float(self._in_measure(np.array(self.kept.score), self._score_divisor))

    def observe(self, readings: np.ndarray, weights: np.ndarray, steepness: float) -> None:
        """Take in the next (epochs, readings) and (epochs, weight_count), up to the epoch that ends the run."""
        first = self._epoch + 1
        losses, scores, squares = readings[: self.limit + 1 - first, :_ERRORS].T.tolist()
        if first == 0:
            self._ceiling = _DIVERGED * max(losses[0], self._divisor)
        ceiling, goal = self._ceiling, self._goal_squares
        best, best_score = -1, self._best.score
        patience = (self._settings.patience or 0) if self._stops_early else math.inf
        deadline = max(self._best.epoch, self._first_epoch) + patience - first
        count = 0
        for loss, score, square in zip(losses, scores, squares, strict=True):
            if not (loss < ceiling and score < math.inf):
                self.reason = "diverged"
                break
            if score < best_score:
                best, best_score = count, score
                deadline = count + patience
            count += 1
            if square < goal or count > deadline:
                self.reason = "goal" if square < goal else "validation"
                break
        if count:
            self._epoch += count
            self._log.add(readings[:count])
            self.last = Checkpoint(self._epoch, weights[count - 1].copy(), steepness, scores[count - 1])
        if best >= 0:
            self._best = Checkpoint(first + best, weights[best].copy(), steepness, best_score)
        if self.reason is None and self._epoch == self.limit:
            self.reason = "max_epochs"

    def extend(self) -> None:
        """Allow as many epochs again. A goal that has been met no longer stops the run."""
        if self.reason == "goal":
            self._goal_squares = 0.0
        if self.reason == "diverged":
            self.last = self._best._replace(epoch=self.last.epoch)
        self.reason = None
        self.continued = True
        self._first_epoch = self.last.epoch
        self.limit = self._first_epoch + self._settings.max_epochs

    def history(self) -> History:
        epochs, readings = self._log.read()
        best, mean = self._in_measure(np.reshape(self.fitness, (-1, 2)).T, self._divisor)
        return History(
            epochs=epochs.copy(),
            training=self._in_measure(readings[:, 0], self._divisor),
            validation=self._in_measure(readings[:, 1], self._score_divisor) if self._validated else np.empty(0),
            measure=self._measure,
            goal=self._settings.goal if self._measure == self._settings.goal_measure else 0.0,
            best_epoch=self.kept.epoch,
            state={
                name: np.where(np.isfinite(values), values, 0.0)
                for name, values in zip(self._states, readings[:, _ERRORS:].T, strict=True)
            },
            fitness_best=best,
            fitness_mean=mean,
        )

    def _in_measure(self, loss: np.ndarray, divisor: float) -> np.ndarray:
        error = loss / (1.0 if self._measure == "sse" else divisor)
        return np.sqrt(error) if self._measure == "rms" else error

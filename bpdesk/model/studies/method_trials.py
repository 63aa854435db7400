"""What rows and series have in common when methods are compared: a plan of folds, and the work on one fold."""

import time
from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.table import Column
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem
from bpdesk.model.studies.rivals import RIVALS, RivalModel, load_scikit_learn
from bpdesk.model.studies.starts import start_settings, train_start
from bpdesk.model.validation.folds import Fold

# Rough seconds for one fold of a small table, which the progress bar and the sharing of work go by.
_COSTS = {"auto": 3.0, "single": 4.0, "svm": 0.5, "forest": 1.0, "boosting": 1.5}
_USUAL_COST = 0.1


@dataclass(frozen=True, eq=False)
class Attempt:
    """One method on one fold. `scores` is targets x scores, and `shown` the predictions that a chart may show.

    `most_rows` is set if the method learnt from a subsample.
    """

    scores: np.ndarray = field(default_factory=lambda: np.empty(0))
    shown: np.ndarray = field(default_factory=lambda: np.empty(0))
    seconds: float = 0.0
    work: float = np.nan
    choice: str = ""
    history: History | None = None
    settings: Settings | None = None
    most_rows: int | None = None


@dataclass(frozen=True, eq=False)
class FoldOutcome:
    """The answers that go with each attempt's `shown`, at these rows or steps. A refused method has its reason."""

    places: np.ndarray
    actual: np.ndarray
    attempts: dict[str, Attempt | Message]


class MethodTrial(ABC):
    """A work item: every method on one fold. `held` are the table rows that it scores."""

    def __init__(self, keys: Sequence[str], held: np.ndarray) -> None:
        self.held = held
        self.progress = 0.0
        # The restarts spend what the searches did, so they come after them.
        self._keys = sorted(keys, key=lambda key: key == "restarts")
        self._searched: list[float] = []

    @property
    def cost(self) -> float:
        return sum(_COSTS.get(key, _USUAL_COST) for key in self._keys)

    @abstractmethod
    def _prepare(self) -> Generator[None, None, tuple[np.ndarray, np.ndarray]]:
        """Returns the outcome's `places` and `actual`."""

    @abstractmethod
    def _attempt(self, key: str) -> Generator[None, None, Attempt]: ...

    @abstractmethod
    def _inner_folds(self, problem: Problem) -> Sequence[Fold]:
        """Of the problem's training and validation rows, for tuning."""

    def perform(self) -> Generator[None, None, FoldOutcome | Message]:
        try:
            places, actual = yield from self._prepare()
        except BpdeskError as refusal:
            return refusal.message
        if RIVALS.keys() & self._keys:
            load_scikit_learn()  # Or its time would count against the first of its methods.
        attempts: dict[str, Attempt | Message] = {}
        for key in self._keys:
            try:
                attempts[key] = yield from _timed(self._attempt(key))
            except BpdeskError as refusal:
                attempts[key] = refusal.message
            self.progress += _COSTS.get(key, _USUAL_COST) / self.cost
        return FoldOutcome(places, actual, attempts)

    def _fit(self, key: str, problem: Problem) -> Generator[None, None, tuple[Model | RivalModel, Attempt]]:
        """One of scikit-learn's learners, or the problem's manual network from one of the starts."""
        if key in RIVALS:
            rival = RivalModel(key, problem)
            yield from rival.fit(self._inner_folds(problem))
            choice = "; ".join(
                ", ".join(f"{name}={round(value, 6)}" for name, value in own.items()) for own in rival.choices
            )
            return rival, Attempt(choice=choice, most_rows=len(rival.rows) if rival.subsampled else None)
        started = replace(problem, settings=start_settings(key, problem.settings))
        network = yield from train_start(key, started, self._searched)
        return network.model, Attempt(work=network.work, history=network.history, settings=network.settings)


def _timed(steps: Generator[None, None, Attempt]) -> Generator[None, None, Attempt]:
    """The pauses between steps do not count. Work that the attempt took over from another does."""
    seconds = 0.0
    while True:
        started = time.perf_counter()
        try:
            next(steps)
        except StopIteration as end:
            return replace(end.value, seconds=end.value.seconds + seconds + time.perf_counter() - started)
        seconds += time.perf_counter() - started
        yield


class FoldPlan(ABC):
    """How a table is divided for a comparison. `shown` are the trials whose predictions the charts show."""

    problem: Problem
    targets: tuple[str, ...]
    outputs: tuple[str, ...]
    ranked_by: str
    overlap: float
    about: list[Message]
    notes: Sequence[Message] = ()
    trials: Sequence[MethodTrial]
    shown: Sequence[MethodTrial]
    test: MethodTrial | None = None

    @abstractmethod
    def column(self, places: np.ndarray) -> Column:
        """These rows or steps, as a chart's axis shows them."""

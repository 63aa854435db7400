"""One network from different starts: plain, searched for, or the best of as many restarts as a search costs."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.core.settings.network import SEARCH_INITS
from bpdesk.engine.history import History
from bpdesk.model.problem import Problem
from bpdesk.model.training.manual import ManualTraining
from bpdesk.model.validation.trials import TrainedNetwork, epoch_passes

_MOST_RESTARTS = 100


def start_settings(key: str, settings: Settings) -> Settings:
    """The manual network of `settings`, trained once from the start that `key` names."""
    plain = "auto" if settings.init in SEARCH_INITS else settings.init
    return settings.changed(init=key if key in SEARCH_INITS else plain, restarts=1, restart_use="best")


def limited_to(problem: Problem, work: float) -> Problem:
    """With the epoch limit that this much work pays for."""
    return replace(problem, settings=problem.settings.changed(max_epochs=max(1, round(work / epoch_passes(problem)))))


def train_start(key: str, problem: Problem, searched: list[float]) -> Generator[None, None, TrainedNetwork]:
    """Train the searches first: each adds its work to `searched`, and the restarts then spend the mean of that."""
    if key == "restarts" and searched:
        return (yield from _best_of_restarts(problem, float(np.mean(searched))))
    network = yield from _train(problem, 0)
    if key in SEARCH_INITS:
        searched.append(network.work)
    return network


def _train(problem: Problem, start: int) -> Generator[None, None, TrainedNetwork]:
    training = ManualTraining(problem, start)
    yield from training.advance()
    return TrainedNetwork.of(training)


def _best_of_restarts(problem: Problem, budget: float) -> Generator[None, None, TrainedNetwork]:
    """None begins from plain BP's weights, or the two would often be one network."""
    passes = epoch_passes(problem)
    restarts: list[TrainedNetwork] = []
    for start in range(1, _MOST_RESTARTS + 1):
        allowed = min(budget, problem.settings.max_epochs * passes)
        restarts.append((yield from _train(limited_to(problem, allowed), start)))
        budget -= max(restarts[-1].work, passes)
        if budget < passes / 2:
            break
    return replace(
        min(restarts, key=lambda restart: _final_error(restart.history)),
        settings=problem.settings.changed(restarts=len(restarts)),
        seconds=sum(restart.seconds for restart in restarts),
        work=sum(restart.work for restart in restarts),
    )


def _final_error(history: History) -> float:
    """The error of the kept weights: on the validation rows, if there are any."""
    curve = history.validation if len(history.validation) else history.training
    return float(np.interp(history.best_epoch, history.epochs, curve)) if len(curve) else np.inf

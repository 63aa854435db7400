"""The work that is compared. bpdesk runs through `BPRegressor`, so its times include checking and scaling the table."""

from __future__ import annotations

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import bpdesk
from benchmarks import best_time, duration
from benchmarks.training import fann, peers
from benchmarks.training.defaults import defaults
from benchmarks.training.peers import Predict
from benchmarks.training.tables import Data, highway, simulated
from benchmarks.training.timing import Entrant, compare, race

# Rows of the table, and sentences to go under it.
Contest = Iterator[list[list[str]] | str]

GOAL = 0.00065
RECIPE = {
    "algorithm": "gd",
    "hidden": 8,
    "activation": "logsig",
    "learning_rate": 0.035,
    "rate_basis": "sum",
    "init": "uniform",
    "init_low": -0.1,
    "init_high": 0.4,
}
# With the peers' neurons and batch size, so that an epoch is the same work. The `defaults` contest sets neither.
ADAM = {"algorithm": "adam", "activation": "relu"}
PEER_RATE = 0.001
STACKED = 32


def ours(data: Data, seed: int, **settings: Any) -> Predict:
    return bpdesk.BPRegressor(seed=seed, validation=0, **settings).fit(*data).predict


def entrant(train: Callable[..., Predict], data: Data, score: str, **options: Any) -> Entrant:
    def run(seed: int) -> Callable[[], float]:
        predict = train(data, seed, **options)
        return lambda: getattr(data, score)(predict(data.inputs))

    return run


def repeated(single: Entrant) -> Entrant:
    """As many networks as bpdesk stacks, one after another. The error is the best one's, as bpdesk's is."""

    def run(seed: int) -> Callable[[], float]:
        errors = [single(seed * STACKED + number) for number in range(STACKED)]
        return lambda: min(error() for error in errors)

    return run


def recipe() -> Contest:
    on = partial(entrant, data=highway(), score="sse")
    entrants = {
        "bpdesk": on(ours, **RECIPE, max_epochs=60_000, goal=GOAL, goal_measure="sse", target_noise=0.03),
        "a plain NumPy loop": on(peers.plain_loop, epochs=60_000),
        "FANN, without target noise": on(fann.Fann, hidden=8, method=fann.BATCH, epochs=60_000, rate=0.035, goal=GOAL),
    }
    yield compare("Highway recipe, `gd`, 60,000 epochs", "SSE", entrants, range(5))


def goal() -> Contest:
    on = partial(entrant, data=highway(), score="sse")
    entrants = {
        "bpdesk": on(ours, algorithm="lm", hidden=8, goal=GOAL, goal_measure="sse"),
        "pyrenn": on(peers.pyrenn_lm, hidden=8, steps=1000, goal=GOAL),
        "torch-levenberg-marquardt": on(peers.torch_lm, hidden=8, steps=1000, goal=GOAL),
        "scikit-learn, L-BFGS": on(peers.scikit_learn, hidden=(8,), activation="tanh", solver="lbfgs", max_iter=5000),
        "FANN, Rprop, 60,000 epochs": on(fann.Fann, hidden=8, method=fann.RPROP, epochs=60_000, rate=0.7, goal=GOAL),
    }
    yield compare(f"Highway, `lm` to SSE {GOAL}", "SSE", entrants, range(20), GOAL)


def lm() -> Contest:
    for rows in (1000, 10_000):
        on = partial(entrant, data=simulated(rows, 8), score="rmse")
        entrants = {
            "bpdesk": on(ours, algorithm="lm", hidden=20, max_epochs=30),
            "torch-levenberg-marquardt": on(peers.torch_lm, hidden=20, steps=30, goal=0),
        }
        yield compare(f"`lm`, 8-20-1, {rows:,} rows, 30 steps", "RMSE", entrants, range(5))


def _adam_entrants(data: Data, hidden: tuple[int, ...], batch: int, epochs: int, **settings: Any) -> dict[str, Entrant]:
    on = partial(entrant, data=data.single(), score="rmse", hidden=hidden)
    return {
        "bpdesk": on(ours, **ADAM, batch_size=batch, max_epochs=epochs, **settings),
        "scikit-learn": on(peers.scikit_learn, learning_rate_init=PEER_RATE, batch_size=batch, max_iter=epochs),
        "PyTorch": on(peers.torch_adam, batch=batch, epochs=epochs, rate=PEER_RATE),
    }


def adam() -> Contest:
    for rows, sizes, batch, epochs in (
        (1024, (8, 16, 1), 32, 50),
        (100_000, (20, 64, 64, 1), 256, 3),
        (100_000, (50, 256, 256, 1), 512, 1),
    ):
        entrants = _adam_entrants(simulated(rows, sizes[0]), sizes[1:-1], batch, epochs)
        work = f"`adam`, {_shape(sizes)}, {rows:,} rows, batch {batch}, {epochs} epoch{'s' * (epochs > 1)}"
        yield compare(work, "RMSE", entrants, range(5))
    # Each weight is multiplied and added going forward, for its gradient and, above the first layer, going back.
    operations = 2 * rows * (3 * sum(a * b for a, b in pairwise(sizes)) - sizes[0] * sizes[1])
    square = np.ones((2048, 2048), np.float32)
    with threadpool_limits(1):
        peak = 2 * len(square) ** 3 / best_time(lambda: square @ square, 5, time.thread_time)[0]
    speed = operations / best_time(lambda: entrants["bpdesk"](0), 3, time.thread_time)[0]
    yield (
        f"The largest Adam fit runs at {speed / 1e9:.0f} GFLOP/s, preparation included: "
        f"{speed / peak:.0%} of the {peak / 1e9:.0f} that one large product reaches here."
    )


def stacks() -> Contest:
    entrants = _adam_entrants(simulated(1024, 8), (16,), 32, 50, restarts=STACKED)
    entrants = {"bpdesk": entrants["bpdesk"], "scikit-learn": repeated(entrants["scikit-learn"])}
    yield compare(f"{STACKED} networks, `adam`, 8-16-1, 1,024 rows, 50 epochs", "best RMSE", entrants, range(3))
    on = partial(entrant, data=highway(), score="sse")
    for algorithm, method, epochs in (("gd", fann.BATCH, 10_000), ("online", fann.INCREMENTAL, 2000)):
        entrants = {
            "bpdesk": on(ours, **RECIPE | {"algorithm": algorithm}, max_epochs=epochs, restarts=STACKED),
            "FANN": repeated(on(fann.Fann, hidden=8, method=method, epochs=epochs, rate=0.035, goal=0)),
        }
        yield compare(f"{STACKED} networks, `{algorithm}`, highway, {epochs:,} epochs", "best SSE", entrants, range(3))


def search() -> Contest:
    on = partial(entrant, ours, highway(), "sse")
    results = race({init: on(**RECIPE | {"init": init}, max_epochs=1) for init in ("ga", "pso")}, range(20))
    yield (
        f"A search of 30 members x 50 generations on the highway table takes {duration(results['ga'].seconds)} for "
        f"GA-BP and {duration(results['pso'].seconds)} for PSO-BP, with preparation and a first epoch."
    )


def prediction() -> Contest:
    for sizes in ((8, 16, 1), (20, 64, 64, 1)):
        data = simulated(1_000_000, sizes[0])
        few = Data(data.inputs[:2000], data.targets[:2000])
        trainers = {
            "bpdesk": partial(ours, few, 0, **ADAM, hidden=sizes[1:-1], max_epochs=20),
            "scikit-learn": partial(peers.scikit_learn, few, 0, sizes[1:-1], batch_size=32, max_iter=20),
        }
        entrants = {name: _predicting(train, data) for name, train in trainers.items()}
        yield compare(f"Predicting 1,000,000 rows, {_shape(sizes)}", "RMSE", entrants, range(5))
        tracemalloc.start()
        entrants["bpdesk"](0)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield f"Predicting with {_shape(sizes)} peaks at {peak / 1e6:.0f} MB, of which the answers are 8."


def _shape(sizes: tuple[int, ...]) -> str:
    return "-".join(map(str, sizes))


def _predicting(train: Callable[[], Predict], data: Data) -> Entrant:
    """The model is trained in the first run, which is not timed."""
    trained = cache(train)
    return lambda seed: partial(data.rmse, trained()(data.inputs))


CONTESTS = {contest.__name__: contest for contest in (goal, recipe, lm, adam, defaults, stacks, search, prediction)}

"""The time to a given held-out error, with each tool on its defaults but for the network's shape.

Each is given the least epoch limit that gets it there, found to an eighth and off the clock. bpdesk gets the raw rows,
checks them and keeps 15% for validation. The peers get all the rows, standardised, in single precision.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

import bpdesk
from benchmarks.training import peers
from benchmarks.training.peers import Predict
from benchmarks.training.tables import Data, simulated
from benchmarks.training.timing import Entrant, compare

_HELD_ROWS = 5000
_MOST_EPOCHS = 1000
_SEEDS = range(3)
# PyTorch has a default rate but no batch size worth the name, so it takes scikit-learn's.
_TORCH_RATE, _TORCH_BATCH = 0.001, 200

# From the rows, the seed, the hidden layers and the epoch limit.
Train = Callable[[Data, int, tuple[int, ...], int], Predict]


def _sine_and_product(rows: int, inputs: int) -> Data:
    """y = sin(a) + b·c with a little noise. All inputs are normal, and the others do not matter."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, inputs))
    return Data(x, np.sin(x[:, :1]) + x[:, 1:2] * x[:, 2:3] + 0.1 * random.normal(size=(rows, 1)))


# Rows, layers, the table and the R² to reach. With 16 neurons the peers never reach 0.97.
NETWORKS = (
    (1000, (8, 16, 1), simulated, 0.9),
    (5000, (12, 32, 32, 1), _sine_and_product, 0.97),
    (20_000, (20, 64, 64, 1), simulated, 0.97),
    (40_000, (40, 128, 128, 1), simulated, 0.97),
    (60_000, (70, 200, 200, 1), _sine_and_product, 0.97),
)


def _ours(data: Data, seed: int, hidden: tuple[int, ...], epochs: int) -> Predict:
    return bpdesk.BPRegressor(algorithm="adam", hidden=hidden, max_epochs=epochs, seed=seed).fit(*data).predict


def _scikit_learn(data: Data, seed: int, hidden: tuple[int, ...], epochs: int) -> Predict:
    """Its own stop on a flat loss is off, or on the small tables it would never get there."""
    from sklearn.neural_network import MLPRegressor

    model = MLPRegressor(hidden_layer_sizes=hidden, max_iter=epochs, n_iter_no_change=epochs, random_state=seed)
    return model.fit(data.inputs, data.targets[:, 0]).predict


def _torch(data: Data, seed: int, hidden: tuple[int, ...], epochs: int) -> Predict:
    return peers.torch_adam(data, seed, hidden, _TORCH_BATCH, epochs, _TORCH_RATE)


def _entrant(train: Train, data: Data, hidden: tuple[int, ...], goal: float) -> Entrant:
    """The `goal` is the share of the held-out variance that may stay unexplained."""
    training = Data(*(values[:-_HELD_ROWS] for values in data))
    held = Data(*(values[-_HELD_ROWS:] for values in data))

    def unexplained(predict: Predict) -> float:
        return held.rmse(predict(held.inputs)) ** 2 / float(held.targets.var())

    def least_limit(seed: int) -> int:
        epochs = 1
        while epochs < _MOST_EPOCHS and unexplained(train(training, seed, hidden, epochs)) > goal:
            epochs += 1 + epochs // 8
        return epochs

    @cache
    def least_limits() -> list[int]:
        """Found in the first run, which is not timed."""
        return list(map(least_limit, _SEEDS))

    return lambda seed: partial(unexplained, train(training, seed, hidden, least_limits()[seed]))


def defaults() -> Iterator[list[list[str]]]:
    for rows, sizes, draw, r2 in NETWORKS:
        data = draw(rows + _HELD_ROWS, sizes[0])
        standard = Data(*((each - each[:rows].mean(axis=0)) / each[:rows].std(axis=0) for each in data)).single()
        on = partial(_entrant, hidden=sizes[1:-1], goal=1 - r2)
        entrants = {
            "bpdesk": on(_ours, data),
            "scikit-learn": on(_scikit_learn, standard),
            "PyTorch": on(_torch, standard),
        }
        work = f"Defaults to R² {r2}, {'-'.join(map(str, sizes))}, {rows:,} rows"
        yield compare(work, "R²", entrants, _SEEDS, 1 - r2)

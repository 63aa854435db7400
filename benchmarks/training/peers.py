"""The other tools, each used in the quickest way that it documents. Each function returns the trained `predict`."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from benchmarks.training.tables import Data

Predict = Callable[[np.ndarray], np.ndarray]


def plain_loop(data: Data, seed: int, epochs: int) -> Predict:
    """The highway recipe as people write it in NumPy."""
    random = np.random.default_rng(seed)
    x, t = data.inputs, data.targets + random.uniform(0, 0.03, data.targets.shape)
    w1, b1, w2, b2 = (random.uniform(-0.1, 0.4, shape) for shape in ((3, 8), 8, (8, 2), 2))
    errors = []
    for _ in range(epochs):
        hidden = 1 / (1 + np.exp(-(x @ w1 + b1)))
        error = t - (hidden @ w2 + b2)
        errors.append(np.sum(error**2))
        if errors[-1] < 0.00065:
            break
        delta = error @ w2.T * hidden * (1 - hidden)
        w2 += 0.035 * (hidden.T @ error)
        b2 += 0.035 * error.sum(axis=0)
        w1 += 0.035 * (x.T @ delta)
        b1 += 0.035 * delta.sum(axis=0)
    return lambda x: 1 / (1 + np.exp(-(x @ w1 + b1))) @ w2 + b2


def scikit_learn(data: Data, seed: int, hidden: tuple[int, ...], **options: Any) -> Predict:
    from sklearn.neural_network import MLPRegressor

    model = MLPRegressor(
        hidden_layer_sizes=hidden, alpha=0, tol=0, n_iter_no_change=10**9, random_state=seed, **options
    )
    return model.fit(data.inputs, data.targets.squeeze()).predict


def pyrenn_lm(data: Data, seed: int, hidden: int, steps: int, goal: float) -> Predict:
    import pyrenn

    network = pyrenn.CreateNN([data.inputs.shape[1], hidden, data.targets.shape[1]])
    network["w"] = np.random.default_rng(seed).uniform(-0.5, 0.5, network["N"])
    network = pyrenn.train_LM(data.inputs.T, data.targets.T, network, k_max=steps, E_stop=goal)
    return lambda x: pyrenn.NNOut(x.T, network).T


def torch_lm(data: Data, seed: int, hidden: int, steps: int, goal: float) -> Predict:
    import torch
    import torch_levenberg_marquardt as lm

    model, predict = _torch_network(data, seed, (hidden,), torch.nn.Tanh)
    x, t = map(torch.from_numpy, data)
    module = lm.training.LevenbergMarquardtModule(model, lm.loss.MSELoss(), solve_method="cholesky")
    for _ in range(steps):
        _, loss, stop, _ = module.training_step(x, t)
        if stop or loss * t.numel() < goal:
            break
    return predict


def torch_adam(data: Data, seed: int, hidden: tuple[int, ...], batch: int, epochs: int, rate: float) -> Predict:
    import torch

    model, predict = _torch_network(data, seed, hidden, torch.nn.ReLU)
    x, t = map(torch.from_numpy, data)
    optimiser = torch.optim.Adam(model.parameters(), rate, fused=True)
    for _ in range(epochs):
        for index in torch.randperm(len(x)).split(batch):
            optimiser.zero_grad()
            torch.nn.functional.mse_loss(model(x[index]), t[index]).backward()
            optimiser.step()
    return predict


def _torch_network(data: Data, seed: int, hidden: tuple[int, ...], activation: type) -> tuple[Any, Predict]:
    import torch

    torch.set_num_threads(1)
    torch.manual_seed(seed)
    sizes = (data.inputs.shape[1], *hidden, data.targets.shape[1])
    dtype = torch.from_numpy(data.inputs).dtype
    layers = [part for shape in pairwise(sizes) for part in (torch.nn.Linear(*shape, dtype=dtype), activation())]
    model = torch.nn.Sequential(*layers[:-1])
    return model, lambda x: model(torch.from_numpy(x).to(dtype)).detach().numpy()

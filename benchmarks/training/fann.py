"""FANN, the C library, in double precision."""

from __future__ import annotations

import ctypes
import ctypes.util
import tempfile
from ctypes import POINTER, c_double, c_float, c_void_p
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.training.tables import Data

INCREMENTAL, BATCH, RPROP = 0, 1, 2
_LINEAR, _LOGSIG, _TANH = 0, 3, 5


@cache
def _library() -> ctypes.CDLL:
    name = ctypes.util.find_library("doublefann")
    if not name:
        raise ModuleNotFoundError("libfann")
    library = ctypes.CDLL(name)
    library.fann_create_standard_array.restype = library.fann_read_train_from_file.restype = c_void_p
    library.fann_run.restype = POINTER(c_double)
    return library


class Fann:
    """One hidden layer: logsig, or tanh for Rprop. `rate` applies to half the sum of squares, as in the recipe."""

    def __init__(self, data: Data, seed: int, hidden: int, method: int, epochs: int, rate: float, goal: float) -> None:
        fann = self._fann = _library()
        (rows, inputs), self._outputs = data.inputs.shape, data.targets.shape[1]
        network = c_void_p(fann.fann_create_standard_array(3, (ctypes.c_uint * 3)(inputs, hidden, self._outputs)))
        self._network = network
        fann.fann_set_activation_function_hidden(network, _TANH if method == RPROP else _LOGSIG)
        fann.fann_set_activation_steepness_hidden(network, c_double(1 if method == RPROP else 0.5))
        fann.fann_set_activation_function_output(network, _LINEAR)
        fann.fann_set_activation_steepness_output(network, c_double(1))
        fann.fann_set_train_error_function(network, 0)
        fann.fann_set_training_algorithm(network, method)
        fann.fann_set_learning_rate(network, c_float(rate * rows if method == BATCH else rate))
        # FANN numbers its neurons straight through, with a bias neuron at the end of each layer.
        neurons = np.split(np.arange(inputs + hidden + self._outputs + 2), [inputs + 1, inputs + hidden + 2])
        random = np.random.default_rng(seed)
        for source, target in [*product(neurons[0], neurons[1][:-1]), *product(neurons[1], neurons[2])]:
            fann.fann_set_weight(network, int(source), int(target), c_double(random.uniform(-0.1, 0.4)))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "rows"
            np.savetxt(path, np.hstack(data), header=f"{rows} {inputs} {self._outputs}", comments="")
            table = c_void_p(fann.fann_read_train_from_file(bytes(path)))
        fann.fann_train_on_data(network, table, epochs, 0, c_float(goal / data.targets.size))
        fann.fann_destroy_train(table)

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        rows = ((c_double * len(row))(*row) for row in inputs)
        return np.array([self._fann.fann_run(self._network, row)[: self._outputs] for row in rows])

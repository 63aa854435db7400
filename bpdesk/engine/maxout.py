"""Maxout networks (Goodfellow et al. 2013) as ordinary ones, so that no file or export need know of them.

Under required signs, one layer of ordinary neurons cannot follow the lesser of two inputs: min(a, b) = a - relu(a - b)
needs a weight of each sign. The larger or lesser of two monotone sums is monotone as it stands (Sill 1998).
"""

import numpy as np

from bpdesk.engine.network import Architecture, Stack


def unpaired(stack: Stack) -> Stack:
    """The same function, with squareplus neurons in place of each hidden layer of maxout pairs.

    A pair gives u·(b + squareplus(a - b)) + v·b to a neuron of the next layer. The straight terms of all pairs make one
    sum s for that neuron, and two more neurons carry it, as s = squareplus(s) - squareplus(-s).
    """
    activations = list(stack.architecture.activations)
    if "maxout" not in activations:
        return stack
    layers = stack.layers()
    for index in reversed([index for index, name in enumerate(activations) if name == "maxout"]):
        into, out = layers[index : index + 2]
        a, b = np.split(into, 2, axis=2)
        u, v = np.split(out[:, :-1], 2, axis=1)
        straight = b @ (u + v)
        ones = np.tile(np.eye(out.shape[2]), (stack.networks, 1, 1))
        layers[index] = np.concatenate([a - b, straight, -straight], axis=2)
        layers[index + 1] = np.concatenate([u, ones, -ones, out[:, -1:]], axis=1)
        activations[index] = "squareplus"
    sizes = (stack.architecture.sizes[0], *(layer.shape[2] for layer in layers))
    weights = np.hstack([layer.reshape(stack.networks, -1) for layer in layers])
    return Stack(Architecture(sizes, tuple(activations)), weights, stack.steepness)

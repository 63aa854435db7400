"""Maxout networks (Goodfellow et al. 2013) as ordinary ones, so that no file or export need know of them.

Under required signs, one layer of ordinary neurons cannot follow the lesser of two inputs: min(a, b) = a - relu(a - b)
needs a weight of each sign. The larger or lesser of two monotone sums is monotone as it stands (Sill 1998).
"""

import numpy as np

from bpdesk.engine.network import Architecture, Stack


def unpaired(stack: Stack) -> Stack:
    """The same function, with squareplus neurons in place of a single hidden layer of maxout pairs.

    A pair gives u·(b + squareplus(a - b)) + v·b. The straight terms of all pairs make one sum s for each output, and
    two more neurons carry that, as s = squareplus(s) - squareplus(-s).
    """
    if stack.architecture.activations[:-1] != ("maxout",):
        return stack
    first, last = stack.layers()
    a, b = np.split(first, 2, axis=2)
    u, v = np.split(last[:, :-1], 2, axis=1)
    straight = b @ (u + v)
    inputs, _, outputs = stack.architecture.sizes
    ones = np.broadcast_to(np.eye(outputs), (stack.networks, outputs, outputs))
    layers = (
        np.concatenate([a - b, straight, -straight], axis=2),
        np.concatenate([u, ones, -ones, last[:, -1:]], axis=1),
    )
    architecture = Architecture(
        (inputs, layers[0].shape[2], outputs), ("squareplus", stack.architecture.activations[-1])
    )
    return Stack(architecture, np.hstack([layer.reshape(stack.networks, -1) for layer in layers]), stack.steepness)

"""The quadratic fit: a regularised linear fit of the features and their pairwise products."""

import numpy as np

# With more features than this, the products are too many to fit quickly, or to learn from a usual table.
MOST_QUADRATIC_FEATURES = 25


def with_products(features: np.ndarray) -> np.ndarray:
    """The products are halved, so that the penalty bears harder on them."""
    first, second = np.triu_indices(features.shape[1])
    return np.hstack([features, features[:, first] * features[:, second] / 2])


def as_squares(layer: np.ndarray, features: int) -> list[np.ndarray]:
    """A linear `layer` on `with_products`, as a layer of neurons that square their net input and a linear one.

    With 1 for a further feature, a neuron squares each feature and each sum of two: ab = ((a + b)² - a² - b²) / 2.
    """
    form = np.zeros((features + 1, features + 1, layer.shape[1]))
    form[np.triu_indices(features)] = layer[features:-1] / 2
    form[:-1, -1] = layer[:features]
    form = (form + form.transpose(1, 0, 2)) / 2
    first, second = np.triu_indices(features + 1, 1)
    alone = np.eye(features + 1)
    own = 2 * form.diagonal().T - form.sum(axis=1)
    hidden = np.hstack([alone[:, first] + alone[:, second], alone[:, :-1]])
    return [hidden, np.vstack([form[first, second], own[:-1], own[-1] + layer[-1]])]

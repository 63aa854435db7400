"""Regularised linear fits, which choose their own penalty."""

import numpy as np

from bpdesk.engine.threads import computing

_PENALTIES = 10 ** np.linspace(-9, 2, 34)
# Standardised weights longer than this cost log-likelihood, so much for each e-fold of their squared length.
_USUAL_LENGTH, _LENGTH_COST = 2.0, 3.0
_LOGISTIC_STEPS = 120
_PENALTY_UPDATE_STEPS = (30, 50, 70)
_MOMENTUM = 0.9
_MOST_CLASSES_IN_DOUBLE = 26  # With more, the time goes on exponentials, which single precision takes much sooner.
_LEAST_SINGLE_NET = -40  # Smaller chances would turn subnormal in products, and slow.
_FLAT_SHARE = 1e-12  # Of the largest axis' sum of squares. Less is rounding error.


def fit_linear(features: np.ndarray, targets: np.ndarray, classifies: bool) -> np.ndarray:
    """The weights as a network's layer, (features + 1, outputs) with the bias last. Unknown targets are NaN."""
    with computing():
        if classifies:
            return _logistic(features, targets)
        known = ~np.isnan(targets)
        if known.all():
            return _ridge(features, targets)
        layer = np.zeros((features.shape[1] + 1, targets.shape[1]))
        for output in np.flatnonzero(known.any(axis=0)):
            rows = known[:, output]
            layer[:, [output]] = _ridge(features[rows], targets[rows, output, None])
        return layer


def apply_linear(features: np.ndarray, layer: np.ndarray, classifies: bool) -> np.ndarray:
    with computing():
        outputs = features @ layer[:-1] + layer[-1]
    return _softmax(outputs) if classifies else outputs


def principal_axes(centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Unit directions as columns, and the rows' sum of squares along each, largest first. Flat ones are left out."""
    wide = centred.shape[1] > len(centred)
    squares, axes = np.linalg.eigh(centred @ centred.T if wide else centred.T @ centred)
    keep = np.flatnonzero(squares > _FLAT_SHARE * max(squares[-1], 1e-30))[::-1]
    squares, axes = squares[keep], axes[:, keep]
    return (centred.T @ axes / np.sqrt(squares) if wide else axes), squares


def _ridge(features: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Ridge regression. Each output takes the penalty with the least leave-one-out error, which has a closed form.

    Where inputs are tied, as a rounded ratio is to its terms, huge weights that cancel can gain a little by chance,
    and then run away on a row that breaks the tie. So under a heavy-tailed prior they must gain far more than that.
    """
    rows = len(features)
    centre, mean = features.mean(axis=0), targets.mean(axis=0)
    axes, squares = principal_axes(features - centre)
    scores = (features - centre) @ axes
    moments = scores.T @ (targets - mean)
    inverses = 1 / (squares[:, None] + rows * _PENALTIES)
    one_minus_leverage = np.maximum(1 - 1 / rows - scores**2 @ inverses, 1e-12)
    weights = np.empty_like(moments)
    for output, centred in enumerate((targets - mean).T):
        by_penalty = inverses * moments[:, output, None]
        left_out_errors = (centred[:, None] - scores @ by_penalty) / one_minus_leverage
        lengths = (by_penalty**2).sum(axis=0) / (_USUAL_LENGTH**2 * (np.mean(centred**2) or 1))
        losses = (left_out_errors**2).sum(axis=0) * np.maximum(lengths, 1) ** (_LENGTH_COST / rows)
        weights[:, output] = by_penalty[:, losses.argmin()]
    return np.vstack([axes @ weights, mean - centre @ axes @ weights])


def _logistic(features: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Softmax regression by Böhning's (1992) bound with momentum. The penalty follows MacKay's evidence rule."""
    centre = features.mean(axis=0)
    axes, squares = principal_axes(features - centre)
    scores = np.column_stack([(features - centre) @ axes, np.ones(len(features))])
    squares = np.append(squares, len(features))[:, None]
    weights = ahead = np.zeros((len(squares), classes.shape[1]))
    penalties = np.ones_like(squares)
    penalties[-1] = 0.01
    if classes.shape[1] > _MOST_CLASSES_IN_DOUBLE:
        scores, classes = scores.astype(np.float32), classes.astype(np.float32)
    chances, misses = np.empty((2, *classes.shape), scores.dtype)
    for step in range(_LOGISTIC_STEPS):
        _softmax(np.matmul(scores, ahead.astype(scores.dtype), out=chances))
        pull = scores.T @ np.subtract(classes, chances, out=misses)
        moved = ahead + (pull - penalties * ahead) / (squares / 2 + penalties)
        ahead = moved + _MOMENTUM * (moved - weights)
        weights = moved
        if step in _PENALTY_UPDATE_STEPS:
            curvature = squares[:-1] * (chances * (1 - chances)).mean(axis=0)
            settled = (curvature / (curvature + penalties[:-1])).sum() * (1 - 1 / classes.shape[1])
            penalties[:-1] = np.clip(settled / ((weights[:-1] ** 2).sum() + 1e-12), 0.05, 1e4)
    return np.vstack([axes @ weights[:-1], weights[-1] - centre @ axes @ weights[:-1]])


def _softmax(net: np.ndarray) -> np.ndarray:
    """In place."""
    net -= net.max(axis=1, keepdims=True)
    if net.dtype == np.float32:
        np.maximum(net, np.full(net.shape[1], _LEAST_SINGLE_NET, net.dtype), out=net)
    np.exp(net, out=net)
    net /= net.sum(axis=1, keepdims=True)
    return net

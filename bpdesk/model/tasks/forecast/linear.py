"""Linear autoregression, as a network with no hidden layer."""

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.encoding import Encoding, Feature, scale_of
from bpdesk.model.predictor.part import Part, stack_of
from bpdesk.model.predictor.transforms import identity_transform
from bpdesk.model.tasks.forecast.lag_table import LagTable
from bpdesk.model.tasks.forecast.spec import TREND, Layout, SeriesSpec
from bpdesk.model.training.ridge import fit_linear

MOST_ROWS = 20_000
_OLDEST_SEASONAL_WEIGHT = 0.2
_ANCHOR_SHARE = 0.4
_ROWS_TO_ANCHOR = 80  # A shorter history cannot show that a series returns to a line, and is drawn back less.
_UNSTABLE = 1.5  # The growth of an impulse response, from one long span to the next, that must be damped.
_DIED_AWAY, _STEPS_BETWEEN_LOOKS = 1e-6, 32
_CONSTANT_RATIO = 1e9  # Of a column's mean to its deviation.


def standard_encoding(raw: np.ndarray) -> Encoding:
    """Z-scores. A column that varies by rounding error alone counts as constant."""
    features = []
    for source, values in enumerate(raw.T):
        offset, scale = scale_of(values, "zscore")
        features.append(Feature(source, offset, offset, scale if scale * abs(offset) < _CONSTANT_RATIO else 0.0))
    return Encoding(tuple(features))


def recency(layout: Layout, rows: int) -> np.ndarray:
    """How much each row counts. Seasonal patterns drift, so there the oldest rows count less."""
    oldest = _OLDEST_SEASONAL_WEIGHT if any(spec.season for spec in layout.specs) else 1.0
    weights = oldest ** np.linspace(1, 0, rows)
    return weights / weights.mean()


def linear_part(table: LagTable, penalised: bool) -> Part:
    """Each series from its own spec's columns: by plain least squares, or as Auto does it."""
    layout = table.layout
    raw = table.problem.raw[-MOST_ROWS:]
    answers = table.problem.answers[-MOST_ROWS:]
    encoding = standard_encoding(raw)
    inputs = encoding.apply(raw)
    scales = np.array([feature.scale for feature in encoding.features])
    counts = recency(layout, len(raw)) if penalised else np.ones(len(raw))
    centre, mean = np.average(inputs, axis=0, weights=counts), np.average(answers, axis=0, weights=counts)
    design = (inputs - centre) * counts[:, None] ** 0.5
    wanted = (answers - mean) * counts[:, None] ** 0.5
    layer = np.zeros((raw.shape[1] + 1, answers.shape[1]))
    for output, spec in enumerate(layout.specs):
        columns = layout.columns_of(spec)
        weights = layer[:-1, output]
        if not penalised:
            weights[columns] = np.linalg.lstsq(design[:, columns], wanted[:, output], rcond=1e-8)[0]
            continue
        weights[columns] = fit_linear(design[:, columns], wanted[:, [output]], classifies=False)[:-1, 0]
        anchors = layout.columns([*spec.anchors, TREND] if spec.trend else spec.anchors)
        both = [*anchors, *columns]
        if anchors and len(raw) >= 2 * len(both):
            # An error-correction model (Engle and Granger 1987). Tests seldom tell for sure whether a series wanders
            # or returns, and a model between the two beats either.
            anchored = np.linalg.lstsq(design[:, both], wanted[:, output], rcond=1e-4)[0]
            if anchored[0] < 0:
                weights[both] += _ANCHOR_SHARE * min(1, len(raw) / _ROWS_TO_ANCHOR) ** 2 * (anchored - weights[both])
        own = columns[: len(spec.own_lags)]
        weights[own] *= _damping(spec, (weights * scales)[own])
    layer[-1] = mean - centre @ layer[:-1]
    return layer_part(encoding, layer)


def is_driven(table: LagTable, output: int) -> bool:
    """Whether the drivers lower the AIC of a series' autoregression."""
    layout = table.layout
    spec = layout.specs[output]
    if not (drivers := len(spec.lags) - len(spec.own_lags)):
        return False
    raw = table.problem.raw[-MOST_ROWS:]
    inputs = standard_encoding(raw).apply(raw)
    answers = table.problem.answers[-MOST_ROWS:, output]
    answers = answers - answers.mean()

    def squares(columns: list[int]) -> float:
        left = answers - inputs[:, columns] @ np.linalg.lstsq(inputs[:, columns], answers)[0]
        return float(left @ left)

    alone = squares(layout.columns([*spec.lags[:-drivers], *spec.waves]))
    return bool(squares(layout.columns_of(spec)) * np.exp(2 * drivers / len(raw)) < alone)


def layer_part(encoding: Encoding, layer: np.ndarray) -> Part:
    outputs = layer.shape[1]
    description = Message("candidate.autoregression", "linear autoregression")
    return Part(encoding, stack_of([layer], ("linear",)), identity_transform(outputs), (1.0,) * outputs, description)


def own_coefficients(table: LagTable, part: Part, output: int) -> np.ndarray:
    """What a linear part multiplies each of a series' own lags by."""
    spec = table.layout.specs[output]
    return coefficients_of(part, table.layout.columns_of(spec)[: len(spec.own_lags)], output)


def coefficients_of(part: Part, columns: list[int], output: int) -> np.ndarray:
    return part.stack.layers()[0][0, columns, output] * [part.encoding.features[column].scale for column in columns]


def impulse_response(lags: list[int], coefficients: np.ndarray, steps: int) -> np.ndarray:
    """An autoregression's values in the steps from a single error of 1."""
    back = np.array(lags)
    longest = max(lags)
    path = np.zeros(longest + steps)
    path[longest] = 1
    for now in range(longest + 1, len(path)):
        path[now] = min(1e100, max(-1e100, path[now - back] @ coefficients))
        if now % _STEPS_BETWEEN_LOOKS == 0 and np.abs(path[now - longest : now + 1]).max() < _DIED_AWAY:
            break
    return path[longest:]


def _damping(spec: SeriesSpec, coefficients: np.ndarray) -> np.ndarray:
    """Factors for the coefficients that keep the impulse response from growing without end."""
    lags = spec.own_lags
    span = 50 + 2 * max(lags)
    if np.abs(coefficients).sum() < 1:
        return np.ones(len(lags))
    _, earlier, later = np.abs(impulse_response(lags, coefficients, 3 * span)).reshape(3, span).max(axis=1)
    growth = (later / earlier) ** (1 / span) if later > _UNSTABLE * earlier else 1.0
    return growth ** -np.array(lags, dtype=float)

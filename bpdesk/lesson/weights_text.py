"""A network that the user typed, or pasted from MATLAB, read from its text. docs/step-by-step.md lists the names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.engine.network import Stack
from bpdesk.lesson.assignments import assignments, matrix_of
from bpdesk.model.predictor.part import stack_of

Side = Literal["x", "y"]
# What `scaling =` may say, and the range that it brings each column of the table to.
TABLE_SCALINGS = {"none": None, "minmax": (-1.0, 1.0), "mapminmax": (-1.0, 1.0), "minmax01": (0.0, 1.0)}
_ACTIVATIONS = {
    "logsig": "logsig",
    "sigmoid": "logsig",
    "tansig": "tanh",
    "tanh": "tanh",
    "purelin": "linear",
    "linear": "linear",
    "poslin": "relu",
    "relu": "relu",
    "softmax": "softmax",
}
_NUMBERS = {"eta": "rate", "η": "rate", "lr": "rate", "alpha": "momentum", "α": "momentum", "x": "x", "d": "d"}
# Names are matched in lower case, with net.IW{1,1} as iw1_1.
_WEIGHTS = re.compile(r"w(?P<layer>\d+)|(?P<kind>iw|lw)(?:(?P<to>\d+)(?:_(?P<origin>\d+))?)?")
_THRESHOLDS = re.compile(r"(b|theta|θ)_?(\d+)(?:_1)?")
_ACTIVATION = re.compile(r"f(\d+)|layers(\d+)\.transferfcn")
_FIELD = re.compile(r"(.+)[._](xoffset|gain|ymin|ymax|ymean|xmin|xmax|keep)")
_PREMNMX = re.compile(r"(min|max)([pt])")
_INNER_STEP = re.compile(r"([xy])1_step(\d+)|(input|output)s?\d*\.processsettings(\d+)")
_SIDES: dict[Side, re.Pattern[str]] = {
    "y": re.compile(r"out|target|^[yt](?![a-z])|^ts$|^[yt]ps|ps_?[yt]$"),
    "x": re.compile(r"in|^[xp](?![a-z])|^ps$|^[xp]ps|ps_?[xp]$"),
}
# The lines of genFunction that compute a layer, and that process the inputs or outputs.
_GENERATED_LAYER = re.compile(r"a(\d+)")
_CALL = re.compile(r"(\w+)_(?:apply|reverse)\(")
_KNOWN_STEPS = ("mapminmax", "mapstd", "removeconstantrows")


@dataclass(frozen=True, eq=False)
class ScalingStep:
    """scaled = gain · value + shift, for the columns in `keep`, or all. An `inner` one is part of MATLAB's network."""

    name: str
    gain: np.ndarray
    shift: np.ndarray
    keep: np.ndarray | None
    inner: bool


@dataclass(frozen=True, eq=False)
class TypedNetwork:
    """`steps` lead from the user's units to the network's, by side. `scaling` is a key of `TABLE_SCALINGS`, or empty.

    `rows` are an exercise's own x and d. `unused` names the numbers in the text that mean nothing here.
    """

    stack: Stack
    steps: dict[Side, list[ScalingStep]]
    scaling: str
    rows: tuple[np.ndarray, np.ndarray] | None
    rate: float | None
    momentum: float | None
    unused: tuple[str, ...]


@dataclass(eq=False)
class _Found:
    """What the text has said so far. Layers count from 1."""

    weights: dict[int, tuple[str, np.ndarray]] = field(default_factory=dict)
    biases: dict[int, tuple[str, np.ndarray]] = field(default_factory=dict)
    activations: dict[int, str] = field(default_factory=dict)
    settings: dict[str, dict[str, np.ndarray]] = field(default_factory=lambda: defaultdict(dict))
    numbers: dict[str, np.ndarray] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    scaling: str = ""
    generated: bool = False


def read_weights(text: str) -> TypedNetwork:
    """Raises a `BpdeskError` that names what is missing or does not fit. Nothing is guessed."""
    found = _Found()
    for name, value in assignments(text):
        _take(found, name, value)
    stack = _stack(found)
    numbers = found.numbers
    rate, momentum = (_single(numbers, key) for key in ("rate", "momentum"))
    scaling = found.scaling or ("none" if found.generated else "")
    rows = _rows(numbers, stack)
    unused = () if found.generated else tuple(found.unused)
    return TypedNetwork(stack, _steps(found.settings), scaling, rows, rate, momentum, unused)


def _take(found: _Found, name: str, value: str) -> None:
    key = re.sub(r"^net\w*\.|[{} ]", "", name.lower()).replace(",", "_")
    word = re.sub(r"['\";]", "", value.partition("\n")[0]).strip().lower()
    call = _CALL.match(value)
    if match := _ACTIVATION.fullmatch(key):
        found.activations[int(match[1] or match[2])] = _activation(word)
    elif (match := _GENERATED_LAYER.fullmatch(key)) and "repmat(b" in value:
        found.generated = True
        found.activations[int(match[1])] = _activation(call[1] if call else "purelin")
    elif call and call[1] not in _KNOWN_STEPS:
        raise BpdeskError("unknown_step", "This network uses {name}, which bpdesk cannot reproduce.", name=call[1])
    elif key == "scaling":
        if word not in TABLE_SCALINGS:
            raise BpdeskError("bad_scaling", "The scaling must be one of {names}.", names=list(TABLE_SCALINGS))
        found.scaling = word
    elif match := _WEIGHTS.fullmatch(key):
        _put(found.weights, _layer_of(name, match), name, matrix_of(name, value))
    elif match := _THRESHOLDS.fullmatch(key):
        matrix = matrix_of(name, value)
        _put(found.biases, int(match[2]), name, matrix if matrix is None or match[1] == "b" else -matrix)
    elif (match := _FIELD.fullmatch(key)) and (matrix := matrix_of(name, value)) is not None:
        found.settings[match[1]][match[2]] = matrix.ravel()
    elif (match := _PREMNMX.fullmatch(key)) and (matrix := matrix_of(name, value)) is not None:
        found.settings[match[2]]["x" + match[1]] = matrix.ravel()
    elif key in _NUMBERS and (matrix := matrix_of(name, value)) is not None:
        found.numbers[_NUMBERS[key]] = matrix
    elif re.match(r"\[?\s*[-+.\d]", value):
        found.unused.append(name)


def _put(known: dict[int, tuple[str, np.ndarray]], layer: int, name: str, matrix: np.ndarray | None) -> None:
    if matrix is None:
        return
    if layer in known:
        names = [known[layer][0], name]
        raise BpdeskError("given_twice", "Layer {layer} is given twice: {names}. Keep one.", layer=layer, names=names)
    known[layer] = name, matrix


def _activation(word: str) -> str:
    if word not in _ACTIVATIONS:
        names = ["logsig", "tansig", "purelin", "poslin", "softmax"]
        raise BpdeskError("bad_activation", "The activation “{name}” is not one of {names}.", name=word, names=names)
    return _ACTIVATIONS[word]


def _layer_of(name: str, match: re.Match[str]) -> int:
    if match["layer"]:
        return int(match["layer"])
    is_first = match["kind"] == "iw"
    layer = int(match["to"] or (1 if is_first else 2))
    origin = 1 if is_first else layer - 1
    if is_first != (layer == 1) or int(match["origin"] or origin) != origin:
        raise BpdeskError(
            "not_feedforward", "“{name}” skips a layer or feeds back. Each layer must feed only the next.", name=name
        )
    return layer


def _stack(found: _Found) -> Stack:
    count = max([*found.weights, *found.biases, 1])
    layers: list[np.ndarray] = []
    for layer in range(1, count + 1):
        if layer not in found.weights or layer not in found.biases:
            raise BpdeskError(
                "missing_layer",
                "Layer {layer} needs its weights W{layer}, and its thresholds theta{layer} or biases b{layer}.",
                layer=layer,
            )
        (name, weights), (bias_name, bias) = found.weights[layer], found.biases[layer]
        fan_in = layers[-1].shape[1] if layers else weights.size // bias.size
        shape = bias.size, fan_in
        if 1 in weights.shape and weights.shape == shape[::-1]:  # a vector may lie either way
            weights = weights.T
        if weights.shape != shape or 1 not in bias.shape:
            raise BpdeskError(
                "bad_shape",
                "“{name}” is {rows} × {columns}. It needs a row for each of the {neurons} values of “{bias}”, and a "
                "column for each neuron of the layer before.",
                name=name,
                rows=weights.shape[0],
                columns=weights.shape[1],
                neurons=bias.size,
                bias=bias_name,
            )
        layers.append(np.vstack([weights.T, bias.ravel()]))
    if missing := [f"f{layer}" for layer in range(1, count + 1) if layer not in found.activations]:
        raise BpdeskError(
            "missing_activation",
            "Each layer needs its activation, such as f1 = tansig. Missing: {names}.",
            names=missing,
            layers=count,
        )
    activations = tuple(found.activations[layer] for layer in range(1, count + 1))
    if "softmax" in activations[:-1]:
        raise BpdeskError("bad_activation", "Only the last layer can be softmax.")
    return stack_of(layers, activations)


def _steps(settings: dict[str, dict[str, np.ndarray]]) -> dict[Side, list[ScalingStep]]:
    """The user's own scaling comes first, and then those inside MATLAB's network, by their numbers."""

    def order(name: str) -> int:
        inner = _INNER_STEP.fullmatch(name)
        return int(inner[2] or inner[4]) if inner else 0

    steps: dict[Side, list[ScalingStep]] = {"x": [], "y": []}
    for name in sorted(settings, key=order):
        side = next((side for side, pattern in _SIDES.items() if pattern.search(name)), None)
        if side is None or (steps[side] and not order(name)):
            raise BpdeskError(
                "unclear_scaling",
                "It is not clear what “{name}” scales. Name the inputs' scaling input and the outputs' output.",
                name=name,
            )
        steps[side].append(_step(name, settings[name], bool(order(name))))
    return steps


def _step(name: str, fields: dict[str, np.ndarray], inner: bool) -> ScalingStep:
    try:
        if "keep" in fields:
            return ScalingStep(name, np.ones(1), np.zeros(1), fields["keep"].astype(int) - 1, inner)
        if "xoffset" in fields:
            gain = fields["gain"]
            shift = fields["ymean" if "ymean" in fields else "ymin"] - gain * fields["xoffset"]
        else:
            ends = fields.get("ymin", np.array([-1.0])).item(), fields.get("ymax", np.array([1.0])).item()
            gain, shift = min_max(fields["xmin"], fields["xmax"], *ends)
        if gain.all():
            return ScalingStep(name, gain, shift, None, inner)
    except (KeyError, ValueError):
        pass
    raise BpdeskError(
        "bad_scaling",
        "“{name}” needs xmin and xmax, or xoffset, gain and ymin, with a value for each column.",
        name=name,
    )


def min_max(low: np.ndarray, high: np.ndarray, bottom: float, top: float) -> tuple[np.ndarray, np.ndarray]:
    """The gain and shift of MATLAB's mapminmax, which leaves a constant column as it is."""
    if low.shape != high.shape:
        raise ValueError("the ends do not pair up")
    constant = high == low
    gain = np.where(constant, 1.0, (top - bottom) / np.where(constant, 1.0, high - low))
    return gain, np.where(constant, 0.0, bottom - gain * low)


def _single(numbers: dict[str, np.ndarray], key: str) -> float | None:
    if key in numbers and numbers[key].size > 1:
        raise BpdeskError("bad_matrix", "The learning rate eta and the momentum alpha are one number each.")
    return numbers[key].item() if key in numbers else None


def _rows(numbers: dict[str, np.ndarray], stack: Stack) -> tuple[np.ndarray, np.ndarray] | None:
    if not numbers.keys() & {"x", "d"}:
        return None
    inputs, *_, outputs = stack.architecture.sizes
    x, d = (
        matrix.reshape(-1, width) if 1 in matrix.shape and width in (1, matrix.size) else matrix
        for matrix, width in (
            (numbers.get("x", np.empty((0, 0))), inputs),
            (numbers.get("d", np.empty((0, 0))), outputs),
        )
    )
    if x.shape[1] != inputs or d.shape != (len(x), outputs):
        raise BpdeskError(
            "bad_shape",
            "x and d need a row for each sample: x with {inputs} values, and d with {outputs}.",
            inputs=inputs,
            outputs=outputs,
        )
    return x, d


def weights_text(stack: Stack, input_names: Sequence[str], scaling: str, rate: float) -> str:
    """A network in this notation, rounded, with comments that explain it: for the user to type over."""

    def matrix(name: str, values: np.ndarray) -> str:
        rows = (" ".join(f"{value:z7.2f}" for value in row) for row in values)
        return f"{name} = [" + f"\n{' ' * (len(name) + 4)}".join(rows) + " ]"

    lines = [
        "% "
        + tr("A row for each neuron. The columns of W1: {names}.", names=[" ".join(n.split()) for n in input_names]),
        "% " + tr("net = Σ w·x − θ. For a bias that is added, write b1 for theta1."),
    ]
    for number, (layer, activation) in enumerate(zip(stack.layers(), stack.architecture.activations, strict=True), 1):
        weights, thresholds = matrix(f"W{number}", layer[0, :-1].T), matrix(f"theta{number}", -layer[0, -1:])
        lines += ["", weights, thresholds, f"f{number} = {activation}"]
    lines += ["", f"scaling = {scaling}  % none, minmax, minmax01", f"eta = {rate:g}", "alpha = 0"]
    return "\n".join([*lines, "% " + tr("For rows of your own in place of the table's: x = [1 0] and d = [1]."), ""])

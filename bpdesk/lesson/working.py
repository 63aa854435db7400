"""Each stage's formula, and this row's numbers put into it.

The signs are the textbook's: a threshold θ is minus the bias, and a delta δ is minus ∂e/∂net.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from bpdesk.core.messages import Message, format_number, phrase, tr
from bpdesk.data.splits import Split
from bpdesk.lesson.lesson import Lesson, Stage
from bpdesk.model.training.manual import MEASURE_NAMES
from bpdesk.results.tables import neuron_name, part_names

STAGE_NAMES = {
    Stage.START: phrase("Start"),
    Stage.DRAW: phrase("Draw a row"),
    Stage.FORWARD: phrase("Forward pass"),
    Stage.OUTPUT_DELTAS: phrase("Output deltas"),
    Stage.HIDDEN_DELTAS: phrase("Hidden deltas"),
    Stage.OUTPUT_WEIGHTS: phrase("Output weights"),
    Stage.HIDDEN_WEIGHTS: phrase("Hidden weights"),
    Stage.CHECK: phrase("Stopping test"),
}
_MOST_LINES = 150
_MOST_TERMS = 6
_NO_HIDDEN_LAYER = phrase("This network has no hidden layer, so there is nothing to do in this step.")


@dataclass(frozen=True)
class Line:
    """`weight` is (layer, source, target) if the line is about one; a threshold's source follows the last neuron."""

    name: str
    text: str
    weight: tuple[int, int, int] | None = None


@dataclass(frozen=True)
class Working:
    formula: str
    explanation: Message
    lines: tuple[Line, ...]


def number(value: float) -> str:
    return format_number(float(value)).replace("-", "−") or "–"


def deltas(lesson: Lesson) -> list[np.ndarray]:
    return [-delta for delta in lesson.step.deltas]


def working(lesson: Lesson) -> Working:
    return _Writer(lesson).write()


def weight_name(lesson: Lesson, weight: tuple[int, int, int]) -> str:
    return _Writer(lesson).weight_name(*weight)


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _products(first: np.ndarray, second: np.ndarray) -> str:
    terms = [f"{_factor(a)} × {_factor(b)}" for a, b in islice(zip(first, second, strict=True), _MOST_TERMS)]
    return " + ".join(terms) + (" + …" if len(first) > _MOST_TERMS else "")


class _Writer:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._settings = lesson, lesson.settings
        self._layers = [layer[0] for layer in lesson.before.layers()]
        self._activations = lesson.before.architecture.activations
        self._last = len(self._layers)
        inputs, outputs = part_names(lesson.start, 0)
        # A class named 0 or 1 would read as one more number.
        self._names = inputs, [f"“{name}”" if lesson.start.coding else name for name in outputs]
        self._steepness = float(lesson.before.steepness[0])

    def write(self) -> Working:
        stages = [self._start, self._draw, self._forward, self._output_deltas, self._hidden_deltas]
        formula, explanation, lines = [*stages, self._update, self._update, self._check][self._lesson.stage - 1]()
        return Working(formula, explanation, tuple(islice(lines, _MOST_LINES)))

    def _name(self, layer: int, place: int) -> str:
        return neuron_name(layer, place, self._last, *self._names)

    def weight_name(self, layer: int, source: int, target: int) -> str:
        if source == len(self._layers[layer]) - 1:
            return tr("Threshold of {neuron}", neuron=self._name(layer + 1, target))
        return f"{self._name(layer, source)} → {self._name(layer + 1, target)}"

    def _start(self) -> tuple[str, Message, Iterable[Line]]:
        settings = self._settings
        used = len(self._lesson.rows)
        rows = len(self._lesson.problem.rows(Split.TRAINING))
        facts: list[tuple[Message, object]] = [
            (phrase("Learning rate η"), number(settings.learning_rate or 0)),
            (phrase("Momentum α"), number(settings.momentum or 0)),
            (phrase("Error goal"), self._goal() if settings.goal else phrase("none")),
            (phrase("Maximum epochs"), settings.max_epochs),
            (phrase("Training rows"), used if used == rows else phrase("{used} of {rows}", used=used, rows=rows)),
        ]
        lines = [Line(str(name), str(value)) for name, value in facts]
        if self._lesson.typed:
            return "w, θ", phrase("The weights w and thresholds θ are those that you typed."), lines
        formula = f"w, θ ∈ ({number(settings.init_low)}, {number(settings.init_high)})"
        text = phrase(
            "Every weight w and threshold θ starts at random. To set the learning rate and other settings yourself, "
            "choose the algorithm “Standard BP, row by row”."
        )
        return formula if settings.init == "uniform" else "", text, lines

    def _draw(self) -> tuple[str, Message, Iterable[Line]]:
        lesson, part = self._lesson, self._lesson.start.parts[0]
        row = int(lesson.table_rows[lesson.row])
        inputs = [lesson.start.inputs[feature.source].name for feature in part.encoding.features]
        targets = [lesson.start.targets[0 if lesson.start.coding else n.output].name for n in part.transform.neurons]
        sides = (0, "x", inputs, lesson.rows.inputs), (self._last, "d", targets, lesson.rows.targets)

        def lines() -> Iterator[Line]:
            for layer, sign, names, scaled in sides:
                for place, name in enumerate(names):
                    cell = lesson.problem.table[name].text(row) or "–"
                    yield Line(self._name(layer, place), f"{cell}  →  {sign} = {number(scaled[lesson.row, place])}")

        text = phrase("Row {row} is drawn at random. Its inputs x and its desired outputs d are scaled.", row=row + 1)
        if lesson.typed:
            text = phrase(
                "The rows are taken in turn. Row {row} gives the inputs x and the desired outputs d.", row=row + 1
            )
        return "x, d", text, lines()

    def _forward(self) -> tuple[str, Message, Iterable[Line]]:
        signals, nets = self._lesson.signals, self._lesson.step.net_inputs

        def lines() -> Iterator[Line]:
            for layer, weights in enumerate(self._layers):
                for place, net in enumerate(nets[layer]):
                    total = f"{_products(weights[:-1, place], signals[layer])} − {_factor(-weights[-1, place])}"
                    argument = number(net) + self._over_steepness(layer)
                    output = f"{self._activations[layer]}({argument}) = {number(signals[layer + 1][place])}"
                    yield Line(self._name(layer + 1, place), f"net = {total} = {number(net)}\ny = {output}")

        text = phrase("Layer by layer, each neuron sums its weighted inputs, subtracts its threshold and applies f.")
        return "net = Σ w·x − θ      y = f(net)", text, lines()

    def _over_steepness(self, layer: int) -> str:
        sigmoid = self._activations[layer] in ("tanh", "logsig")
        return f" / {number(self._steepness)}" if sigmoid and self._steepness != 1 else ""

    def _slope(self, layer: int, place: int) -> str:
        """f′(net), from the neuron's output."""
        y = self._lesson.step.outputs[layer][place]
        slopes = {"logsig": f"{number(y)} × (1 − {number(y)})", "tanh": f"(1 − {_factor(y)}²)", "relu": f"{y > 0:d}"}
        return slopes.get(self._activations[layer], "1") + self._over_steepness(layer)

    def _output_deltas(self) -> tuple[str, Message, Iterable[Line]]:
        lesson, layer = self._lesson, self._last - 1
        softmax = self._activations[layer] == "softmax"
        lines = [Line(tr("This row's error"), f"e = {number(lesson.step.error)}")]
        for place, delta in enumerate(deltas(lesson)[layer]):
            d, y = lesson.rows.targets[lesson.row, place], lesson.step.outputs[layer][place]
            product = f"({number(d)} − {_factor(y)})" + ("" if softmax else f" × {self._slope(layer, place)}")
            equation = "δ = 0" if np.isnan(d) else f"δ = {product} = {number(delta)}"
            lines.append(Line(self._name(self._last, place), equation))
        if softmax:
            return "e = −Σ d·ln y      δ = d − y", phrase("With softmax, an output's delta is simply its error."), lines
        text = phrase("An output's delta is its error times the derivative of its activation.")
        return "e = ½ Σ (d − y)²      δ = (d − y)·f′(net)", text, lines

    def _hidden_deltas(self) -> tuple[str, Message, Iterable[Line]]:
        by_layer = deltas(self._lesson)

        def lines() -> Iterator[Line]:
            for layer in reversed(range(self._last - 1)):
                for place, delta in enumerate(by_layer[layer]):
                    total = _products(by_layer[layer + 1], self._layers[layer + 1][place])
                    yield Line(
                        self._name(layer + 1, place), f"δ = ({total}) × {self._slope(layer, place)} = {number(delta)}"
                    )

        text = phrase("The deltas propagate back through the same weights, which have not changed yet.")
        return "δ = (Σ δ′·w)·f′(net)", text if self._last > 1 else _NO_HIDDEN_LAYER, lines()

    def _update(self) -> tuple[str, Message, Iterable[Line]]:
        outputs = self._lesson.stage == Stage.OUTPUT_WEIGHTS
        layers = [self._last - 1] if outputs else range(self._last - 2, -1, -1)
        lines = (
            self._change(layer, source, target)
            for layer in layers
            for target, source in np.ndindex(self._layers[layer].T.shape)
        )
        text = phrase("Each weight moves against the slope of the error: ∂e/∂w = −δ·x. A positive slope lowers it.")
        formula = "Δw = η·δ·x      Δθ = −η·δ"
        if self._settings.momentum:
            formula = "Δw = η·δ·x + α·Δw′      Δθ = −η·δ + α·Δθ′"
        return formula, text if outputs or self._last > 1 else _NO_HIDDEN_LAYER, lines

    def _change(self, layer: int, source: int, target: int) -> Line:
        lesson, settings = self._lesson, self._settings
        place = lesson.place_of(layer, source, target)
        threshold = source == len(self._layers[layer]) - 1
        sign, symbol = (-1, "θ") if threshold else (1, "w")
        terms = f"{number(sign * (settings.learning_rate or 0))} × {_factor(-lesson.step.deltas[layer][target])}"
        terms += "" if threshold else f" × {_factor(lesson.signals[layer][source])}"
        if settings.momentum:
            last = 0.0 if lesson.last_change is None else sign * lesson.last_change[place]
            terms += f" + {number(settings.momentum)} × {_factor(last)}"
        old, new = (sign * stack.weights[0, place] for stack in (lesson.before, lesson.step.after))
        change = sign * lesson.step.change[place]
        text = f"Δ{symbol} = {terms} = {number(change)}\n{symbol}: {number(old)} → {number(new)}"
        return Line(self.weight_name(layer, source, target), text, (layer, source, target))

    def _check(self) -> tuple[str, Message, Iterable[Line]]:
        lesson, settings = self._lesson, self._settings
        lines = [
            Line(tr("This row's error"), f"e: {number(lesson.step.error)} → {number(lesson.error_after_step)}"),
            Line(tr("All training rows"), f"{MEASURE_NAMES[settings.goal_measure]} = {number(lesson.error)}"),
            Line(tr("Rows drawn"), str(lesson.draws + 1)),
            Line(tr("Epochs finished"), str(lesson.epochs)),
        ]
        text = {
            None: phrase("The goal is not reached and epochs remain, so another row is drawn."),
            "goal": phrase("The error is below the goal, so training stops."),
            "max_epochs": phrase("The maximum number of epochs is reached, so training stops."),
            "diverged": phrase("The weights have diverged. Lower the learning rate, and start again."),
        }[lesson.stop_reason]
        limit = f"{lesson.epochs} ≥ {settings.max_epochs} ?"
        return f"{self._goal()} ?      {limit}" if settings.goal else limit, text, lines

    def _goal(self) -> str:
        return f"{MEASURE_NAMES[self._settings.goal_measure]} < {number(self._settings.goal)}"

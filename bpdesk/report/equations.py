"""The model as equations and, if it is a single network for each target, the tables of numbers that go in them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Column, Table
from bpdesk.engine.activations import ACTIVATIONS
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.run import Run
from bpdesk.report.blocks import Block, Equation, Grid, Heading, Paragraph, grids
from bpdesk.report.decimals import with_minus
from bpdesk.report.inline import REF, symbol
from bpdesk.report.maths import Formula, brackets, fraction, sub, summed, sup
from bpdesk.report.results import sections_of
from bpdesk.results.tables import part_names

_MOST_WEIGHTS = 2000  # About three pages.
_DECIMALS, _DIGITS = 5, 7
_FUNCTIONS: dict[str, Formula] = {
    "logsig": ("logsig", brackets("z"), "=", fraction("1", ("1+", sup("e", "−z")))),
    "tanh": ("tanh", brackets("z"), "=", fraction("2", ("1+", sup("e", "−2z"))), "−1"),
    "relu": ("relu", brackets("z"), "=max", brackets("z,0")),
    "squareplus": ("squareplus", brackets("z"), "=", fraction(("z+", sup(brackets(sup("z", "2"), "+1"), "1/2")), "2")),
    "square": ("square", brackets("z"), "=", sup("z", "2")),
    "radial": ("radial", brackets("z"), "=", sup("z", "−1/2")),
    "softmax": (
        *("softmax", brackets(sub("z", "j")), "="),
        fraction(("exp", brackets(sub("z", "j"))), summed("k", "K", "exp", brackets(sub("z", "k")))),
    ),
}
_X, _U, _O, _Y = sub("x", "i"), sub("u", "i"), sub("o", "j"), sub("y", "j")
_SCALING = Equation((_U, "=", sub("s", "i"), brackets(_X, "−", sub("a", "i"))))


def equations(run: Run) -> Iterator[Block]:
    model = run.model
    yield Heading(tr("Equations and weights"))
    if note := sections_of(run).equations_note:
        yield Paragraph(str(note))
    if not _is_printable(model):
        yield from _in_general(model)
        return
    for index, part in enumerate(model.parts):
        inputs, outputs = part_names(model, index)
        if len(model.parts) > 1:
            yield Paragraph(tr("The network for {names} is as follows.", names=outputs))
        yield from _inputs(part, inputs)
        yield from _layers(part, outputs)
        yield from _outputs(part, outputs)
    yield from _last_steps(model)


def _is_printable(model: Model) -> bool:
    """Whether each output comes from one small network alone."""
    sources = Counter(output for part in model.parts for output in part.transform.outputs)
    return max(sources.values()) == 1 and all(
        part.stack.networks == 1
        and part.stack.weights.size <= _MOST_WEIGHTS
        and np.allclose(part.weights, 1)
        and set(part.stack.architecture.activations) <= {*_FUNCTIONS, "linear"}
        for part in model.parts
    )


def _in_general(model: Model) -> Iterator[Block]:
    yield _about_scaling()
    yield _SCALING
    pieces = (Counter((f.source, f.level) for f in part.encoding.features) for part in model.parts)
    if any(max(counts.values()) > 1 for counts in pieces):
        yield Paragraph(tr("Some networks also split an input into segments, each clipped to a part of its range."))
    yield Paragraph(
        tr(
            "Layer by layer, each neuron weights the {n} values {u} of the layer before, subtracts its threshold {b}, "
            "and applies its activation {f}:",
            n=symbol("n"),
            u=symbol("u", "i"),
            b=symbol("θ", "j"),
            f=symbol("f"),
        )
    )
    yield Equation((sub("h", "j"), "=f", brackets(_net_input(_U, "n"))))
    if len(model.parts) > 1:
        yield Paragraph(
            tr(
                "Networks of one kind are averaged, and scaled back to give the prediction {y}. The model adds its "
                "{count} predictions with the weights {c}; a target on a log scale is added as its logarithm:",
                count=symbol("M"),
                y=symbol("y", "m"),
                c=symbol("c", "m"),
            )
        )
        yield Equation(("y=", summed("m", "M", sub("c", "m"), sub("y", "m"))))
    yield Paragraph(
        tr(
            "The model has {count} weights and thresholds. They are listed only for a small single network; the "
            "exported model contains them all.",
            count=sum(part.stack.weights.size for part in model.parts),
        )
    )


def _about_scaling() -> Paragraph:
    letters = {letter: symbol(letter, "i") for letter in "xas"}
    return Paragraph(tr("Each input {x} is scaled with an offset {a} and a factor {s}:", **letters))


def _net_input(source: Formula, count: object, layer: str = "") -> Formula:
    weight, threshold = sub("w", ("i", "j")), sub("θ", "j")
    if layer:
        weight, threshold = sup(weight, f"({layer})"), sup(threshold, f"({layer})")
    return summed("i", count, weight, source), "−", threshold


def _inputs(part: Part, names: Sequence[str]) -> Iterator[Block]:
    features = part.encoding.features
    columns = {"a": [f.offset for f in features], "s": [f.scale for f in features]}
    limits: dict[str, list[float | None]] = {}
    yield _about_scaling()
    yield _SCALING
    if any(f.low is not None or f.high is not None for f in features):
        limits = {"l": [f.low for f in features], "r": [f.high for f in features]}
        limits["t"] = [f.tail or None for f in features]
        letters = {letter: symbol(letter, "i") for letter in "xlrt"}
        yield Paragraph(
            tr(
                "Before that, {x} is clipped between {l} and {r}, where these are given. With a {t}, an excess {d} is "
                "not cut off but compressed to:",
                d=symbol("d"),
                **letters,
            )
        )
        yield Equation((sub("t", "i"), "ln", brackets("1+", fraction("d", sub("t", "i")))))
    if any(feature.level is not None for feature in features):
        yield Paragraph(tr("An input that names a category is 1 for that category, and otherwise 0."))
    table = _constants("i", tr("Input"), names, {**columns, **limits})
    yield from grids(tr("Scaling of the inputs"), table, tr("{ref} gives these constants.", ref=REF), None)


def _layers(part: Part, outputs: Sequence[str]) -> Iterator[Block]:
    layers, activations = part.stack.layers(), part.stack.architecture.activations
    hidden = len(layers) - 1
    letters = ["u", *(["h"] * hidden), "o"]
    yield Paragraph(
        tr(
            "Layer by layer, neuron {j} weights the values of the layer before by {w} and subtracts its threshold "
            "{b}. The last layer gives the outputs {o}:",
            j=symbol("j"),
            w=symbol("w", "ij"),
            b=symbol("θ", "j"),
            o=symbol("o", "j"),
        )
    )
    for depth, (layer, activation) in enumerate(zip(layers, activations, strict=True), 1):
        source: Formula = sub(letters[depth - 1], "i")
        result: Formula = sub(letters[depth], "j")
        if hidden > 1:
            source = sup(source, f"({depth - 1})") if depth > 1 else source
            result = sup(result, f"({depth})") if depth <= hidden else result
        net = _net_input(source, layer.shape[1] - 1, str(depth))
        if ACTIVATIONS[activation].sigmoid and (steepness := float(part.stack.steepness[0])) != 1:
            net = fraction("1", format_number(steepness, _DIGITS)), brackets(net)
        yield Equation((result, "=", net) if activation == "linear" else (result, "=", activation, brackets(net)))
    if used := [name for name in _FUNCTIONS if name in activations]:
        yield Paragraph(tr("The activation is defined by:"))
        yield from (Equation(_FUNCTIONS[name]) for name in used)
    if "softmax" in used:
        yield Paragraph(tr("Here {count} is the number of classes.", count=symbol("K")))
    for depth, layer in enumerate(layers, 1):
        yield from _weights(layer[0], depth, outputs if depth > hidden else None)


def _weights(layer: np.ndarray, depth: int, outputs: Sequence[str] | None) -> list[Grid]:
    """`layer` is (fan-in + 1) x fan-out. A hidden neuron gets a row, and an output a column."""
    signed = np.vstack([layer[:-1], -layer[-1:]])  # A threshold is minus the bias, as in the diagram and the window.
    texts = np.array([[with_minus(f"{weight:z.{_DECIMALS}f}") for weight in row] for row in signed.tolist()])
    fan_in, fan_out = len(layer) - 1, layer.shape[1]
    if outputs is None:
        names = [*(symbol("w", f"{i}j") for i in range(1, fan_in + 1)), symbol("θ", "j")]
        first, body = Column.of_texts(symbol("j"), map(str, range(1, fan_out + 1))), texts
        caption = tr("Weights and thresholds of hidden layer {number}", number=depth)
    else:
        names = [f"{symbol('j')} = {j}: {name}" for j, name in enumerate(outputs, 1)]
        rows = [*(symbol("w", f"{i}j") for i in range(1, fan_in + 1)), symbol("θ", "j")]
        first, body = Column.of_texts(tr("Weight"), rows), texts.T
        caption = tr("Weights and thresholds of the output layer")
    columns = [Column.of_texts(name, cells.tolist()) for name, cells in zip(names, body, strict=True)]
    lead = tr("{ref} lists the weights and thresholds of layer {number}.", ref=REF, number=depth)
    return grids(caption, Table((first, *columns)), lead, None)


def _outputs(part: Part, names: Sequence[str]) -> Iterator[Block]:
    neurons = part.transform.neurons
    if all((neuron.offset, neuron.scale, neuron.power) == (0, 1, 1) for neuron in neurons):
        return
    back: Formula = fraction(_O, sub("q", "j")), "+", sub("c", "j")
    columns = {"c": [neuron.offset for neuron in neurons], "q": [neuron.scale for neuron in neurons]}
    yield Paragraph(tr("Each output is scaled back to give the prediction {y}:", y=symbol("y", "j")))
    powers = [neuron.power for neuron in neurons]
    if set(powers) == {1}:
        yield Equation((_Y, "=", back))
    else:
        columns["p"] = powers
        if set(powers) != {0}:
            yield Equation((_Y, "=", sup(brackets(back), ("1/", sub("p", "j")))))
        if 0 in powers:
            yield Equation((_Y, "=exp", brackets(back)))
        if 0 in powers and len(set(powers)) > 1:
            yield Paragraph(tr("The second form is for an output whose {p} is 0.", p=symbol("p", "j")))
    table = _constants("j", tr("Output"), names, columns)
    yield from grids(tr("Scaling of the outputs"), table, tr("{ref} gives these constants.", ref=REF), None)


def _last_steps(model: Model) -> Iterator[Block]:
    for name, (low, high) in zip(model.output_names, model.bounds, strict=False):
        if low is not None:
            yield Paragraph(tr("A prediction of “{name}” below {limit} is raised to that.", name=name, limit=low))
        if high is not None:
            yield Paragraph(tr("A prediction of “{name}” above {limit} is lowered to that.", name=name, limit=high))
    if model.temperature != 1:
        yield Paragraph(
            tr(
                "To calibrate them, the probabilities are raised to the power {power} and scaled to sum to 1.",
                power=format_number(1 / model.temperature, _DIGITS),
            )
        )
    if odds := model.decision.odds:
        factors = ", ".join(format_number(factor, _DIGITS) for factor in odds)
        yield Paragraph(
            tr("To suit the true proportions, the classes' odds are multiplied by {factors}.", factors=factors)
        )


def _constants(index: str, title: str, names: Sequence[str], columns: Mapping[str, Sequence[float | None]]) -> Table:
    """As text, since a table's usual four digits would not give the predictions back."""
    numbers = (
        Column.of_texts(
            symbol(letter, index), ["" if v is None else with_minus(format_number(v, _DIGITS)) for v in values]
        )
        for letter, values in columns.items()
    )
    places = Column(symbol(index), "number", np.arange(1.0, len(names) + 1))
    return Table((places, Column.of_texts(title, names), *numbers))

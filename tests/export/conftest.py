"""Models that between them use every step of the description, and rows to try them on."""

from datetime import datetime

import numpy as np
import pytest

from benchmarks.exports.agreement import rows_of
from bpdesk.core.messages import Message
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.variables import Variable
from bpdesk.engine.network import Architecture, Stack
from bpdesk.export.context import ExportContext
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.transforms import OutputScale, TargetTransform, identity_transform

HOSTILE = (
    "=1+1",
    'a"b*/',
    "Size <2mm & R&D",
    "two\nlines'''\"\"\"",
    "ends in \\",
    "what??/",
    "*",
    "end",
    "温度(℃)",
    "usa",
    "USA",
    "<r><t>x</t></r>",
    "%{ $name {0} @ _x000D_",
    "007",
    "Ⅱ级",
    "Straße é",
    "\u202e\u2028\r\x1b#N/A",
)
# Other spellings of those levels, then texts that are none of them though a wildcard or a prefix would match.
RESPELLED = (" u s a ", "ＵＳＡ", "END\u00a0", "ii 级", "ⅱ级", "温度（°C）", "STRASSE É", "Straße e\u0301")
UNKNOWN = ("?sa", "us", "usaa", "7", "e*")
VERDICT = (Message("better", "“{name}” is predicted well.", name=HOSTILE[3]),)
DAY = 86_400.0


def _number(name, low, high, kind="number"):
    return Variable(name, kind, low, high, (low + high) / 2)


def _text(name, levels):
    return Variable(name, "category", 0.0, len(levels) - 1.0, 0.0, tuple(levels))


def _part(features, hidden, activations, neurons, networks=1, weights=None, steepness=1.0, spread=0.5):
    architecture = Architecture((len(features), *hidden, len(neurons)), activations)
    random = np.random.default_rng(architecture.weight_count)
    values = random.normal(0, spread, (networks, architecture.weight_count))
    stack = Stack(architecture, values, steepness ** np.arange(1.0, networks + 1))
    return Part(Encoding(tuple(features)), stack, TargetTransform(tuple(neurons)), weights or (1.0,) * len(neurons))


def _ensemble():
    inputs = (
        _number("a", -3.0, 5.0),
        _text("mix", ["p", "q", "r"]),
        _number("when", 19_000 * DAY, 19_100 * DAY, "date"),
    )
    inputs += (_number("b", 1.0, 900.0), _text("on", ["no", "yes"]))
    plain = [Feature(0, 0.5, 1.0, 0.25), *(Feature(1, 0.2 + 0.1 * code, 0.0, 1.0, code) for code in range(3))]
    plain += [Feature(2, 19_020 * DAY, 19_050 * DAY, 0.02 / DAY), Feature(4, 0.3, 0.5, 2.0, 1)]
    softened = [
        Feature(3, 40.0, 20.0, 0.03, low=2.0, high=60.0, tail=6.0),
        *(Feature(0, 0.7, low, 1.0, low=low, high=low + 1) for low in (-1.0, 0.0, 1.0)),
        *plain[::-1],
        Feature(3, 40.0, 2.0, 0.5, low=0.5, high=0.5, tail=0.5),
        Feature(0, 0.5, 0.0, 0.1, low=0.0),
    ]
    parts = (
        _part(softened, (5, 3), ("relu", "squareplus", "linear"), [OutputScale(2, 1.0, 2.0, 0.0), OutputScale(0)], 3),
        _part(plain, (1,), ("tanh", "logsig"), [OutputScale(1, -0.5, 0.3, 0.5)], 2, (0.6,), steepness=1.7),
        _part(plain, (), ("linear",), [OutputScale(o, -2.0 * o, 0.5) for o in range(3)], 1, (0.3, 0.4, -0.2)),
    )
    targets = tuple(_number(name, -4.0, 4.0) for name in "uvw")
    model = Model(inputs, targets, parts, bounds=((0.0, None), (None, None), (2.6, 3.0)))
    random = np.random.default_rng(1)
    raw = np.column_stack([random.uniform(v.low, v.high + 0.99 * bool(v.levels), 24) for v in inputs])
    raw[:, 2] = raw[:, 2] // 21_600 * 21_600
    raw[random.random(raw.shape) < 0.15] = np.nan
    wild = [[-40.0, "q", datetime(2021, 1, 1), -5.0, "no"], ["<0.01", " R", None, 1e5, "maybe"]]
    wild.append([1.0, "  ", None, 3.0, "no"])
    return model, [*rows_of(inputs, raw), *wild, [5.5, "s", datetime(2022, 2, 1), None, "YES"]]


def _classes(coding):
    inputs = (_number("a", -2.0, 2.0), _number("b", -2.0, 2.0))
    features, neurons = [Feature(0, 0.0, 0.0, 1.0), Feature(1, 0.1, 0.0, 1.0)], identity_transform(3).neurons
    if coding == "binary":
        parts, temperature = (_part(features, (4,), ("logsig", "logsig"), neurons, spread=3.0),), 1.0
    else:
        relu = _part(features, (4,), ("relu", "softmax"), neurons, 2, (0.7,) * 3, spread=1.5)
        parts, temperature = (relu, _part(features, (), ("softmax",), neurons, 1, (0.3,) * 3)), 0.4
    model = Model(inputs, (_text("kind", ["1", "b", "甲"]),), parts, coding, temperature=temperature)
    # The last rows would overflow a plain exp().
    return model, [*np.random.default_rng(2).uniform(-2, 2, (30, 2)).tolist(), [None, 1.0], [3e3, -2e3], [-4e4, 1.0]]


def _hostile_levels():
    inputs = (_text(HOSTILE[1], HOSTILE),)
    features = [Feature(0, 1 / len(HOSTILE), 0.0, 1.0, code) for code in range(len(HOSTILE))]
    part = _part(features, (), ("softmax",), identity_transform(len(HOSTILE)).neurons, spread=0.1)
    part.stack.layers()[0][0, :-1] += 3 * np.eye(len(HOSTILE))  # Each level gives the class of its own name.
    model = Model(inputs, (_text(HOSTILE[0], HOSTILE),), (part,), "softmax")
    return model, [[text] for text in (*HOSTILE, *RESPELLED, *UNKNOWN, HOSTILE[0])]


def _hostile_names():
    inputs = tuple(_number(name, 0.0, 1.0) for name in HOSTILE)
    features = [Feature(source, 0.5, 0.5, 2.0) for source in range(len(inputs))]
    part = _part(features, (2,), ("tanh", "linear"), [OutputScale(output) for output in range(len(inputs))])
    return Model(inputs, inputs[::-1], (part,)), np.random.default_rng(3).random((2, len(inputs))).tolist()


@pytest.fixture(scope="session")
def built_trials():
    models = {
        "ensemble": _ensemble(),
        "softmax": _classes("softmax"),
        "binary": _classes("binary"),
        "hostile levels": _hostile_levels(),
        "hostile names": _hostile_names(),
    }
    return {
        name: (ExportContext(model, name="".join(HOSTILE), verdict=VERDICT, verdict_code="better"), rows)
        for name, (model, rows) in models.items()
    }

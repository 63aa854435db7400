"""One small network that imitates a model (distillation; Bucilă, Caruana and Niculescu-Mizil 2006)."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data.encoding import Encoding, Feature, fit_encoding
from bpdesk.data.splits import subsample
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.rows import Job, Rows
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.transforms import OutputScale, TargetTransform, fit_transform, identity_transform
from bpdesk.model.priors import network_signs
from bpdesk.model.problem import plain_width

Progress = Callable[[float], None]

MOST_NEURONS = 50
_PAGE_WEIGHTS = 100
_FEWEST_USUAL_NEURONS, _MOST_USUAL_NEURONS = 3, 8
_DIGITS = 6
_FEWEST_EXAMPLES, _MOST_EXAMPLES = 1500, 2500
_FURTHEST_MIX = 0.5
_STARTS, _TRIAL_EPOCHS, _EPOCHS = 6, 20, 120
# Past this many multiplications a step, Levenberg-Marquardt is slower than many more steps of L-BFGS.
_MOST_LM_WORK, _LBFGS_STEPS_PER_LM = 1e8, 6
_DECAY = {"linear": 1e-5, "softmax": 3e-4, "logsig": 1e-5}


def distil(
    teachers: Sequence[tuple[Model, np.ndarray]],
    neurons: int | None,
    seed: int,
    progress: Progress,
    signs: np.ndarray | None = None,
) -> list[Model]:
    """A student for each teacher and its raw rows. With no `neurons` it has about as many as fit on a page.

    It keeps the `signs` that were required of the teachers.
    """
    hidden = neurons or _usual_neurons(teachers[0][0])
    students: list[Model] = []

    def report(fraction: float) -> None:
        progress((len(students) + fraction) / len(teachers))

    for teacher, raw in teachers:
        students.append(_imitate(teacher, raw, hidden, seed, report, signs))
    return students


def _usual_neurons(model: Model) -> int:
    outputs = len(model.output_names)
    neurons = _PAGE_WEIGHTS // (plain_width(model.inputs) + outputs + 1)
    neurons = min(max(neurons, _FEWEST_USUAL_NEURONS), _MOST_USUAL_NEURONS)
    return min(max(neurons, outputs), MOST_NEURONS)


def _imitate(
    teacher: Model, raw: np.ndarray, hidden: int, seed: int, progress: Progress, signs: np.ndarray | None
) -> Model:
    """Learns the teacher's answers on and between these rows. Its numbers are short enough to copy by hand."""
    raw = subsample(raw, _MOST_EXAMPLES)
    examples = teacher.derived.completed(np.vstack([raw, _between(raw, teacher, seed)]))
    answers = teacher.predict_raw(examples)
    outputs = len(teacher.output_names)
    encoding = _encoding(raw, teacher)
    transform = identity_transform(outputs) if teacher.coding else _transform(answers, teacher)
    last = {None: "linear", "softmax": "softmax", "binary": "logsig"}[teacher.coding]
    architecture = Architecture((len(encoding.features), hidden, outputs), ("tanh", last))
    job = Job(Rows(encoding.apply(examples), transform.apply(answers)))
    if signs is not None:
        job = replace(job, signs=network_signs(signs, encoding, transform))
    stack = _train(architecture, job, seed, progress)
    stack = replace(stack, weights=np.vectorize(_short)(stack.weights))
    part = Part(encoding, stack, transform, (1.0,) * outputs).in_table_order()
    return Model(teacher.inputs, teacher.targets, (part,), teacher.coding, teacher.bounds)


def _between(raw: np.ndarray, teacher: Model, seed: int) -> np.ndarray:
    """With few rows a network could match them all and still stray between them, so cases are added there."""
    random = np.random.default_rng(seed)
    count = max(0, _FEWEST_EXAMPLES - len(raw))
    near, far = raw[random.integers(len(raw), size=(2, count))]
    share = random.uniform(0, _FURTHEST_MIX, (count, 1))
    is_text = [variable.kind == "category" for variable in teacher.inputs]
    swapped = np.where(random.random(near.shape) < share, far, near)
    return np.where(is_text | np.isnan(far), swapped, near + share * (far - near))


def _encoding(raw: np.ndarray, teacher: Model) -> Encoding:
    """Of the teacher's inputs only. Wild values are softened only if it clips them too, which a forecast must not."""
    taught = [feature for part in teacher.parts for feature in part.encoding.features]
    sources = {feature.source for feature in taught}
    clips = any(feature.low is not None for feature in taught)
    features = fit_encoding(raw, np.arange(len(raw)), teacher.inputs, "robust" if clips else "minmax").features
    return Encoding(tuple(_shortened(feature) for feature in features if feature.source in sources))


def _transform(answers: np.ndarray, teacher: Model) -> TargetTransform:
    powers = [0.0 if target.logarithmic else 1.0 for target in teacher.targets]
    neurons = []
    for n in fit_transform(answers, range(answers.shape[1]), "zscore", powers).neurons:
        # Its tanh neurons cannot run away, so it needs no clip, unless an exponential follows them.
        high = _short(n.high) if n.high and not n.power else None
        neurons.append(OutputScale(n.output, _rounded(n.offset, n.scale), _short(n.scale), n.power, high=high))
    return TargetTransform(tuple(neurons))


def _shortened(feature: Feature) -> Feature:
    fill, offset = _rounded(feature.fill, feature.scale), _rounded(feature.offset, feature.scale)
    return replace(feature, fill=fill, offset=offset, scale=_short(feature.scale), tail=_short(feature.tail))


def _short(value: float) -> float:
    return float(f"{value:.{_DIGITS}g}")


def _rounded(value: float, scale: float) -> float:
    """To the decimals that matter once it is multiplied by `scale`."""
    return round(value, 4 + math.floor(math.log10(scale))) if scale else value


def _train(architecture: Architecture, job: Job, seed: int, progress: Progress) -> Stack:
    """A few starts get a short trial, and the best goes on."""
    small = architecture.weight_count**2 * job.training.targets.size <= _MOST_LM_WORK
    decay = _DECAY[architecture.activations[-1]]
    algorithm, pace = ("lm", 1) if small else ("lbfgs", _LBFGS_STEPS_PER_LM)

    def fitted(jobs: list[Job], epochs: int, done: float) -> Fit:
        settings = Settings().changed(algorithm=algorithm, max_epochs=epochs * pace, seed=seed, weight_decay=decay)
        fit = Fit(architecture, settings, jobs)
        for _ in fit.advance():
            progress(done + fit.progress / 2)
        return fit

    trial = fitted([replace(job, stream=(0, start)) for start in range(_STARTS)], _TRIAL_EPOCHS, 0)
    return fitted([replace(job, start=trial.stack().weights[trial.validation_errors.argmin()])], _EPOCHS, 0.5).stack()

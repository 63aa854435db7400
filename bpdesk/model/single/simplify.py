"""Simplify: one tanh network of a given size that imitates a finished model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.data.encoding import Encoding
from bpdesk.data.splits import subsample
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Stack
from bpdesk.engine.rows import Job
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import plain_width
from bpdesk.model.single.examples import between, usable_examples
from bpdesk.model.single.student import FullBatch, Student, plain_encoding, student_fit

Progress = Callable[[float], None]

MOST_NEURONS = 50
_PAGE_WEIGHTS = 100
_FEWEST_USUAL_NEURONS, _MOST_USUAL_NEURONS = 3, 8
_FEWEST_EXAMPLES, _MOST_EXAMPLES = 1500, 2500
_STARTS, _TRIAL_EPOCHS, _EPOCHS = 6, 20, 120
# Past this many multiplications a step, Levenberg-Marquardt is slower than many more steps of L-BFGS.
_MOST_LM_WORK, _LBFGS_STEPS_PER_LM = 1e8, 6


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
    models: list[Model] = []

    def report(fraction: float) -> None:
        progress((len(models) + fraction) / len(teachers))

    for teacher, rows in teachers:
        raw = subsample(rows, _MOST_EXAMPLES)
        random = np.random.default_rng(seed)
        near, far = raw[random.integers(len(raw), size=(2, max(0, _FEWEST_EXAMPLES - len(raw))))]
        cases = np.vstack([raw, between(near, far, teacher.inputs, random)])
        examples = usable_examples(teacher, cases, teacher.predict_raw(cases))
        student = Student.of(teacher, _encoding(raw, teacher), examples, (hidden,), "tanh", signs)
        models.append(student.model(_train(student, seed, report)))
    return models


def _usual_neurons(model: Model) -> int:
    outputs = len(model.output_names)
    neurons = _PAGE_WEIGHTS // (plain_width(model.inputs) + outputs + 1)
    neurons = min(max(neurons, _FEWEST_USUAL_NEURONS), _MOST_USUAL_NEURONS)
    return min(max(neurons, outputs), MOST_NEURONS)


def _encoding(raw: np.ndarray, teacher: Model) -> Encoding:
    """Of the teacher's inputs only. Wild values are softened only if it clips them too, which a forecast must not."""
    taught = [feature for part in teacher.parts for feature in part.encoding.features]
    sources = {feature.source for feature in taught}
    clips = any(feature.low is not None for feature in taught)
    return plain_encoding(raw, teacher.inputs, "robust" if clips else "minmax", lambda each: each.source in sources)


def _train(student: Student, seed: int, progress: Progress) -> Stack:
    """A few starts get a short trial, and the best goes on."""
    architecture, job = student.architecture, student.job
    small = architecture.weight_count**2 * job.training.targets.size <= _MOST_LM_WORK

    def fitted(jobs: list[Job], epochs: int, done: float) -> Fit:
        rule = FullBatch("lm", epochs) if small else FullBatch("lbfgs", epochs * _LBFGS_STEPS_PER_LM)
        fit = student_fit(architecture, rule, jobs, seed)
        for _ in fit.advance():
            progress(done + fit.progress / 2)
        return fit

    trial = fitted([replace(job, stream=(0, start)) for start in range(_STARTS)], _TRIAL_EPOCHS, 0)
    return fitted([replace(job, start=trial.stack().weights[trial.validation_errors.argmin()])], _EPOCHS, 0.5).stack()

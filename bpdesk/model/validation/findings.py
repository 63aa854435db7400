"""What else the verdict points out: memorising, the noise floor, recurring mixes, the latest rows and suspect ones."""

from collections.abc import Iterator

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.checks import giveaways, sentinels
from bpdesk.data.repeats import missing_input, true_repeats
from bpdesk.data.splits import Split
from bpdesk.data.variables import name_cells
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem
from bpdesk.model.validation.dependence import Mixes
from bpdesk.model.validation.folds import learning_rows
from bpdesk.model.validation.scoring import HeldOut, describe_error, error_of
from bpdesk.model.validation.verdict import TargetVerdict

_FEWEST_VALUES_PER_WEIGHT = 2
_ROWS_PER_INPUT_TO_SEE = 5
# Memorising: the unseen error is this many times the seen one, and above it by this share of the mean's error.
_MEMORISING_RATIO = 2.5
_MEMORISING_MARGIN = 0.2
# A noise floor needs so many repeats that differ, and this share of all the repeats.
_FEWEST_DIFFERING = 3
_LEAST_SHARE_DIFFERING = 0.25
_MOST_SUSPECTS = 5
_SUSPECT_PROBABILITY = 0.01
# In standard deviations of the errors, judged by their median so that the suspects do not hide each other.
_SUSPECT_DEVIATIONS = 5.0
_DEVIATIONS_PER_MEDIAN = 1.48
_LEAST_SUSPECT_ERROR = 0.2  # In standard deviations of the target.


def caveats(problem: Problem) -> list[Message]:
    """Faults of the table that make the scores untrue."""
    return [finding.message for find in (giveaways, sentinels) for finding in find(problem.table, problem.roles)]


def too_many_weights(problem: Problem, model: Model) -> Iterator[Message]:
    """Not for Auto and Bayesian regularisation: they hold their weights back, so the count means little."""
    answers = problem.answers[problem.rows(Split.TRAINING)]
    values = len(answers) if problem.classifies else int((~np.isnan(answers)).sum())
    weights = model.parts[0].stack.architecture.weight_count
    if problem.settings.algorithm not in ("auto", "br") and values < _FEWEST_VALUES_PER_WEIGHT * weights:
        yield Message(
            "few_rows_per_weight",
            "The network has {weights} weights to fit {values} values, so it can memorise them. A small training "
            "error proves nothing here.",
            weights=weights,
            values=values,
        )


def memorising(problem: Problem, predicted: np.ndarray, verdicts: list[TargetVerdict]) -> Iterator[Message]:
    rows = problem.rows(Split.TRAINING)
    for verdict, seen in zip(verdicts, error_of(problem, rows, predicted[rows]).tolist(), strict=True):
        if not verdict.scores:
            continue
        unseen, baseline = verdict.scores[0].error, verdict.scores[1].error
        if unseen > _MEMORISING_RATIO * seen and unseen - seen > _MEMORISING_MARGIN * baseline:
            yield Message(
                "memorising",
                "“{name}” is fitted far better on the training rows ({seen}) than on unseen rows ({unseen}), "
                "a sign of memorising. Go by the unseen figure.",
                name=verdict.name,
                seen=describe_error(seen, problem.classifies),
                unseen=describe_error(unseen, problem.classifies),
            )


def noise_floors(problem: Problem) -> list[float | None]:
    """Per target, the pooled standard deviation between rows with the same inputs. Mere copies do not count."""
    if problem.classifies:
        return [None]
    rows = learning_rows(problem)
    cases = true_repeats(problem.table, problem.roles, rows)
    floors: list[float | None] = []
    for values in problem.answers[rows].T:
        _, first, case = np.unique(cases[~np.isnan(values)], return_index=True, return_inverse=True)
        known = values[~np.isnan(values)]
        offsets = known - known[first][case]
        squares = ((offsets - (np.bincount(case, offsets) / np.bincount(case))[case]) ** 2).sum()
        repeats = len(known) - len(first)
        enough = np.count_nonzero(offsets) >= max(_FEWEST_DIFFERING, _LEAST_SHARE_DIFFERING * repeats)
        floors.append(float(squares / repeats) ** 0.5 if enough else None)
    return floors


def about_missing_input(problem: Problem) -> Iterator[Message]:
    if missing := missing_input(problem.table, problem.roles, learning_rows(problem)):
        yield missing.message


def about_noise(verdicts: list[TargetVerdict]) -> Iterator[Message]:
    for verdict in verdicts:
        if verdict.noise_floor:
            yield Message(
                "noise_floor",
                "Repeated measurements of “{name}” scatter by {floor}. That is the noise floor: expect no model to "
                "predict such measurements more closely.",
                name=verdict.name,
                floor=float(f"{verdict.noise_floor:.3g}"),
            )


def about_mixes(problem: Problem, mixes: Mixes) -> Message:
    return Message(
        "mixes",
        "Only {count} combinations of {columns} recur under different conditions. A known mix is easier to "
        "predict than a new one, so both were checked, and each prediction's interval uses the one that applies.",
        count=len(mixes.known),
        columns=[problem.inputs[column].name for column in mixes.columns],
    )


def too_few_to_see(problem: Problem, verdicts: list[TargetVerdict]) -> Iterator[Message]:
    rows, inputs = len(learning_rows(problem)), len(problem.inputs)
    if rows < _ROWS_PER_INPUT_TO_SEE * inputs and not all(verdict.has_signal for verdict in verdicts):
        yield Message(
            "few_rows_per_input",
            "{rows} rows are few for {inputs} inputs, so a real effect could go unseen. More runs would tell: see "
            "Next experiments under Optimize.",
            rows=rows,
            inputs=inputs,
        )


def about_latest(problem: Problem, held_out: HeldOut) -> Iterator[Message]:
    times = held_out.partition.times
    if times is None:
        return
    rows = held_out.partition.folds[-1].held
    network = error_of(problem, rows, held_out.network[rows])
    linear = error_of(problem, rows, held_out.baselines["linear"][rows])
    for target, error, other in zip(problem.targets, network.tolist(), linear.tolist(), strict=True):
        if not np.isnan(error):
            yield Message(
                "latest_rows",
                "On the last {count} rows ({first} to {last}), unseen, “{name}” has {error}; a linear fit has {other}.",
                count=len(rows),
                first=times.text_of(times.values[rows].min()),
                last=times.text_of(times.values[rows].max()),
                name=target.name,
                error=describe_error(error, problem.classifies),
                other=describe_error(other, problem.classifies),
            )


def suspects(problem: Problem, held_out: HeldOut, target: int, spread: np.ndarray) -> np.ndarray:
    """The rows whose answer is far from what the other rows imply, worst first. `spread` is per held row."""
    rows = held_out.partition.held
    answers = problem.answers[rows]
    network, linear = held_out.network[rows], held_out.baselines["linear"][rows]
    if problem.classifies:
        probability = np.maximum((network * answers).sum(axis=1), (linear * answers).sum(axis=1))
        worst = np.argsort(probability, kind="stable")[:_MOST_SUSPECTS]
        return rows[worst[probability[worst] < _SUSPECT_PROBABILITY]]
    errors = (network - answers)[:, target]
    sizes = np.abs(errors) / np.maximum(spread[:, target], 1e-300)
    far = sizes > _SUSPECT_DEVIATIONS * _DEVIATIONS_PER_MEDIAN * np.nanmedian(sizes)
    far &= np.abs(errors) > _LEAST_SUSPECT_ERROR * np.nanstd(answers[:, target])
    # Unless the linear fit errs the same way, by half as much or more, the fault is the network's and not the row's.
    far &= (linear - answers)[:, target] * errors > errors**2 / 2
    return rows[far][np.argsort(-sizes[far], kind="stable")[:_MOST_SUSPECTS]]


def about_suspects(problem: Problem, held_out: HeldOut, target: int, rows: np.ndarray) -> Message:
    variable = problem.targets[target]
    outputs = held_out.network[rows]
    if problem.classifies:
        expected = [Message("part.quoted", "“{text}”", text=variable.levels[code]) for code in outputs.argmax(axis=1)]
    else:
        expected = outputs[:, target].tolist()
    return Message(
        "suspect_rows",
        "“{name}” may be mismeasured or mistyped: {cells}. The other rows suggest {expected}.",
        name=variable.name,
        cells=name_cells(problem.table, variable.name, rows),
        expected=expected,
    )

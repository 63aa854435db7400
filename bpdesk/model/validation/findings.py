"""What else the verdict points out: memorising, the noise floor, groups, drift, and mistyped or suspect rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.checks.giveaways import giveaways
from bpdesk.data.checks.miscoded import sentinels, written_once
from bpdesk.data.checks.mixed_units import mixed_units
from bpdesk.data.repeats import missing_input, true_repeats
from bpdesk.data.result_texts import censored_cells
from bpdesk.data.splits import Split
from bpdesk.data.variables import name_cells
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.scales import on_scale, slopes
from bpdesk.model.problem import Problem
from bpdesk.model.validation.dependence.probe import standardised
from bpdesk.model.validation.dependence.sequence import autocorrelation, in_order
from bpdesk.model.validation.patches import few_patches
from bpdesk.model.validation.scars import about_scars
from bpdesk.model.validation.scoring import HeldOut, error_of
from bpdesk.model.validation.sentences import describe_error
from bpdesk.model.validation.verdict import TargetVerdict, factor_of

_FEWEST_VALUES_PER_WEIGHT = 2
_FEWEST_CENSORED, _LEAST_SHARE_CENSORED = 3, 0.1
# Memorising: the unseen error is this many times the seen one, and above it by this share of the mean's error.
_MEMORISING_RATIO = 2.5
_MEMORISING_MARGIN = 0.2
# A noise floor needs so many repeats that differ, and this share of all the repeats.
_FEWEST_DIFFERING = 3
_LEAST_SHARE_DIFFERING = 0.25
_ALIKE_BY_CHANCE = 2  # In standard errors of a correlation.
_MOST_SUSPECTS = 5
_SUSPECT_PROBABILITY = 0.01
_SUSPECTS_BY_CHANCE = 0.1  # In a table whose classes are all right.
_LEAP = 1.5  # Suspects are missed by this many times as much as any other row, or they are only the end of a tail.
# In standard deviations of the errors, judged by their median so that the suspects do not hide each other.
_SUSPECT_DEVIATIONS = 5.0
_DEVIATIONS_PER_MEDIAN = 1.48
_LEAST_SUSPECT_ERROR = 0.2  # In standard deviations of the target.


def caveats(problem: Problem) -> list[Message]:
    """Faults of the table that make the scores untrue, and declared limits that the training rows break."""
    finders = giveaways, sentinels, mixed_units, written_once
    faults = [finding.message for find in finders for finding in find(problem.table, problem.roles)]
    return [
        *faults,
        *_few_patches(problem),
        *_off_the_scale(problem),
        *about_scars(problem),
        *(note for note in problem.notes if note.code == "bounds_broken"),
    ]


def _few_patches(problem: Problem) -> Iterator[Message]:
    if patches := few_patches(problem):
        yield Message(
            "few_patches",
            "Most points with “{name}” = {level} lie in about {count} [patch|patches]. Any input that differs "
            "there seems to explain them, so the scores may be luck. Add points from other places.",
            name=problem.targets[0].name,
            level=problem.targets[0].levels[patches.code],
            count=patches.count,
        )


def _off_the_scale(problem: Problem) -> Iterator[Message]:
    for target in problem.targets:
        column = problem.table[target.name]
        rows = np.setdiff1d(list(censored_cells(column)), list(problem.roles.excluded)).astype(int)
        if len(rows) >= max(_FEWEST_CENSORED, _LEAST_SHARE_CENSORED * len(column.values)):
            yield Message(
                "off_the_scale",
                "“{target}” is off the scale in {count} rows, such as {cells}, which are left out. Predictions near "
                "that end fall short, and recipes that go beyond it may be missed.",
                target=target.name,
                count=len(rows),
                cells=name_cells(problem.table, target.name, rows[:1]),
            )


def is_doubted(target: str, found: Sequence[Message]) -> bool:
    """Whether any fault bears on this target's scores. One that names no target bears on all; a limit, on none."""
    return any(caveat.code != "bounds_broken" and caveat.arguments.get("target", target) == target for caveat in found)


def too_many_weights(problem: Problem, model: Model) -> Iterator[Message]:
    """Not for Auto and Bayesian regularisation: they hold their weights back, so the count means little."""
    answers = problem.answers[problem.rows(Split.TRAINING)]
    values = len(answers) if problem.classifies else int((~np.isnan(answers)).sum())
    weights = model.parts[0].stack.architecture.weight_count
    if problem.settings.algorithm not in ("auto", "br") and values < _FEWEST_VALUES_PER_WEIGHT * weights:
        yield Message(
            "few_rows_per_weight",
            "The network has {weights} weights to fit only {values} values, so it can overfit them. A small training "
            "error proves nothing here.",
            weights=weights,
            values=values,
        )


def memorising(problem: Problem, predicted: np.ndarray, verdicts: list[TargetVerdict]) -> Iterator[Message]:
    rows = problem.rows(Split.TRAINING)
    errors = error_of(problem, rows, predicted[rows]).tolist()
    for target, verdict, seen in zip(problem.targets, verdicts, errors, strict=True):
        if not verdict.scores:
            continue
        unseen, baseline = verdict.scores[0].error, verdict.scores[1].error
        if unseen > _MEMORISING_RATIO * seen and unseen - seen > _MEMORISING_MARGIN * baseline:
            yield Message(
                "memorising",
                "“{name}” is fitted far better on the training rows ({seen}) than on unseen rows ({unseen}), a sign of "
                "overfitting. Rely on the figure for unseen rows.",
                name=verdict.name,
                seen=describe_error(seen, target),
                unseen=describe_error(unseen, target),
            )


def noise_floors(problem: Problem, verdicts: Sequence[TargetVerdict]) -> list[float | None]:
    """Per target, the pooled standard deviation between repeats of a row. Mere copies do not count.

    A scatter that the model's own error is below cannot be a floor: those repeats are noisier than the other rows.
    """
    if problem.classifies:
        return [None]
    rows = problem.dependence.rows
    cases = true_repeats(problem.table, problem.roles, rows)
    floors: list[float | None] = []
    for values, verdict in zip(on_scale(problem.answers[rows], problem.targets).T, verdicts, strict=True):
        _, first, case = np.unique(cases[~np.isnan(values)], return_index=True, return_inverse=True)
        known = values[~np.isnan(values)]
        offsets = known - known[first][case]
        squares = ((offsets - (np.bincount(case, offsets) / np.bincount(case))[case]) ** 2).sum()
        repeats = len(known) - len(first)
        enough = np.count_nonzero(offsets) >= max(_FEWEST_DIFFERING, _LEAST_SHARE_DIFFERING * repeats)
        floor = float(squares / max(repeats, 1)) ** 0.5
        floors.append(floor if enough and verdict.scores and floor <= verdict.scores[0].error else None)
    return floors


def about_missing_input(problem: Problem) -> Iterator[Message]:
    if missing := missing_input(problem.table, problem.roles, problem.dependence.rows):
        yield missing.message


def about_noise(verdicts: list[TargetVerdict]) -> Iterator[Message]:
    for verdict in verdicts:
        if verdict.noise_floor:
            floor: object = float(f"{verdict.noise_floor:.3g}")
            if verdict.logarithmic:
                floor = Message("part.factor", "a factor of {factor}", factor=factor_of(verdict.noise_floor))
            yield Message(
                "noise_floor",
                "Repeated measurements of “{name}” scatter by {floor}. That is the measurement noise: no model can be "
                "expected to predict such measurements more closely.",
                name=verdict.name,
                floor=floor,
            )


def about_groups(question: Message) -> Message:
    return Message(
        "mixes.question",
        "{question} Both were checked. Answer on the Results page, or with --set predict_for=new or known.",
        question=question,
    )


def about_typos(problem: Problem, predicted: np.ndarray, verdicts: Sequence[TargetVerdict] = ()) -> Iterator[Message]:
    """The inputs' slips, each target's wild cells and, if it has been scored, what its error would be with them."""
    yield from (note for note in problem.notes if note.code == "decimal_slip")
    for index, rows in enumerate(problem.typos):
        if not len(rows):
            continue
        target = problem.targets[index]
        name = target.name
        yield Message(
            "mistyped",
            "“{name}” is almost surely mistyped: {cells}. The other rows suggest {expected}. Such rows are left out; "
            "correct them, or pin them to training if they are right.",
            name=name,
            cells=name_cells(problem.table, name, rows),
            expected=predicted[rows, index],
        )
        if verdicts and verdicts[index].scores:
            error = verdicts[index].scores[0].error
            others = np.count_nonzero(~np.isnan(problem.answers[problem.dependence.rows, index]))
            squares = others * error**2 + np.nansum(problem.errors(rows, predicted[rows])[:, index] ** 2)
            yield Message(
                "mistyped.scores",
                "Without those rows the error of “{name}” is {without}; with them it would be {within}.",
                name=name,
                without=describe_error(error, target),
                within=describe_error((squares / (others + len(rows))) ** 0.5, target),
            )


def about_drift(problem: Problem, held_out: HeldOut, verdicts: Sequence[TargetVerdict]) -> Iterator[Message]:
    sequence = held_out.partition.dependence.sequence
    if sequence is None or not sequence.drift:
        return
    held = held_out.partition.held
    held = held[in_order(sequence.times, held)]
    by_lag = autocorrelation(standardised(problem.errors(held, held_out.network[held])))
    alike = by_lag[min(sequence.stride, len(held) - 1)]
    drifting = alike >= min(alike.max(), _ALIKE_BY_CHANCE / len(held) ** 0.5)
    for target, verdict, drifts in zip(problem.targets, verdicts, drifting | problem.classifies, strict=False):
        if sequence.gap and verdict.scores and drifts:
            errors = verdict.scores[0].by_fold
            yield Message(
                "drift",
                "The errors of “{name}” drift over time (from {low} to {high}, by period), so later predictions may be "
                "worse. Retrain often.",
                name=verdict.name,
                low=describe_error(min(errors), target),
                high=describe_error(max(errors), target),
            )
    times = sequence.times
    rows = held_out.partition.folds[-1].held
    network = error_of(problem, rows, held_out.network[rows])
    linear = error_of(problem, rows, held_out.baselines["linear"][rows])
    for target, error, other in zip(problem.targets, network.tolist(), linear.tolist(), strict=True):
        if not np.isnan(error) and not np.isnan(times.values[rows]).all():
            yield Message(
                "latest_rows",
                "On the last {count} rows ({first} to {last}), which were not used for training, “{name}” has {error}; "
                "a linear fit has {other}.",
                count=len(rows),
                first=times.text_of(np.nanmin(times.values[rows])),
                last=times.text_of(np.nanmax(times.values[rows])),
                name=target.name,
                error=describe_error(error, target),
                other=describe_error(other, target),
            )


def suspects(
    problem: Problem, model: Model, held_out: HeldOut, verdicts: Sequence[TargetVerdict]
) -> tuple[list[Message], list[int]]:
    """What to say of the rows that look mismeasured, and those rows."""
    held = held_out.partition.held
    spread = model.spread(problem.raw[held], held_out.network[held]) / slopes(held_out.network[held], problem.targets)
    messages, found = [], []
    for target, verdict in enumerate(verdicts):
        if verdict.has_signal and len(rows := _far_rows(problem, held_out, target, spread)):
            messages.append(_about_suspects(problem, held_out, target, rows))
            found += rows.tolist()
    return messages, found


def _far_rows(problem: Problem, held_out: HeldOut, target: int, spread: np.ndarray) -> np.ndarray:
    """The rows whose answer is far from what the other rows imply, worst first. `spread` is per held row."""
    rows = held_out.partition.held
    quadratic = held_out.baselines.get("quadratic", held_out.network)
    answers, network, linear, quadratic = (
        on_scale(values[rows], problem.targets)
        for values in (problem.answers, held_out.network, held_out.baselines["linear"], quadratic)
    )
    if problem.classifies:
        probability = np.maximum((network * answers).sum(axis=1), (linear * answers).sum(axis=1))
        worst = np.argsort(probability, kind="stable")[:_MOST_SUSPECTS]
        return rows[worst[probability[worst] < min(_SUSPECT_PROBABILITY, _SUSPECTS_BY_CHANCE / len(rows))]]
    errors = (network - answers)[:, target]
    sizes = np.abs(errors) / np.maximum(spread[:, target], 1e-300)
    far = sizes > _SUSPECT_DEVIATIONS * _DEVIATIONS_PER_MEDIAN * np.nanmedian(sizes)
    far &= np.abs(errors) > _SUSPECT_DEVIATIONS * _DEVIATIONS_PER_MEDIAN * np.nanmedian(np.abs(errors))
    far &= np.abs(errors) > _LEAST_SUSPECT_ERROR * np.nanstd(answers[:, target])
    # An empty input may be all that is wrong.
    far[far] = ~np.isnan(problem.raw[rows[far]]).any(axis=1)
    # Unless the linear fit errs the same way, by half as much or more, the fault is the network's and not the row's.
    far &= (linear - answers)[:, target] * errors > errors**2 / 2
    # Nor is it the row's if the quadratic fit, which can follow more, gets near it.
    far &= np.abs(quadratic - answers)[:, target] > np.abs(errors) / 2
    worst = np.argsort(-np.nan_to_num(sizes), kind="stable")[: _MOST_SUSPECTS + 1]
    leaps = np.flatnonzero(sizes[worst[:-1]] > _LEAP * sizes[worst[1:]])
    worst = worst[: leaps.max(initial=-1) + 1]
    return rows[worst[far[worst]]]


def _about_suspects(problem: Problem, held_out: HeldOut, target: int, rows: np.ndarray) -> Message:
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

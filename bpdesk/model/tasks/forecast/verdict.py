"""What the backtests say that a forecast is worth."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.model.tasks.forecast.backtest import Backtest, root_mean_square
from bpdesk.model.tasks.forecast.series import Series
from bpdesk.model.validation.metrics import score_numbers, standard_error
from bpdesk.model.validation.verdict import METHOD_NAMES, WEAKEST_FIRST, Score, TargetVerdict, Verdict

_FEWEST_ORIGINS = 10
_STRETCHES = 5
_LEAST_GAP = 0.02
_TELLING_DRIVERS = 0.8


def judge(series: Series, backtest: Backtest | None, refits: int, given: bool | None) -> Verdict:
    """`given` tells whether the backtests knew the drivers' later values; None if there are no drivers."""
    if backtest is None:
        return Verdict(Message("unchecked", "No backtest was made, so nothing is known of this forecast's error."))
    targets = tuple(_judge_target(series, backtest, target) for target in range(len(series.targets)))
    method = Message(
        "backtests",
        "Backtests: {origins} forecasts of up to {steps} steps, starting from {first} to {last}. Each used earlier "
        "values alone; times the model was trained afresh: {refits}.",
        origins=len(backtest.origins),
        steps=len(backtest.actual),
        first=series.timeline.text(backtest.origins[0]),
        last=series.timeline.text(backtest.origins[-1]),
        refits=refits,
    )
    findings = {
        None: [],
        True: [Message("drivers_given", "The backtests were given the drivers' real later values.")],
        False: [Message("drivers_in_turn", "In the backtests the drivers' later values were forecast in turn.")],
    }[given]
    weakest = min(targets, key=lambda target: WEAKEST_FIRST.index(target.code))
    return Verdict(weakest.sentence, targets, method, tuple(findings))


def worth_of_drivers(series: Series, in_turn: Backtest, given: Backtest) -> list[Message]:
    """A series that cannot be forecast by itself may follow closely from drivers that the user knows ahead."""
    return [
        Message(
            "drivers_would_help",
            "Given the drivers' real later values, “{name}” is forecast better: RMSE {given} against {in_turn}. "
            "Supply them if you know them ahead.",
            name=variable.name,
            given=given.rmse("network", target),
            in_turn=in_turn.rmse("network", target),
        )
        for target, variable in enumerate(series.targets)
        if len(given.origins) >= _FEWEST_ORIGINS
        and given.rmse("network", target) < _TELLING_DRIVERS * in_turn.rmse("network", target)
    ]


def _judge_target(series: Series, backtest: Backtest, target: int) -> TargetVerdict:
    scores = [_score(backtest, method, target) for method in backtest.methods(target)]
    network, rival = scores[0], min(scores[1:], key=lambda score: score.error)
    name, actual = series.targets[target].name, backtest.actual[:, :, target]
    figures = phrase(
        "RMSE {error} over up to {steps} steps ahead, against {rival_error} for “{rival}”",
        error=network.error,
        steps=int(np.flatnonzero(~np.isnan(actual).all(axis=1)).max(initial=0)) + 1,
        rival_error=rival.error,
        rival=METHOD_NAMES[rival.method],
    )
    mean_error = backtest.rmse("mean", target)
    margin = max(
        _LEAST_GAP * rival.error, standard_error(np.subtract(network.by_fold, rival.by_fold)), 1e-3 * mean_error
    )
    if len(backtest.origins) < _FEWEST_ORIGINS:
        sentence = Message(
            "too_few_rows",
            "“{name}”: the series allows only {count} backtests, too few to tell a good forecast from a lucky one "
            "({figures}).",
            name=name,
            count=len(backtest.origins),
            figures=figures,
        )
    elif _is_flat(scores, mean_error, backtest, target):
        sentence = Message(
            "no_signal",
            "“{name}” cannot be forecast from this table: its average does as well (RMSE {mean} against {error}).",
            name=name,
            mean=mean_error,
            error=network.error,
        )
    elif network.error < rival.error - margin:
        sentence = Message(
            "better", "“{name}”: the network beats every simple method: {figures}.", name=name, figures=figures
        )
    elif network.error > rival.error + margin:
        sentence = Message(
            "worse_than_simple", "“{name}”: a simple method forecasts better: {figures}.", name=name, figures=figures
        )
    else:
        sentence = Message(
            "same_as_simple",
            "“{name}”: the network is about level with the best simple method: {figures}.",
            name=name,
            figures=figures,
        )
    return TargetVerdict(name, sentence, tuple(scores))


def _is_flat(scores: Sequence[Score], mean_error: float, backtest: Backtest, target: int) -> bool:
    """No method beats the average, not even one step ahead."""
    scores = [score for score in scores if score.method != "mean"]
    first_step = min(backtest.rmse_by_step(score.method, target)[0] for score in scores)
    return 0 < 0.95 * mean_error < min(first_step, *(score.error for score in scores))


def _score(backtest: Backtest, method: str, target: int) -> Score:
    stretches = np.array_split(backtest.errors(method, target), min(_STRETCHES, len(backtest.origins)), axis=1)
    errors = [float(root_mean_square(stretch.ravel())) for stretch in stretches if not np.isnan(stretch).all()]
    scores = score_numbers(backtest.actual[:, :, target].ravel(), backtest.forecasts[method][:, :, target].ravel())
    return Score(method, scores.rmse, standard_error(np.array(errors)), scores.r2, tuple(errors))

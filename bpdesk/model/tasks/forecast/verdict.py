"""What the backtests say that a forecast is worth."""

from collections.abc import Iterator, Sequence

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.model.tasks.forecast.backtest import Backtest
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.series import Series
from bpdesk.model.validation.metrics import mean_square
from bpdesk.model.validation.significance import standard_error
from bpdesk.model.validation.verdict import METHOD_NAMES, Score, TargetVerdict, Verdict, grade_of, standing

_FEWEST_ORIGINS = 10
_FEWEST_ORIGINS_TO_GRADE = 3
_STRETCHES = 5
# A random walk that happens to drift often gains a little on its last value, but seldom halves the squared error.
_MOVING_ERROR = 0.7
_NEARLY = 0.9
# A method shows a signal by an RMSE under this share of the average's.
_SIGNAL_ERROR = 0.95
_TELLING_DRIVERS = 0.8  # Drivers are worth supplying if they cut the RMSE to this share.
_UNCHECKED = Message("unchecked.forecast", "No backtest was made, so nothing is known of this forecast's error.")


def judge(forecast: Forecast, refits: int, caveats: Sequence[Message]) -> Verdict:
    series = forecast.series
    backtest = forecast.backtest
    if backtest is None:
        return Verdict(findings=tuple(caveats)).headed(_UNCHECKED)
    doubtful = any(caveat.code != "steps_averaged" for caveat in caveats)  # Their mean is forecast no worse for that.
    targets = tuple(_judge_target(series, backtest, target, doubtful) for target in range(len(series.targets)))
    method = Message(
        "backtests",
        "Backtests: {origins} [forecast|forecasts] of up to {steps} [step|steps], starting from {first} to {last}. "
        "Each used earlier values only; the model was retrained {refits} [time|times].",
        origins=len(backtest.origins),
        steps=len(backtest.actual),
        first=series.timeline.text(backtest.origins[0]),
        last=series.timeline.text(backtest.origins[-1]),
        refits=refits,
    )
    return Verdict.of(targets, method, [*caveats, *_about_drivers(forecast)])


def _about_drivers(forecast: Forecast) -> Iterator[Message]:
    """A series that cannot be forecast by itself may follow closely from drivers that the user knows ahead."""
    if forecast.result.all_given:
        yield Message("drivers_given", "The backtests used the actual future values of the external inputs.")
    elif forecast.result.driver_channels:
        yield Message("drivers_in_turn", "In the backtests the future values of the external inputs were forecast too.")
        for target, variable in enumerate(forecast.series.targets):
            in_turn, given = (backtest.rmse("network", target) for backtest in forecast.backtests)
            if len(forecast.backtests[1].origins) >= _FEWEST_ORIGINS and given < _TELLING_DRIVERS * in_turn:
                yield Message(
                    "drivers_would_help",
                    "With the actual future values of the external inputs, “{name}” is forecast better: RMSE {given} "
                    "against {in_turn}. Supply them if you know them in advance.",
                    name=variable.name,
                    given=given,
                    in_turn=in_turn,
                )


def _judge_target(series: Series, backtest: Backtest, target: int, doubtful: bool) -> TargetVerdict:
    scores = [_score(backtest, method, target) for method in backtest.methods(target)]
    network = scores[0]
    rival = min(scores[1:], key=lambda score: score.error)
    name = series.targets[target].name
    actual = backtest.actual[:, :, target]
    figures = Message(
        "part.forecast_figures",
        "RMSE {error} over up to {steps} [step|steps] ahead, against {rival_error} for “{rival}”",
        error=network.error,
        steps=int(np.flatnonzero(~np.isnan(actual).all(axis=1)).max(initial=0)) + 1,
        rival_error=rival.error,
        rival=METHOD_NAMES[rival.method],
    )
    mean_error = backtest.rmse("mean", target)
    # Overlapping forecasts err together, so the evidence is the stretches of origins, not the single errors.
    code = standing(np.square(network.by_fold), np.square(rival.by_fold), mean_error**2)
    facts = {"name": name, "figures": figures}
    # Beating the average is easy for a series that wanders; to be good, it must also beat repeating the last value.
    last_error = backtest.rmse("last_value", target)
    idle = code != "better" and network.error >= _MOVING_ERROR * last_error
    skill = 1 - (network.error / mean_error) ** 2 if mean_error else 1.0
    if len(backtest.origins) < _FEWEST_ORIGINS:
        sentence = Message(
            "too_few_rows.forecast",
            "“{name}”: the series allows only {count} [backtest|backtests], too few to tell a good forecast from a "
            "lucky one ({figures}).",
            count=len(backtest.origins),
            **facts,
        )
    elif _is_flat(scores, mean_error, backtest, target):
        sentence = Message(
            "no_signal.forecast",
            "“{name}” cannot be forecast from this table: its average does as well (RMSE {mean} against {error}).",
            name=name,
            mean=mean_error,
            error=network.error,
        )
    elif code == "better":
        sentence = Message("better.forecast", "“{name}”: the forecast beats every simple method: {figures}.", **facts)
    elif code == "worse_than_simple" and grade_of(code, skill, idle) == "good":
        sentence = Message(
            "worse_than_simple.good_forecast",
            "“{name}”: the forecast follows the series well, though a simple method comes closer still: {figures}.",
            **facts,
        )
    elif code == "worse_than_simple":
        sentence = Message(
            "worse_than_simple.forecast", "“{name}”: a simple method forecasts better: {figures}.", **facts
        )
    elif network.error >= _NEARLY * last_error > 0:
        sentence = Message(
            "same_as_simple.last_value",
            "“{name}”: the forecast says little about rises and falls. Repeating the last value does nearly as well, "
            "or better (RMSE {last} against {error}).",
            name=name,
            last=last_error,
            error=network.error,
        )
    elif network.error < _MOVING_ERROR * rival.error:
        sentence = Message(
            "same_as_simple.uneven",
            "“{name}”: the forecast did better than every simple method, but too unevenly to be sure: {figures}.",
            **facts,
        )
    else:
        sentence = Message(
            "same_as_simple.forecast",
            "“{name}”: the forecast is not clearly better or worse than the best simple method: {figures}.",
            **facts,
        )
    grade = grade_of(sentence.code, skill, idle or doubtful)
    # Most yearly series are this short. A few backtests cannot rank the methods, but can show small errors.
    if _FEWEST_ORIGINS_TO_GRADE <= len(backtest.origins) < _FEWEST_ORIGINS and grade_of(code, skill) == "good":
        grade = "rough"
    return TargetVerdict.graded(name, sentence.code, sentence, scores, grade)


def _is_flat(scores: Sequence[Score], mean_error: float, backtest: Backtest, target: int) -> bool:
    """No method beats the average, not even one step ahead."""
    scores = [score for score in scores if score.method != "mean"]
    first_step = min(backtest.rmse_by_step(score.method, target)[0] for score in scores)
    return 0 < _SIGNAL_ERROR * mean_error < min(first_step, *(score.error for score in scores))


def _score(backtest: Backtest, method: str, target: int) -> Score:
    stretches = np.array_split(backtest.errors(method, target), min(_STRETCHES, len(backtest.origins)), axis=1)
    errors = np.sqrt([mean_square(stretch.ravel()) for stretch in stretches if not np.isnan(stretch).all()])
    scores = backtest.scores(method, target)
    return Score(method, scores.rmse, standard_error(errors), scores.r2, tuple(errors.tolist()))

"""Whether the last few values have left the series' course, as when a slope starts to slip or a toll is raised."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings.forecast import MOST_STEPS
from bpdesk.engine.calls import finish
from bpdesk.model.tasks.forecast.backtest import Backtest, backtest
from bpdesk.model.tasks.forecast.forecaster import Forecaster
from bpdesk.model.tasks.forecast.series import FEWEST_VALUES, Series
from bpdesk.model.tasks.forecast.spec import transform

_MOST_STEPS_BACK = 6
_FAR, _FAR_ALONE = 2.0, 3.0  # In half-widths of the 90% band: the last two values, or the very last.
_FEWEST_ORIGINS = 12
_LAGGING_T, _LEAST_SHARE_MISSED, _QUICKENING = 2.5, 0.5, 1.5


class Break(NamedTuple):
    """The last `steps` values are off course. `widening` is for each step ahead, on the scale of the transform.

    A series that is `quickening` has left its course little by little.
    """

    target: int
    steps: int
    widening: np.ndarray
    quickening: bool = False


def find_breaks(forecaster: Forecaster, series: Series, seasons: Sequence[int], widths: np.ndarray) -> list[Break]:
    """By forecasts from just before. `widths` are the band's, with any drivers given."""
    last = series.length - 1
    origins = last - np.arange(_MOST_STEPS_BACK, 0, -1)
    if origins[0] < FEWEST_VALUES:
        return []
    recent = finish(backtest(forecaster, series, origins, _MOST_STEPS_BACK, seasons, drivers=True))
    breaks = []
    for target, spec in enumerate(forecaster.layout.specs):
        actual, said = (
            transform(each[:, :, target], spec.signal.transform)
            for each in (recent.actual, recent.forecasts["network"])
        )
        for departures, steps in zip((actual - said).T, (last - recent.origins).tolist(), strict=True):
            own, limits = departures[:steps], widths[:steps, target]
            sizes = own * np.sign(own[-1]) / np.where(limits, limits, np.nan)
            if steps == 1 and sizes[0] > _FAR_ALONE:  # More often a slip, or a month that is not over, than a break.
                breaks.append(Break(target, steps, np.zeros(MOST_STEPS)))
            elif steps > 1 and (sizes > 1).all() and (sizes[-2:] > _FAR).all():
                # The series may return to its course, stay where it is, or go on leaving at the same pace.
                pace = max(abs(own[-1]) - abs(own[0]), 0) / (steps - 1)
                breaks.append(Break(target, steps, abs(own[-1]) + pace * np.arange(1, MOST_STEPS + 1)))
                break
    return breaks


def find_quickening(forecaster: Forecaster, tests: Backtest) -> Iterator[Break]:
    """Series that change faster and faster, so that the backtests keep falling behind (a tracking signal)."""
    for target, spec in enumerate(forecaster.layout.specs):
        actual, said, last = (
            transform(each[:, :, target], spec.signal.transform)
            for each in (tests.actual, tests.forecasts["network"], tests.forecasts["last_value"])
        )
        known = ~np.isnan(actual + said + last)
        if spec.season or known[0].sum() < _FEWEST_ORIGINS:
            continue
        way = np.sign((actual - last)[known].sum())
        changes, behind = way * (actual - last), way * (actual - said)
        early, middle, late = (part.mean() for part in np.array_split(changes[0, known[0]], 3))
        first = behind[0, known[0]]
        is_lagging = first.mean() * len(first) ** 0.5 > _LAGGING_T * first.std(ddof=1)
        is_lagging &= behind[known].sum() > _LEAST_SHARE_MISSED * changes[known].sum()
        if is_lagging and 0 < early < middle < late and late > _QUICKENING * early:
            pace = behind[known].sum() / (1 + np.nonzero(known)[0]).sum()
            yield Break(target, len(first), pace * np.arange(1, MOST_STEPS + 1), quickening=True)


def widened(widths: np.ndarray, breaks: Sequence[Break]) -> np.ndarray:
    widths = widths.copy()
    for found in breaks:
        widths[:, found.target] += found.widening
    return widths


def about_break(series: Series, found: Break) -> Message:
    if found.quickening:
        return Message(
            "recent_break.quickening",
            "“{name}” has been changing faster and faster, and the backtests kept falling behind it. If that goes on, "
            "the forecast will fall behind too, so its interval is wide.",
            name=series.targets[found.target].name,
        )
    if found.steps == 1:
        return Message(
            "last_value_leaps.off_course",
            "The last value of “{name}”, at {time}, is far from its earlier course. The forecast starts from it, so "
            "exclude its row if it is incomplete or a mistake.",
            name=series.targets[found.target].name,
            time=series.timeline.text(series.length - 1),
        )
    return Message(
        "recent_break",
        "Since {time}, “{name}” has left its earlier course. The forecast may not follow, so its interval is wide.",
        time=series.timeline.text(series.length - found.steps),
        name=series.targets[found.target].name,
    )

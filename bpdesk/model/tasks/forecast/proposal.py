"""Proposes a series' season, transform, differences and lags, by comparing linear autoregressions of its history."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.model.tasks.forecast.spec import Lag, SeriesSpec, SeriesTransform, Signal, Wave, input_columns, waves_of

_MOST_ROWS = 4000
_MOST_STEPS_EXAMINED = 12_000
_MOST_SHORT_LAGS = 24
_MOST_HARMONICS = 12
_MOST_DRIVER_LAG = 12
# Kwiatkowski, Phillips, Schmidt and Shin (1992), at 10%.
_KPSS_LIMIT = 0.347
_CLEAR_TREND = 0.75  # As a share of the variance.
# By how much a stronger transform, and a season, must lower the information criterion.
_TRANSFORM_MARGIN = 1.0
_SEASON_MARGIN = 6.0
# A transform also puts a floor at 0. Where the series has fallen most of the way there, that needs firm evidence.
_FLOOR_MARGIN = 7.0
# A series with fewer distinct values, or with more zeros, is not transformed.
_FEWEST_DISTINCT = 4
_MOST_SHARE_ZERO = 0.1
_NEXT_TO_NOTHING = 0.02
_LEAST_SPREAD = 1e-9
_LEAST_CYCLE_RATIO = 1.5  # A calendar cycle is kept beside a given season only if it is so many times longer.
_USUAL_SEASONS = (4, 7, 12, 24)
_LONGEST_SEASON = 700
_LONGEST_WHOLE_SEASON = 24
_TRANSFORMS: tuple[SeriesTransform, ...] = ("none", "sqrt", "log")

Term = Lag | Wave


class _LeastSquares:
    """Least-squares fits of a signal on some of `terms`, all on the same rows, so that their scores compare."""

    def __init__(self, history: np.ndarray, signal: Signal, terms: Sequence[Term]) -> None:
        lags = list(dict.fromkeys(term for term in terms if isinstance(term, Lag)))
        waves = list(dict.fromkeys(term for term in terms if isinstance(term, Wave)))
        ordered: list[Term] = [*lags, *waves]
        self._index = {term: index for index, term in enumerate(ordered)}
        skipped = max(
            0, len(history) - _MOST_STEPS_EXAMINED
        )  # No score depends on the waves' phase, which this shifts.
        table = input_columns(history[skipped:], [*lags, Lag(signal, 0)], waves)
        table = np.column_stack([np.delete(table, len(lags), axis=1), table[:, len(lags)]])
        complete = np.flatnonzero(~np.isnan(table).any(axis=1))[-_MOST_ROWS:]
        self.steps = complete + skipped
        table = table[complete] - table[complete].sum(axis=0) / max(1, len(complete))
        spreads = np.sqrt((table**2).sum(axis=0))
        table /= np.where(spreads, spreads, 1)
        self._gram = table.T @ table + 1e-10 * np.eye(table.shape[1])
        self._spread = max(spreads[-1], 1e-150)

    def scores(self, terms: Sequence[Term], beside: Sequence[Term] = (), strict: bool = False) -> np.ndarray:
        """With none of `terms`, the first, the first two and so on. One factorisation serves them all.

        A score is the corrected AIC (Hurvich and Tsai 1989), or with `strict` the BIC. Lower is better.
        """
        indices = [self._index[term] for term in (*beside, *terms)]
        chosen = np.array([*dict.fromkeys(indices), -1])
        firsts = np.zeros(len(indices) + 1, int)  # A term that is repeated counts once.
        firsts[[indices.index(index) + 1 for index in chosen[:-1].tolist()]] = 1
        sizes = firsts.cumsum()[len(beside) :]
        last = np.linalg.cholesky(self._gram[chosen[:, None], chosen])[-1]
        left = np.cumsum(last[::-1] ** 2)[::-1][sizes]
        rows = len(self.steps)
        counts = sizes + 2  # With the intercept and the variance.
        cost = np.maximum(2 * rows / np.maximum(rows - counts - 1, 1), math.log(max(rows, 1)) if strict else 0)
        scores = rows * (np.log(np.maximum(left, 1e-8)) + 2 * math.log(self._spread)) + cost * counts
        return np.where(rows < counts + 2, np.inf, scores)

    def score(self, terms: Sequence[Term], strict: bool = False) -> float:
        return float(self.scores((), terms, strict)[0])

    def explains_all(self, terms: Sequence[Term]) -> bool:
        """Whether they leave next to nothing of the variance, after their cost is allowed for."""
        without, *_, with_them = self.scores(terms).tolist()
        gain = without - with_them
        return bool(self._spread > _LEAST_SPREAD and gain > -len(self.steps) * np.log(_NEXT_TO_NOTHING))

    def best(self, options: Sequence[Sequence[Term]], beside: Sequence[Term] = (), strict: bool = False) -> int:
        return int(np.argmin([self.score([*beside, *option], strict) for option in options]))


def propose_spec(
    history: np.ndarray,
    channel: int,
    name: str,
    cycles: tuple[float, ...] | None,
    settings: Settings,
    drivers: Sequence[Signal] = (),
    rescale: bool = False,
) -> SeriesSpec:
    """A spec for one channel, with whatever the settings fix. `cycles` are the calendar's, or None to look for one.

    With `rescale`, drivers that grow take the series' transform: amounts then go with amounts, and rates with rates.
    """
    cycles = _cycles(history, channel, cycles, settings.season)
    growing = {driver for driver in drivers if rescale and _grows(history, driver)}
    on_scale = {kind: [replace(d, transform=kind) if d in growing else d for d in drivers] for kind in _TRANSFORMS}
    kind = _propose_transform(history, channel, name, cycles, settings, on_scale)
    drivers = on_scale[kind]
    signal = Signal(channel, kind, _differences(history, Signal(channel, kind), cycles, settings, bool(drivers)))
    spec = _own_terms(history, signal, cycles, settings)
    for driver in drivers:
        spec = _with_driver(history, spec, driver)
    if settings.algorithm != "auto" or signal.differences != (1,):
        return spec
    anchors = tuple(Lag(replace(each, differences=()), 1) for each in (signal, *drivers))
    return replace(spec, anchors=anchors, trend=_has_trend(history, anchors[0].signal, spec.waves))


def _grows(history: np.ndarray, driver: Signal) -> bool:
    """Whether it rises clearly, and so will stay above 0."""
    values = history[~np.isnan(history[:, driver.channel]), driver.channel]
    rises = values.min() > 0 and values[-1] > values[0]
    return bool(driver.differences and rises and _has_trend(history, replace(driver, differences=()), ()))


def _has_trend(history: np.ndarray, level: Signal, waves: Sequence[Wave]) -> bool:
    """Whether a straight line explains most of what the season leaves."""
    steps, left = _without_waves(history, level, waves)
    centred = steps - steps.mean()
    return bool((left @ centred) ** 2 > _CLEAR_TREND * (left @ left) * (centred @ centred))


def _without_waves(history: np.ndarray, level: Signal, waves: Sequence[Wave]) -> tuple[np.ndarray, np.ndarray]:
    """The latest known steps, and their values less the mean and the seasonal pattern."""
    values = level.of(history)
    steps = np.flatnonzero(~np.isnan(values))[-_MOST_STEPS_EXAMINED:]
    pattern = np.array([np.ones(len(steps)), *(wave.of(steps) for wave in waves)]).T
    return steps, values[steps] - pattern @ np.linalg.lstsq(pattern, values[steps])[0]


def _known(history: np.ndarray, channel: int) -> int:
    return int((~np.isnan(history[:, channel])).sum())


def _short_lags(history: np.ndarray, signal: Signal) -> list[Lag]:
    known = _known(history, signal.channel)
    return [Lag(signal, steps) for steps in range(1, 1 + max(1, min(_MOST_SHORT_LAGS, known // 8, int(known**0.5))))]


def _all_waves(periods: Sequence[float]) -> list[Wave]:
    return [wave for period in periods for wave in waves_of(period, _harmonic_counts(period)[-1])]


def _cycles(
    history: np.ndarray, channel: int, calendar: tuple[float, ...] | None, season: int | None
) -> tuple[float, ...]:
    known = _known(history, channel)
    seen_twice = tuple(period for period in calendar or () if 2 * period <= known)
    if season is not None:
        longer = [period for period in seen_twice if period > _LEAST_CYCLE_RATIO * season]
        return (float(season), *longer) if season > 1 else ()
    return seen_twice if calendar is not None else _hidden_cycles(history, channel)


def _hidden_cycles(history: np.ndarray, channel: int) -> tuple[float, ...]:
    """A season may multiply the series or be added to it, and beside a trend it is a fixed pattern in only one way."""
    kinds: tuple[SeriesTransform, ...] = ("log", "none") if np.nanmin(history[:, channel]) > 0 else ("none",)
    return next(filter(None, (_cycles_of_changes(history, Signal(channel, kind, (1,))) for kind in kinds)), ())


def _cycles_of_changes(history: np.ndarray, signal: Signal) -> tuple[float, ...]:
    """A peak of the changes' autocorrelation is a season if a fixed pattern of that length explains more than lags.

    A few lags can follow a clean cycle exactly, so it is also one if the pattern alone explains nearly everything.
    """
    channel = signal.channel
    changes = signal.of(history)[-_MOST_STEPS_EXAMINED:]
    changes = np.nan_to_num(changes - np.nanmean(changes))
    longest = min(_known(history, channel) // 3, _LONGEST_SEASON)
    power = np.abs(np.fft.rfft(changes, 2 * len(changes))) ** 2
    correlation = np.fft.irfft(power)[: longest + 2]
    peaks = [lag for lag in range(2, longest + 1) if correlation[lag] > max(correlation[[lag - 1, lag + 1]].max(), 0)]
    periods = sorted(peaks, key=lambda lag: -correlation[lag])[:5]
    periods = sorted({*periods, *(usual for usual in _USUAL_SEASONS if usual <= longest)})
    lags = _short_lags(history, signal)
    patterns = [waves_of(period, harmonics) for period in periods for harmonics in _harmonic_counts(period)]
    fits = _LeastSquares(history, signal, [*lags, *(wave for pattern in patterns for wave in pattern)])
    orders = sorted({min(order, len(lags)) for order in (0, 1, 2, 3, len(lags) // 2, len(lags))})
    by_order = [fits.scores(lags, pattern, strict=True)[orders] for pattern in [[], *patterns]]
    scores = [own.min() for own in by_order]
    best = int(np.argmin(scores))
    if scores[best] > scores[0] - _SEASON_MARGIN:
        alone = patterns[int(np.argmin([own[0] for own in by_order[1:]]))] if patterns else []
        return (float(alone[0].period),) if alone and fits.explains_all(alone) else ()
    period = int(patterns[best - 1][0].period)
    # A long season, such as a week of hours, may hold a shorter one.
    inner = [(score, pattern[0].period) for score, pattern in zip(scores[1:], patterns, strict=True)]
    inner = [(score, short) for score, short in inner if score < scores[0] - _SEASON_MARGIN and period == 7 * short]
    return (float(min(inner)[1]), float(period)) if inner else (float(period),)


def _harmonic_counts(period: float) -> list[int]:
    most = min(_MOST_HARMONICS, int(period / 2))
    return sorted({most, *(count for count in (1, 2, 3, 4, 6, 8) if count < most)})


def _propose_transform(
    history: np.ndarray,
    channel: int,
    name: str,
    cycles: tuple[float, ...],
    settings: Settings,
    drivers: Mapping[SeriesTransform, Sequence[Signal]],
) -> SeriesTransform:
    """The transform under which the series is likeliest, given the `drivers` that go with it (Box and Cox 1964)."""
    values = history[:, channel]
    lowest = np.nanmin(values)
    possible: dict[SeriesTransform, bool] = {"none": True, "sqrt": lowest >= 0, "log": lowest > 0}
    allowed = [kind for kind in possible if possible[kind]]
    if settings.series_transform != "auto":
        if settings.series_transform not in allowed:
            raise BpdeskError(
                "cannot_transform",
                "“{name}” goes down to {lowest}, so the transform “{transform}” cannot be used. Choose another.",
                name=name,
                lowest=lowest,
                transform=settings.series_transform,
            )
        return settings.series_transform
    if len(np.unique(values[~np.isnan(values)])) < _FEWEST_DISTINCT or np.mean(values == 0) > _MOST_SHARE_ZERO:
        return "none"
    # Zeros would make the root's likelihood infinite.
    floored = np.maximum(values, np.nanmin(values[values > 0], initial=np.inf) / 2)
    derivatives = {"none": np.ones(len(values)), "sqrt": 1 / (2 * floored**0.5), "log": 1 / floored}
    waves = _all_waves(cycles[:1])
    known = values[~np.isnan(values)]
    floor_margin = _FLOOR_MARGIN if known[-1] < known.max() / 2 else 0.0
    scores: list[float] = []
    for kind in allowed:
        signal = Signal(channel, kind, (1,))
        lags = _short_lags(history, signal)[:4]
        changes = [Lag(replace(driver, differences=(1,)), 0) for driver in drivers[kind]]
        fits = _LeastSquares(history, signal, [*lags, *waves, *changes])
        besides: list[Sequence[Term]] = [[], waves]
        if changes:
            besides += [[*beside, *changes] for beside in besides]
        best = min(fits.scores(lags, beside)[[0, -1]].min() for beside in besides)
        margin = _TRANSFORM_MARGIN * len(scores) + (0.0 if kind == "none" else floor_margin)
        scores.append(best - 2 * np.log(derivatives[kind][fits.steps]).sum() + margin)
    return allowed[int(np.argmin(scores))]


def _differences(
    history: np.ndarray, signal: Signal, cycles: tuple[float, ...], settings: Settings, driven: bool
) -> tuple[int, ...]:
    """Drivers may account for a series' wandering, so a `driven` one is differenced only for a trend."""
    season = round(cycles[0]) if cycles else 0
    if settings.difference in ("season", "both") and not season:
        raise BpdeskError(
            "no_season",
            "No season was found for seasonal differencing. Give the season length, or use the first difference.",
        )
    if settings.difference != "auto":
        return {"none": (), "step": (1,), "season": (season,), "both": (1, season)}[settings.difference]
    waves = _all_waves(cycles)
    wanders = _wanders(_without_waves(history, signal, waves)[1])
    return (1,) if wanders and (not driven or _has_trend(history, signal, waves)) else ()


def _wanders(centred: np.ndarray) -> bool:
    """The KPSS test: whether the series strays from its mean for too long to be tied to it."""
    count = len(centred)
    window = int(0.6 * count**0.5)
    variance = centred @ centred
    variance += 2 * sum((1 - lag / (window + 1)) * (centred[lag:] @ centred[:-lag]) for lag in range(1, window + 1))
    return bool((np.cumsum(centred) ** 2).sum() > _KPSS_LIMIT * count * variance)


def _own_terms(history: np.ndarray, signal: Signal, cycles: tuple[float, ...], settings: Settings) -> SeriesSpec:
    """Choose the series' own waves and then, unless the settings give them, its lags."""
    room = (_known(history, signal.channel) - sum(signal.differences)) // 3
    short = _short_lags(history, signal)
    whole = [round(period) for period in cycles if period == round(period) and period < min(room, _LONGEST_SEASON)]
    seasonal = [Lag(signal, period + shift) for period in whole for shift in (0, 1, -1)]
    if settings.lags:
        short = [Lag(signal, steps) for steps in settings.lags]
        seasonal = []
    fits = _LeastSquares(history, signal, [*short, *seasonal, *_all_waves(cycles)])
    waves: list[Wave] = []
    for period in cycles:
        patterns = [_not_repeating(waves_of(period, count), waves) for count in _harmonic_counts(period)]
        required = period == settings.season and len(signal.differences) < 2
        options = patterns if required or fits.explains_all(patterns[-1]) else [[], *patterns]
        waves += options[fits.best(options, [*short[: max(1, len(short) // 4)], *waves])]
    found = [period for period in cycles if any(wave.period == period for wave in waves)]
    season = round(found[0]) if found else max(signal.differences, default=0)
    lags = short
    if not settings.lags:
        lags = short[:1]
        for _ in range(2):
            kept: list[Lag] = []
            for lag in seasonal:
                if fits.scores([lag], [*lags, *kept, *waves], strict=True).argmin():
                    kept.append(lag)
            lags = short[: 1 + int(fits.scores(short, [*kept, *waves])[1:].argmin())]
        if 1 < season <= min(_LONGEST_WHOLE_SEASON, room - 2):
            # A whole season of lags lets the model follow a pattern that changes over the years.
            kept += [Lag(signal, steps) for steps in range(1, season + 3)]
        lags = sorted({*lags, *kept}, key=lambda lag: lag.steps)
    return SeriesSpec(signal, tuple(lags), tuple(waves), season if season > 1 else 0)


def _not_repeating(waves: list[Wave], taken: list[Wave]) -> list[Wave]:
    """The waves whose frequency is not taken already, as a week's seventh harmonic is by the day's first."""
    return [w for w in waves if not any(math.isclose(w.harmonic / w.period, t.harmonic / t.period) for t in taken)]


def _with_driver(history: np.ndarray, spec: SeriesSpec, driver: Signal) -> SeriesSpec:
    """The driver's present value always counts, and the stretch of its earlier values that helps most, if any does."""
    signal = replace(driver, differences=spec.signal.differences)
    longest = min(_MOST_DRIVER_LAG, _known(history, signal.channel) // 12)
    lags = [Lag(signal, steps) for steps in range(longest + 1)]
    terms: list[Term] = [*spec.lags, *spec.waves, lags[0]]
    stretches = [lags[first:end] for first in range(1, longest + 1) for end in range(first + 1, longest + 2)]
    stretches.insert(0, [])
    fits = _LeastSquares(history, spec.signal, [*terms, *lags])
    scores = [fits.scores(lags[first:], terms, strict=True)[1:] for first in range(1, longest + 1)]
    best = int(np.concatenate([[fits.score(terms, strict=True)], *scores]).argmin())
    return replace(spec, lags=(*spec.lags, lags[0], *stretches[best]))

"""Forecasts beside linear autoregression and seasonal-naive, and compression beside PCA, all with default settings."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import SHARED_DATA, duration, print_table
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.data.table import Table
from bpdesk.engine.calls import finish
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.backtest import backtest
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.series import read_series
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.project import Project
from bpdesk.project.starting import new_project, with_settings

_CLEAN = SHARED_DATA / "clean"
_SEEDS = range(3)
_ORIGINS = 40


def report(options: argparse.Namespace) -> None:
    _rolling_origins(options.effort)
    rows = [case(options.effort) for case in (_airline, _airline_origins, _sunspots, _water, _digits)]
    print_table(["Case", "Measure", "bpdesk, seeds 0 to 2", "Beside"], rows)


def _project(path: Path, target: str = "", rows: int | None = None, **settings: object) -> Project:
    table = read_table(path)
    table = table if rows is None else table.take(np.arange(rows))
    project = new_project(table, path, ReadOptions(), [target] if target else [])
    return with_settings(project, project.settings.changed(**{"task": "forecast"} | settings))


def _train(project: Project) -> Run:
    return start_training(project.table, project.roles, project.settings).finish().result()


def _forecast(project: Project) -> Forecast:
    forecast = _train(project).details
    assert forecast is not None
    return forecast


def _rolling_origins(effort: str) -> None:
    """Everything is proposed and fitted afresh at each origin, and the drivers' later values are given."""
    lines, scores = [], []
    for name, horizon in (("airline_passengers", 12), ("sunspots_yearly", 10), ("gas_furnace", 10)):
        path, misses = _CLEAN / f"{name}.csv", []
        table = read_table(path)
        lengths = np.unique(np.linspace(table.rows * 2 / 3, table.rows - horizon, _ORIGINS).astype(int))
        for length in lengths:
            forecast = _forecast(_project(path, rows=length, effort=effort, backtests=0))
            future = table.take(np.arange(length, length + horizon))
            given = future if forecast.series.drivers else None
            plain = replace(forecast.forecaster, network=forecast.forecaster.linear, smoothers=(), shares=None)
            linear = replace(forecast, forecaster=plain)
            results = [each.ahead(horizon, given) for each in (forecast, linear)]
            paths = [
                *(result.predicted[:, 0] for result in results),
                _raw_autoregression(forecast, results[0].values),
            ]
            misses.append(np.array(paths) - future.columns[-1].values)
        squares = np.array(misses) ** 2
        scores.append(np.sqrt([*squares.mean(axis=(0, 2)), *squares[:, :, 0].mean(axis=0)]))
        lines.append([name, f"{len(lengths)} x {horizon}", *scores[-1].tolist()])
    lines.append(["geometric mean", "", *np.exp(np.log(scores).mean(axis=0)).tolist()])
    methods = ["bpdesk", "AR, same inputs", "AR, raw lags"]
    print_table(["RMSE", "Origins x steps", *methods, *(f"{name}: 1 step" for name in methods)], lines)


def _raw_autoregression(forecast: Forecast, future: np.ndarray) -> np.ndarray:
    """Least squares on the same past values, with no transform, differences or waves."""
    length, layout = forecast.series.length, forecast.forecaster.layout
    path = np.vstack([forecast.series.values[:length], future])
    terms = {(lag.signal.channel, lag.steps + back) for lag in layout.lags for back in lag.signal.kernel}
    channels, lags = np.array(sorted(terms)).T
    steps = np.arange(lags.max(), length)
    design = np.column_stack([path[steps[:, None] - lags, channels], np.ones(len(steps))])
    weights = np.linalg.lstsq(design, path[steps, 0])[0]
    for step in range(length, len(path)):
        path[step, 0] = path[step - lags, channels] @ weights[:-1] + weights[-1]
    return path[length:, 0]


def _listed(values: list[float]) -> str:
    return ", ".join(f"{value:.4g}" for value in values)


def _airline(effort: str) -> list[str]:
    path = _CLEAN / "airline_passengers.csv"
    actual = read_table(path).columns[1].values[-24:]
    forecasts = [_forecast(_project(path, rows=120, seed=seed, effort=effort)).ahead(24) for seed in _SEEDS]
    errors = [100 * float(np.abs(result.predicted[:, 0] / actual - 1).mean()) for result in forecasts]
    return ["Airline, last 24 months in one go", "MAPE %", _listed(errors), "Holt-Winters 6.39, seasonal ARIMA 8.51"]


def _airline_origins(effort: str) -> list[str]:
    path = _CLEAN / "airline_passengers.csv"
    values = read_table(path).columns[1].values

    def error(length: int, blend: bool) -> float:
        result = _forecast(_project(path, rows=length, blend=blend, effort=effort)).ahead(24)
        return 100 * float(np.abs(result.predicted[:, 0] / values[length : length + 24] - 1).mean())

    blended, alone = (np.mean([error(length, blend) for length in range(72, 121, 4)]) for blend in (True, False))
    return ["Airline, 24 months from 13 origins", "MAPE %", f"{blended:.3g} (seed 0)", f"blend=false {alone:.3g}"]


def _sunspots(effort: str) -> list[str]:
    path, trained = _CLEAN / "sunspots_yearly.csv", 221
    project = _project(path)
    series = read_series(project.table, project.roles)[0]
    origins, errors = np.arange(trained - 1, series.length - 1), []
    for seed in _SEEDS:
        forecaster = _forecast(_project(path, rows=trained, seed=seed, effort=effort)).forecaster
        errors.append(finish(backtest(forecaster, series, origins, 1, [0], drivers=False)).rmse("network", 0))
    return ["Sunspots to 1920, one step over 1921-1988", "RMSE", _listed(errors), "AR(9) 18.01"]


def _water(effort: str) -> list[str]:
    path = SHARED_DATA / "wild" / "water_supply_title_merged.xls"
    projects = [_project(path, read_table(path).names[1], horizon=30, seed=seed, effort=effort) for seed in _SEEDS]
    backtests = [_forecast(project).backtests[0] for project in projects]
    beside = ", ".join(
        f"{key} {backtests[0].rmse(key, 0):.0f}" for key in ("seasonal_naive", "last_value", "autoregression")
    )
    return [
        "Water demand, 30-day backtests",
        "RMSE",
        ", ".join(f"{b.rmse('network', 0):.0f}" for b in backtests),
        beside,
    ]


def _digits(effort: str) -> list[str]:
    errors = []
    for seed in _SEEDS:
        project = _project(_CLEAN / "optdigits.csv", task="compression", codes=8, seed=seed, effort=effort)
        held = np.random.default_rng(0).permutation(project.table.rows)[::5]
        run = _train(replace(project, roles=replace(project.roles, pinned_test=frozenset(held.tolist()))))
        errors.append(float(np.mean((run.predicted[held] - run.answers[held]) ** 2)))
    beside = f"PCA {_pca_error(project.table, held):.4g}; {duration(run.outcome.seconds)} a fit"
    return ["Digits, 8 codes, first fold", "MSE", _listed(errors), beside]


def _pca_error(table: Table, held: np.ndarray) -> float:
    pixels = np.column_stack([column.values for column in table.columns[:64]])
    training = np.delete(pixels, held, axis=0)
    centred = pixels[held] - training.mean(axis=0)
    axes = np.linalg.svd(training - training.mean(axis=0), full_matrices=False)[2][:8]
    return float(np.mean((centred @ axes.T @ axes - centred) ** 2))

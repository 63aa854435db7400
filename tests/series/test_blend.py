import numpy as np
import pytest

from bpdesk.model.tasks.forecast.aggregation import fit_means
from bpdesk.model.tasks.forecast.drift import fit_drifts
from bpdesk.model.tasks.forecast.step import single_step
from bpdesk.model.tasks.registry import start_training, task_of
from bpdesk.project.samples import open_sample

NOISE = np.random.default_rng(0).normal(size=200)


def keys(messages):
    return [message.key for message in messages]


def test_theta_rises_by_half_the_slope_and_a_clear_drift_is_kept():
    values = 50 + np.cumsum(2 + 0.5 * NOISE[:60])
    trends, theta = (model.forecast(values, np.array([59]), 30)[:, 0] for model in fit_drifts(values, 0))
    assert np.diff(theta) == pytest.approx(np.polyfit(np.arange(60), values, 1)[0] / 2)
    assert np.diff(trends) == pytest.approx(2, abs=0.3)


@pytest.mark.parametrize("multiplies", [True, False])
def test_a_season_multiplies_or_is_added_as_the_series_shows(multiplies):
    steps = np.arange(68)
    level, pattern = 100 + 5.0 * steps, np.array([0.5, -0.3, 0.1, -0.3])[steps % 4]
    truth = level * (1 + pattern) if multiplies else level + 100 * pattern
    values = truth[:60] + NOISE[:60]
    values[[0, 30]] = np.nan
    model = fit_drifts(values, 4)[0]
    assert model.season.multiply == multiplies
    assert model.forecast(values, np.array([59]), 8)[:, 0] == pytest.approx(truth[60:], rel=0.02)


@pytest.mark.parametrize("settings", [{}, {"algorithm": "lm", "hidden": 0}])
def test_uneven_growth_does_not_compound(forecast_run, settings):
    y = 100 * np.exp(np.cumsum(0.2 + 0.15 * NOISE[:25]))
    result = forecast_run({"y": y}, horizon=15, series_transform="log", **settings).details.result
    assert y[-1] < result.predicted[-1, 0] < 0.4 * y[-1] * np.exp(0.2 * 15)


def test_steady_growth_compounds(forecast_run):
    truth = 100 * 1.1 ** np.arange(36)
    result = forecast_run({"y": truth[:30] * (1 + 0.002 * NOISE[:30])}, horizon=6).details.result
    assert result.predicted[:, 0] == pytest.approx(truth[30:], rel=0.03)


def test_a_late_collapse_gives_no_absurd_limit(forecast_run):
    y = 1000 * np.exp(0.3 * NOISE[:40])
    y[-8:] *= [0.3, 0.02, 0.01, 0.2, 0.9, 0.02, 0.3, 0.6]
    assert forecast_run({"y": y}, horizon=8, series_transform="log").details.result.high.max() < 10 * y.max()


def test_given_drivers_are_not_diluted(forecast_run, driven):
    columns = driven | {"y": np.r_[driven["y"][:-5], [np.nan] * 5]}
    assert forecast_run(columns).details.shares[:, 0].tolist() == [1, 0, 0, 0]


def test_a_series_takes_the_scale_on_which_it_follows_its_growing_driver(forecast_run):
    output = 100 * np.exp(np.cumsum(0.08 + 0.05 * NOISE[:30]))
    output[25:] = output[24] * 1.01 ** np.arange(1, 6)
    truth = 500 + 2 * output
    y = np.r_[truth[:25] + NOISE[50:75], [np.nan] * 5]
    forecast = forecast_run({"y": y, "output": output}, backtests=0).details
    assert {signal.transform for signal in forecast.forecaster.layout.signals} == {"none"}
    assert forecast.result.predicted[:, 0] == pytest.approx(truth[25:], rel=0.01)


def test_a_series_with_outliers_shrugs_off_one_more_and_follows_a_lasting_shift():
    values = 100 + NOISE[:120]
    values[[20, 41, 65]] += 30
    model = fit_drifts(values[:80], 0)[0]
    odd, shifted = values + 30 * (np.arange(120) == 119), values + 30 * (np.arange(120) >= 80)
    assert model.forecast(odd, np.array([119]), 1) == pytest.approx(100, abs=0.8)
    assert model.forecast(shifted, np.array([119]), 1) > 124


def test_one_odd_value_makes_no_seasonal_pattern():
    pattern = np.array([6.0, -2, -8, 4])
    values = np.tile(pattern, 10) + 0.3 * NOISE[:40]
    values[29] += 20
    assert fit_drifts(values, 4)[0].season.indices == pytest.approx(pattern, abs=0.8)


def test_the_means_of_several_steps_continue_a_line_from_any_origin_and_see_no_later_value():
    line = 100 + 2.0 * np.arange(140)
    values = line + 10 * np.sin(np.arange(140) * np.pi / 6)
    means = fit_means(values[:98], fit_drifts(values[:98], 12)[0])
    origins = np.arange(97, 103)
    truth = values[origins + np.arange(1, 19)[:, None]]
    assert means.mixed_into(truth, values, origins) == pytest.approx(truth, abs=0.5)
    assert means.mixed_into(truth + 10, values, origins)[[0, -1], 0] - truth[[0, -1], 0] == pytest.approx(
        [10, 4], abs=0.5
    )
    changed = np.r_[values[:98], values[98:] * 2]
    assert (means.mixed_into(truth, changed, origins)[:, 0] == means.mixed_into(truth, values, origins)[:, 0]).all()


def test_the_stated_error_is_the_blends_and_the_sentence_gives_its_shares(forecast_run):
    run = forecast_run({"y": 100 + np.cumsum(1 + NOISE[:40])}, horizon=4, backtests=1)
    backtest, shares = run.details.backtest, run.details.shares[:, 0]
    members = backtest.members.reshape(4, -1).T
    used = np.linalg.lstsq(members, backtest.forecasts["network"].ravel())[0]
    assert used.sum() == pytest.approx(1) and used.max() < 0.9
    error = np.sqrt(np.nanmean((members @ used - backtest.actual.ravel()) ** 2))
    assert run.verdict.targets[0].expected_error == pytest.approx(error)
    assert all(f"{round(100 * share)}%" in str(run.outcome.choices[0]) for share in shares[shares > 0])
    assert "export_leaves_out.smoothing" in keys(task_of(run.settings).export(run).notes)


def test_without_the_blend_the_export_and_its_note_on_damping_give_the_forecast(forecast_run):
    y = 100 * np.exp(np.cumsum(0.1 + 0.1 * NOISE[:40]))
    run = forecast_run({"y": y}, horizon=6, series_transform="log", blend=False, backtests=0)
    (note,) = [note for note in task_of(run.settings).export(run).notes if note.code == "export_leaves_out"]
    step, path = single_step(run), y.tolist()
    for _ in range(6):
        row = [len(path) if v.name == "t" else path[int(v.name[4:-1])] for v in step.inputs]
        path.append(step.predict_raw(np.array([row]))[0, 0])
    growth = note.arguments["growth"] * np.arange(6)
    assert path[40:] * (1 + growth) / np.exp(growth) == pytest.approx(run.details.result.predicted[:, 0])


def test_no_network_is_kept_where_none_helps():
    project = open_sample("airline")
    run = start_training(project.table, project.roles, project.settings.changed(backtests=0)).finish().result()
    assert [len(part.stack.architecture.sizes) for part in run.model.parts] == [2]
    assert "no network helped" in str(run.outcome.choices[0])
    assert np.isfinite(run.details.ahead(3).predicted).all()


def test_the_smoothers_keep_the_year_of_a_daily_series(forecast_run):
    days = np.arange(1300)
    truth = 100 + 30 * np.sin(2 * np.pi * days / 365.25) + 5 * (days % 7 == 2)
    y = truth[:1100] + np.random.default_rng(0).normal(size=1100)
    forecaster = forecast_run({"t": np.datetime64("2020-01-01") + days[:1100], "y": y}, backtests=0).details.forecaster
    assert np.abs(forecaster.smoothers[0].forecast(y, np.array([1099]), 200)[:, :, 0] - truth[1100:]).max() < 4


@pytest.mark.parametrize(("start", "slope", "noise"), [(10, 0.5, 0), (0, 0.1, 0), (10, 0.5, 0.05)])
def test_a_clean_sine_on_a_trend_is_a_season(forecast_run, start, slope, noise):
    steps = np.arange(60)
    y = start + slope * steps + 3 * np.sin(np.pi * steps / 3) + noise * NOISE[:60]
    assert forecast_run({"y": y}, backtests=0).details.forecaster.layout.specs[0].season == 6

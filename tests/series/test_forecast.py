import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.model.tasks.forecast.preparation import Preparation
from bpdesk.model.tasks.forecast.series import read_series
from bpdesk.model.tasks.forecast.step import single_step
from bpdesk.model.tasks.registry import start_training
from bpdesk.results.forecast import spec_settings


def codes(messages):
    return [message.code for message in messages]


@pytest.mark.parametrize("settings", [{}, {"algorithm": "br", "hidden": 2, "max_epochs": 20}])
def test_a_growing_seasonal_series_is_continued(forecast_run, monthly, settings):
    columns, truth = monthly
    forecast = forecast_run(columns, **settings).details
    spec, result = forecast.forecaster.layout.specs[0], forecast.ahead(24)
    assert (spec.season, spec.signal.transform, spec.signal.differences) == (12, "log", (1,))
    assert np.abs(result.predicted[:, 0] / truth - 1).mean() < 0.04
    assert result.table().columns[0].text(0) == "2011-01-01"
    assert (result.low < result.predicted).all() and (result.predicted < result.high).all()
    assert "beyond_backtests" in codes(result.notes)


@pytest.mark.parametrize("algorithm", ["auto", "lm"])
@pytest.mark.parametrize("slope", [2.0, 0.1])
def test_a_straight_line_goes_on(forecast_run, algorithm, slope):
    result = forecast_run({"y": 5 + slope * np.arange(30)}, algorithm=algorithm, horizon=10).details.result
    assert result.predicted[:, 0] == pytest.approx(5 + slope * np.arange(30, 40), rel=0.01)


def test_a_noisy_rise_keeps_its_pace(forecast_run):
    rise = np.arange(80) + 3 * np.random.default_rng(0).normal(size=80)
    predicted = forecast_run({"y": rise}, horizon=20).details.result.predicted[:, 0]
    assert predicted[-1] == pytest.approx(99, abs=4)


def test_the_trend_baseline_is_the_least_squares_line_and_is_not_beaten_on_its_own_ground(forecast_run):
    rise = 9 + np.arange(60) + np.random.default_rng(0).normal(size=60)
    run = forecast_run({"y": rise}, horizon=5)
    backtest = run.details.backtest
    for index, origin in enumerate(backtest.origins):
        line = np.polynomial.Polynomial.fit(np.arange(origin + 1), rise[: origin + 1], 1)
        assert backtest.forecasts["trend"][:, index, 0] == pytest.approx(line(origin + np.arange(1, 6)))
    assert "trend" in backtest.methods(0)
    assert run.verdict.code != "better"


def test_the_order_of_the_series_has_no_effect(series_table):
    y, z = np.random.default_rng(0).normal(size=(2, 40))
    forecasts = []
    for table in (series_table(y=y, z=z), series_table(z=z, y=y)):
        settings = Settings(task="forecast", effort="quick", backtests=0)
        run = start_training(table, Roles(dict.fromkeys(table.names, "target")), settings).finish().result()
        forecasts.append(run.details.result.table()["y_predicted"].values.tolist())
    assert forecasts[0] == pytest.approx(forecasts[1], abs=1e-6)


def test_a_season_is_found_without_a_time_column(forecast_run):
    pattern = np.tile([3, 9, 4, 1, 8, 8, 2, 5, 0], 12) + 0.3 * np.random.default_rng(0).normal(size=108)
    assert forecast_run({"y": pattern}, backtests=0).details.forecaster.layout.specs[0].season == 9


def test_networks_beat_autoregression_on_a_chaotic_map(forecast_run):
    values = [0.3]
    for _ in range(200):
        values.append(3.9 * values[-1] * (1 - values[-1]))
    run = forecast_run({"y": values}, horizon=2)
    assert run.verdict.code == "better"
    assert run.details.backtest.rmse("network", 0) < 0.5 * run.details.backtest.rmse("autoregression", 0)


def test_noise_has_no_signal(forecast_run):
    assert forecast_run({"y": np.random.default_rng(0).normal(size=150)}).verdict.code == "no_signal"


@pytest.mark.parametrize("settings", [{}, {"algorithm": "lm", "hidden": 2}])
def test_later_values_change_no_earlier_forecast_or_its_scaling(forecast_run, series_table, monthly, settings):
    columns = monthly[0] | {"u": np.random.default_rng(2).normal(size=120)}
    columns["y"][[30, 85, 99]] = np.nan
    columns["y"][90] *= 20
    changed = {name: values.copy() for name, values in columns.items()}
    changed["y"][101:] = -1000 * np.arange(19)
    changed["u"][101:] += 500
    before, after = (forecast_run(each, horizon=6, **settings).details.backtests[0] for each in (columns, changed))
    early = [np.flatnonzero(each.origins <= 100) for each in (before, after)]
    assert before.origins[early[0]].tolist() == after.origins[early[1]].tolist()
    assert 100 in before.origins
    for method, values in before.forecasts.items():
        np.testing.assert_allclose(values[:, early[0]], after.forecasts[method][:, early[1]], rtol=1e-10)

    def scaling(each):
        roles, chosen = (
            Roles({"t": "label", "y": "target", "u": "input"}),
            Settings(task="forecast").changed(**settings),
        )
        series = read_series(series_table(**each), roles)[0]
        return [
            (part.encoding, part.transform) for part in Preparation(series, 101, roles, chosen).start().model().parts
        ]

    assert scaling(columns) == scaling(changed)


def test_a_backtest_is_the_forecast_of_a_table_that_ended_there(forecast_run, monthly):
    columns = monthly[0]
    backtest = forecast_run(columns, horizon=5).details.backtest
    earlier = {name: values[: backtest.origins[0] + 1] for name, values in columns.items()}
    shorter = forecast_run(earlier, horizon=5, backtests=0)
    np.testing.assert_allclose(backtest.forecasts["network"][:, 0], shorter.details.result.predicted, rtol=1e-10)


def test_baselines_and_errors_agree_with_a_hand_calculation(forecast_run, monthly):
    y = monthly[0]["y"]
    backtest = forecast_run(
        monthly[0], horizon=3, lags=2, series_transform="none", difference="none", season=0
    ).details.backtest
    origins = backtest.origins[backtest.origins + 3 < 120]
    assert backtest.rmse_by_step("last_value", 0)[2] == pytest.approx(
        np.sqrt(np.mean((y[origins + 3] - y[origins]) ** 2))
    )
    first = origins[0]
    assert backtest.forecasts["seasonal_naive"][:, 0, 0] == pytest.approx(y[first - 11 : first - 8])
    weights = np.linalg.lstsq(np.column_stack([y[1:first], y[: first - 1], np.ones(first - 1)]), y[2 : first + 1])[0]
    assert backtest.forecasts["autoregression"][0, 0, 0] == pytest.approx(weights @ [y[first], y[first - 1], 1])


def test_the_band_covers_about_nine_in_ten(forecast_run):
    inside = []
    for seed in range(25):
        walk = np.random.default_rng(seed).normal(size=98).cumsum() - 100
        result = forecast_run({"y": walk[:90]}, horizon=8, backtests=1).details.result
        inside.append((result.low[:, 0] < walk[90:]) & (walk[90:] < result.high[:, 0]))
    assert 0.8 < np.mean(inside) < 0.98


def test_future_drivers_are_given_or_forecast_and_it_says_which(forecast_run, driven, series_table):
    forecast = forecast_run(driven, horizon=6).details
    given = forecast.ahead(future=series_table(u=[1, -1, 2, 0, 0, 0]))
    assert given.predicted[2:5, 0] == pytest.approx([23, 17, 26], abs=0.4)
    assert codes(given.notes) == ["future_given"]
    assert codes(forecast.result.notes) == ["future_in_turn"]
    assert codes(forecast.ahead(6, series_table(u=[1, 2])).notes) == ["future_partly_given"]
    assert (given.high - given.low)[-1] < (forecast.result.high - forecast.result.low)[-1] / 5
    assert forecast.ahead(future=series_table(u=[50, 0, 0])).extrapolation.any()
    for table, code in ((series_table(v=[1]), "missing_inputs"), (series_table(u=["soon"]), "unread_future")):
        with pytest.raises(BpdeskError) as error:
            forecast.ahead(future=table)
        assert error.value.message.code == code


def test_the_verdict_says_when_knowing_the_drivers_ahead_would_help(forecast_run, driven):
    assert "drivers_would_help" in codes(forecast_run(driven).verdict.findings)
    unrelated = driven | {"u": np.random.default_rng(2).normal(size=150)}
    assert "drivers_would_help" not in codes(forecast_run(unrelated).verdict.findings)


def test_last_rows_with_no_value_give_the_future_drivers(forecast_run):
    random = np.random.default_rng(0)
    shift = random.choice(["day", "night", "off"], 100)
    y = 10 + 5.0 * (shift == "night") - 4 * (shift == "off") + 0.1 * random.normal(size=100)
    result = forecast_run({"y": np.r_[y[:96], [np.nan] * 4], "shift": shift}).details.result
    assert result.all_given
    assert result.predicted[:, 0] == pytest.approx(y[96:], abs=0.5)
    assert [result.driver_text(step, 0) for step in range(4)] == shift[96:].tolist()


@pytest.mark.parametrize(
    "settings", [{"blend": False}, {"algorithm": "lm", "hidden": 3, "difference": "both", "lags": 2}]
)
def test_the_single_step_gives_the_first_forecast(forecast_run, monthly, settings):
    columns = monthly[0] | {"u": np.random.default_rng(2).normal(size=120)}
    run = forecast_run(columns, backtests=0, **settings)
    step, result = single_step(run), run.details.result
    known = {"y": columns["y"], "u": np.r_[columns["u"], result.values[0, 1]]}
    names = [variable.name for variable in step.inputs]
    row = [120.0 if name == "t" else known[name[0]][120 + int(name[4:-1] or 0)] for name in names]
    assert step.predict_raw(np.array([row]))[0] == pytest.approx(result.predicted[0], rel=1e-8)


def test_the_proposals_can_be_set_by_hand(forecast_run, monthly):
    spec = forecast_run(monthly[0], backtests=0).details.forecaster.layout.specs[0]
    again = forecast_run(monthly[0], backtests=0, **spec_settings(spec)).details.forecaster.layout.specs[0]
    assert (again.signal, again.lags, again.season) == (spec.signal, spec.lags, spec.season)
    assert Settings().changed(lags="1-3, 12").lags == (1, 2, 3, 12)
    assert Settings().changed(lags="3").lags == (1, 2, 3)


@pytest.mark.parametrize(
    ("y", "settings", "code"),
    [
        (np.arange(7), {}, "too_few_rows"),
        (np.arange(20), {"lags": 19}, "too_few_rows"),
        (np.arange(20) - 5, {"series_transform": "log"}, "cannot_transform"),
        (np.arange(20), {"difference": "season", "season": 0}, "no_season"),
        (np.array(["a", "b"] * 10), {}, "target_not_number"),
    ],
)
def test_what_cannot_be_forecast_is_refused_by_name(forecast_run, y, settings, code):
    with pytest.raises(BpdeskError) as error:
        forecast_run({"y": y}, **settings)
    assert error.value.message.code == code


@pytest.mark.parametrize("turns", [1, 5])
def test_a_stopped_training_forecasts_and_goes_on_to_the_same_end(series_table, monthly, turns):
    given = series_table(**monthly[0]), Roles({"t": "label", "y": "target"}), Settings(task="forecast", backtests=3)
    stopped = start_training(*given)
    for turn, _ in enumerate(stopped.advance(), 1):
        if turn >= turns:
            stopped.stop()
    assert stopped.result().outcome.stop_reason == "cancelled"
    assert np.isfinite(stopped.result().details.result.predicted).all()
    stopped.extend()
    resumed, whole = (each.finish().result().details.result for each in (stopped, start_training(*given)))
    np.testing.assert_array_equal([resumed.low, resumed.high], [whole.low, whole.high])


def test_extending_a_finished_training_repeats_no_backtest(series_table, monthly):
    settings = Settings(task="forecast", effort="quick", backtests=2)
    training = start_training(series_table(**monthly[0]), Roles({"t": "label", "y": "target"}), settings).finish()
    origins = training.result().details.backtest.origins
    training.extend()
    np.testing.assert_array_equal(training.finish().result().details.backtest.origins, origins)

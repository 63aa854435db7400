import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data.table import Column
from bpdesk.model.tasks.forecast.partial_dates import as_months

STEPS = range(30)


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize(
    "periods",
    [
        [f"Q{step % 4 + 1} {2010 + step // 4}" for step in STEPS],
        [f"{2010 + step // 4}年第{step % 4 + 1}季度" for step in STEPS],
        [f"{np.datetime64('2019-01') + step}"[2:4] + "ABCDEFGHIJKL"[step % 12] for step in STEPS],
        [f"Week {step + 1}" for step in STEPS],
    ],
)
def test_periods_as_text_are_continued_forwards(forecast_run, periods, direction):
    run = forecast_run({"t": periods[::direction], "y": np.arange(30)[::direction]}, backtests=0)
    assert run.details.result.predicted[0, 0] == pytest.approx(30, abs=0.5)


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("form", ["{}.{}", "{}.{:02}"])
def test_year_dot_month_is_a_monthly_clock(forecast_run, form, direction):
    times = [float(form.format(2019 + step // 12, step % 12 + 1)) for step in range(34)]
    result = forecast_run({"t": times[::direction], "y": np.arange(34)[::direction]}, backtests=0).details.result
    assert result.table()["t"].text(0) == "2021-11-01"
    assert result.predicted[0, 0] == pytest.approx(34, abs=0.5)


@pytest.mark.parametrize("step", [1, 0.25, 0.1, 1 / 12, 0.01])
def test_decimal_years_stay_numbers(step):
    assert as_months(Column("t", "number", (2000 + step * np.arange(1, 40)).round(2))) is None


def test_a_season_as_long_as_the_series_is_refused(forecast_run):
    with pytest.raises(BpdeskError, match="never repeats"):
        forecast_run({"y": np.arange(30)}, season=30)

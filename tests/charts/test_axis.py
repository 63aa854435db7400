import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpdesk.charts.base import Axis


def labels(axis, low, high, most=6):
    return [label for _, label in axis.ticks(tuple(axis.scaled([low, high])), most)]


def seconds(text):
    return float(np.datetime64(text, "s").astype("int64"))


def test_ticks_are_round_and_plainly_written():
    assert labels(Axis(), -0.21, 0.41, 3) == ["−0.2", "0.0", "0.2", "0.4"]
    assert labels(Axis(whole=True), 1989.5, 1992.2, 12) == ["1990", "1991", "1992"]
    assert labels(Axis(percent=True), 0, 1, 2) == ["0%", "50%", "100%"]
    assert labels(Axis(), 0, 4e9, 2) == ["0", "2e9", "4e9"]
    assert labels(Axis(log=True), 0.0005, 20) == ["0.001", "0.01", "0.1", "1", "10"]
    assert labels(Axis(log=True), 5e-9, 2e-6) == ["10⁻⁸", "10⁻⁷", "10⁻⁶"]


def test_dates_before_1970_get_round_years_and_short_spans_get_days():
    dates = Axis(dates=True)
    assert labels(dates, seconds("1949-03-01"), seconds("1960-12-01"), 3) == ["1950", "1955", "1960"]
    assert labels(dates, seconds("2024-02-28"), seconds("2024-03-01")) == [
        "02-28 00:00",
        "02-28 12:00",
        "02-29 00:00",
        "02-29 12:00",
        "03-01 00:00",
    ]
    assert labels(dates, seconds("2024-02-28"), seconds("2024-03-01"), 3) == ["2024-02-28", "2024-02-29", "2024-03-01"]


@given(st.floats(-1e12, 1e12), st.floats(1e-6, 1e6), st.integers(1, 12))
def test_any_range_has_two_ticks_whose_labels_tell_their_places(low, share, most):
    high = low + share * max(abs(low), 1e-9)
    ticks = Axis().ticks((low, high), most)
    assert 2 <= len(ticks) <= 3 * most + 4
    for place, label in ticks:
        assert float(label.replace("−", "-")) == pytest.approx(place, abs=1e-3 * (high - low))


def test_a_range_passes_over_what_cannot_be_drawn():
    low, high = Axis(log=True).range_for([np.array([0, np.nan, 0.01, 100, np.inf])])
    assert -2.5 < low < -2 and 2 < high < 2.5
    low, high = Axis().range_for([np.array([5.0, 5.0])])
    assert low < 5 < high

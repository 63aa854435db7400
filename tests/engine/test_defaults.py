import numpy as np
import pytest

from bpdesk import BPRegressor
from bpdesk.core.settings import Settings
from bpdesk.data.encoding import number_feature
from bpdesk.engine.defaults import resolved


def test_adam_on_its_defaults_learns_a_product_among_many_inputs_in_four_epochs():
    x = np.random.default_rng(0).normal(size=(9000, 30))
    y = np.sin(x[:, 0]) + x[:, 1] * x[:, 2]
    model = BPRegressor(algorithm="adam", hidden=(64, 64), max_epochs=4).fit(x[:8000], y[:8000])
    assert model.score(x[8000:], y[8000:]) > 0.95


def test_the_other_algorithms_keep_what_matlab_does(algorithm):
    settings = resolved(Settings(algorithm=algorithm))
    assert ((settings.scaling, settings.init) == ("robust", "nguyen-widrow")) == (algorithm != "adam")


def test_what_is_set_by_hand_stands(make_fit, make_rows):
    chosen = {"scaling": "minmax", "init": "glorot", "learning_rate": 0.123, "rate_schedule": "constant"}
    fit = make_fit("adam", make_rows(50), max_epochs=2, **chosen).run()
    assert (fit.settings.scaling, fit.settings.init) == ("minmax", "glorot")
    assert fit.history().state["rate"] == pytest.approx(0.123)


def test_robust_z_scores_are_not_set_by_a_wild_value_nor_blown_up_by_a_rare_one():
    ordinary = np.sort(np.random.default_rng(0).normal(5, 2, 500))
    feature = number_feature(0, np.append(ordinary, 1e6), "robust-zscore")
    assert (feature.offset, 1 / feature.scale) == pytest.approx((ordinary.mean(), ordinary.std()))
    assert number_feature(0, np.append(np.zeros(9999), 1), "robust-zscore").scale <= 10

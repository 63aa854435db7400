"""A relation between series, told from a drift that they share by chance."""

import numpy as np
import pytest

from bpdesk.model.validation.signal import _exceeds_drift


@pytest.mark.parametrize("rows", [20, 35, 200])
@pytest.mark.parametrize("noise", [0, 1, 3])
def test_unrelated_drifts_never_exceed_what_drift_explains(rows, noise):
    random = np.random.default_rng(0)
    series = random.normal(size=(200, 2, rows, 1)).cumsum(axis=2) + noise * random.normal(size=(200, 2, rows, 1))
    assert not any(_exceeds_drift(*pair) for pair in series)


def test_close_predictions_of_a_few_independent_rows_do():
    truth, errors = np.random.default_rng(0).normal(size=(2, 200, 35, 1))
    assert np.mean([_exceeds_drift(*pair) for pair in zip(truth, truth + 0.25 * errors, strict=True)]) > 0.9

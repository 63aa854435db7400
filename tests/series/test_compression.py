import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.model.tasks.registry import start_training
from bpdesk.results import compression as results


@pytest.fixture
def compress(make_table):
    def run(values, **settings):
        table = make_table(**{f"c{index}": column for index, column in enumerate(values.T)})
        chosen = Settings().changed(**{"task": "compression", "effort": "quick"} | settings)
        return start_training(table, Roles(dict.fromkeys(table.names, "input")), chosen).finish().result()

    return run


@pytest.fixture
def spiral():
    """One number, wound through four columns."""
    turn = np.random.default_rng(0).uniform(0, 4, 200)
    return np.column_stack([np.cos(turn), 100 * np.sin(turn), turn, (turn - 2) ** 2])


@pytest.mark.parametrize("settings", [{}, {"algorithm": "lm", "hidden": 5, "max_epochs": 60}])
def test_a_curve_needs_one_code_where_pca_needs_more(compress, spiral, settings):
    run = compress(spiral, codes=1, **settings)
    compression = run.details
    assert run.verdict.code == "better"
    assert compression.error("network") < 0.1 * compression.error("pca")
    rebuilt = compression.decoder.predict_raw(compression.encoder.predict_raw(spiral))
    np.testing.assert_allclose(rebuilt, run.predicted, atol=1e-9)


def test_pca_agrees_with_scikit_learn(compress, spiral):
    decomposition = pytest.importorskip("sklearn.decomposition")
    run = compress(spiral, codes=2, units="shared", algorithm="lm", max_epochs=1)
    test = run.split == Split.TEST
    pca = decomposition.PCA(2).fit(spiral[~test])
    assert run.details.error("pca") == pytest.approx(
        np.mean((pca.inverse_transform(pca.transform(spiral[test])) - spiral[test]) ** 2)
    )
    assert run.details.error("network") == pytest.approx(np.mean((run.predicted[test] - spiral[test]) ** 2))


def test_linear_data_is_no_worse_than_pca_and_its_codes_are_ordered(compress):
    random = np.random.default_rng(0)
    run = compress(random.normal(size=(200, 2)) @ random.normal(size=(2, 8)) + 0.1 * random.normal(size=(200, 8)))
    assert run.verdict.code == "same_as_simple"
    covariance = np.cov(run.details.codes[run.rows(Split.TRAINING)].T)
    assert covariance[0, 0] > covariance[1, 1] > 1e6 * abs(covariance[0, 1])


def test_test_rows_change_nothing_and_an_odd_one_is_the_worst(compress, spiral):
    settings = {"codes": 1, "algorithm": "lm", "hidden": 4, "max_epochs": 20}
    before = compress(spiral, **settings)
    odd = before.rows(Split.TEST)[0]
    spiral[odd, 3] = 40
    after = compress(spiral, **settings)
    np.testing.assert_array_equal(before.model.parts[0].stack.weights, after.model.parts[0].stack.weights)
    assert results.worst_rows(after)[0] == odd
    assert results.worst_rows_table(after)["Worst column"].text(0) == "c3"


def test_empty_cells_and_constant_columns_are_taken(compress, spiral):
    spiral[3, 1] = spiral[7] = np.nan
    run = compress(np.column_stack([spiral, np.where(np.arange(200) == 7, np.nan, 5)]), algorithm="adam", max_epochs=5)
    assert run.split[7] == Split.UNUSED
    assert np.isfinite(np.delete(run.details.errors["network"], 7)).all()
    assert np.isfinite(results.codes_table(run)["Code 2"].values).all()


def test_a_code_as_wide_as_the_table_is_refused(compress, spiral):
    with pytest.raises(BpdeskError, match="does not compress"):
        compress(spiral, codes=4)

"""No member runs away, nothing is clipped in silence, and a flagged row says why. All tables are simulated."""

from dataclasses import replace

import numpy as np
import pytest

from bpdesk.analysis.context import AnalysisContext
from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.export.computation import OUTPUTS, describe
from bpdesk.export.expressions import evaluate
from bpdesk.model.predictor.bounds import fit_bounds
from bpdesk.model.problem import build_problem
from bpdesk.model.training.ridge import fit_linear
from bpdesk.model.uncertainty.safeguards import Safeguards
from bpdesk.project.file import load_project, save_project
from bpdesk.project.old_runs import with_safeguards
from bpdesk.project.project import Project

QUICK = {"algorithm": "auto", "effort": "quick", "workers": 1}
LINEAR = {"hidden": "none", "test": 0, "validation": 0}


def reasons(model, *case):
    return [reason.key for reason, _ in model.assess(np.array([case], float)).reasons()]


def standardised(*columns):
    return np.column_stack([(column - column.mean()) / column.std() for column in columns])


@pytest.fixture
def happens_to_be_positive(make_table):
    """y = a - b. No row is near the corner where that is negative."""
    random = np.random.default_rng(0)
    a, b = random.uniform(5, 30, 120), random.uniform(0, 9, 120)
    y = a - b + random.normal(0, 0.2, 120)
    return make_table(a=a[y > 0], b=b[y > 0], y=y[y > 0])


def test_the_rounding_of_a_ratio_earns_no_huge_weights():
    """Each mix is measured three times, so its rounding seems to explain something even when left out."""
    for seed in range(20):
        random = np.random.default_rng(seed)
        water, cement = random.uniform([150, 200], [220, 500], (100, 2)).T.repeat(3, axis=1)
        y = np.log(cement / water) + random.normal(0, 0.1, 100).repeat(3) + random.normal(0, 0.15, 300)
        features = standardised(*np.log([water, cement, (water / cement).round(4)]))
        assert np.abs(fit_linear(features, standardised(y), classifies=False)).max() < 3


def test_a_real_effect_of_a_small_difference_is_still_found():
    random = np.random.default_rng(0)
    inlet, rise = random.uniform(0, 100, 80), random.uniform(0, 1, 80)
    y = rise + random.normal(0, 0.05, 80)
    features = standardised(inlet, inlet + rise)
    layer = fit_linear(features, y[:, None], classifies=False)
    assert np.std(features @ layer[:-1, 0] - rise) < 0.02


@pytest.mark.parametrize("settings", [QUICK, LINEAR], ids=["auto", "manual"])
def test_a_line_is_extended_and_flagged_but_not_without_end(make_table, train, settings):
    x = np.linspace(0, 10, 41)
    model = train(make_table(x=x, y=2 * x), "y", **settings).model
    raw = np.array([[5], [20], [1e9], [-1e9]])
    prediction = model.prediction(raw)
    assert prediction.outputs[:2, 0] == pytest.approx([10, 40], rel=0.03)
    assert prediction.extrapolation.tolist() == [False, True, True, True]
    assert np.abs(prediction.outputs).max() <= 120.01
    assert evaluate(describe(model), raw)[OUTPUTS] == pytest.approx(prediction.outputs)


def test_parts_that_disagree_widen_the_interval_and_flag_the_row(make_table, train):
    random = np.random.default_rng(0)
    a, b = random.uniform(1, 5, (2, 80))
    model = train(make_table(a=a, b=b, y=a * b + random.normal(0, 0.5, 80)), "y", **QUICK).model
    [limit] = model.safeguards.disagreement
    fresh = random.uniform(1, 5, (1000, 2))
    assert (model.assess(fresh).disagreement > 1).mean() < 0.02

    def shifted(by):
        [neuron] = model.parts[0].transform.neurons
        moved = replace(neuron, power=1.0, offset=9 + by, scale=1e12)  # It answers 9 + by everywhere.
        return replace(model.parts[0], transform=replace(model.parts[0].transform, neurons=(moved,)), weights=(0.5,))

    agreeing, split = (replace(model, parts=(shifted(-by), shifted(by))) for by in (limit / 2, 3 * limit))
    assert (reasons(agreeing, 3, 3), reasons(split, 3, 3)) == ([], ["outside.disagreement"])
    case = np.array([[3.0, 3.0]])
    assert split.spread(case) ** 2 - agreeing.spread(case) ** 2 == pytest.approx(8 * limit**2)


def test_the_quick_flags_are_those_of_the_full_search(make_table, train):
    random = np.random.default_rng(0)
    angle, radius = random.uniform(0, 2 * np.pi, 1200), random.uniform(0.7, 1, 1200)
    model = train(make_table(a=radius * np.cos(angle), b=radius * np.sin(angle), y=radius), "y", max_epochs=3).model
    raw = random.uniform(-1.1, 1.1, (9000, 2))
    full, quick = model.assess(raw), model.assess(raw, flags_only=True)
    in_hole = (full.input_measures[2] > 1) & (full.input_measures[:2] <= 1).all(axis=0)
    assert 0.2 < in_hole.mean() < 0.6
    np.testing.assert_array_equal(quick.distance > 1, full.distance > 1)


def test_a_target_that_happens_to_be_positive_is_not_clipped(happens_to_be_positive, train):
    run = train(happens_to_be_positive, "y", **QUICK)
    prediction = run.model.prediction(np.array([[6, 8.5]]))
    assert prediction.outputs[0, 0] == pytest.approx(-2.5, abs=0.4)
    assert prediction.high[0, 0] < 0
    assert "outside.targets" in reasons(run.model, 6, 8.5)
    assert not run.notes


def test_a_percentage_may_pass_100(make_table, train):
    random = np.random.default_rng(0)
    a, b = random.uniform(0, 10, (2, 130))
    y = 20 + 7 * a + 4 * b + random.normal(0, 1, 130)
    model = train(make_table(a=a[y < 100], b=b[y < 100], elongation_pct=y[y < 100]), "elongation_pct", **QUICK).model
    prediction = model.prediction(np.array([[9.5, 9.3]]))
    assert prediction.outputs[0, 0] == pytest.approx(123.7, abs=4)
    assert prediction.extrapolation[0]


@pytest.mark.parametrize(
    ("truth", "expected"),
    [
        (lambda a, b, noise: 16 + 10 * a + 5 * b + 0.3 * noise, (None, None)),
        (lambda a, b, noise: np.round(16 + 10 * a + 5 * b + 0.3 * noise), (None, None)),
        (lambda a, b, noise: np.where(a == a.max(), 3000, 16 + 10 * a + 0.3 * noise), (None, None)),
        (lambda a, b, noise: np.exp(2 * a + b + 0.3 * noise), (0, None)),
        (lambda a, b, noise: (11 + 10 * a) * (1 + 0.1 * noise), (0, None)),
        (lambda a, b, noise: np.clip(a + b + 0.1 * noise, -0.8, 1.1), (-0.8, 1.1)),
        (lambda a, b, noise: 100 / (1 + np.exp(-4 * a - 2 * b - 0.4 * noise)), (0, 100)),
    ],
    ids=["plane", "rounded", "one slip", "skewed", "relative errors", "piled up", "saturating"],
)
def test_only_limits_that_the_data_show_are_set_and_each_is_said(truth, expected):
    for seed in range(5):
        random = np.random.default_rng(seed)
        raw = random.uniform(-1, 1, (300, 2))
        bounds, notes = fit_bounds("y", None, truth(*raw.T, random.normal(size=300)), raw, np.arange(300))
        assert bounds == expected
        assert [note.arguments["limit"] for note in notes] == [end for end in expected if end is not None]


def test_test_rows_show_no_limit(make_table):
    table = make_table(x=range(40), y=[0] * 10 + list(range(10, 40)))
    roles = Roles({"x": "input", "y": "target"})
    assert build_problem(table, roles, Settings()).bounds == ((0, None),)
    assert build_problem(table, replace(roles, pinned_test=frozenset(range(10))), Settings()).bounds == ((None, None),)


def test_a_clipped_row_is_named_and_flagged_only_if_no_row_reached_the_limit(make_table, train):
    x = np.linspace(0, 10, 41)
    piled = train(make_table(x=x, y=np.maximum(x - 4, 0)), "y", **LINEAR).model.predict(make_table(x=[9, 0]))
    assert (piled.outputs[1, 0], piled.extrapolation.any()) == (0, False)
    assert list(map(str, piled.notes)) == ["Clipped (row 2): “y” is clipped at its limit of 0."]
    roles = Roles({"x": "input", "y": "target"}, bounds={"y": (0.0, None)})
    declared = train(make_table(x=x, y=x + 0.5), roles=roles, **LINEAR).model
    assert "outside.targets" in reasons(declared, -2)


def test_declared_limits_that_the_data_break(make_table):
    def problem(bounds):
        roles = Roles({"x": "input", "y": "target"}, bounds={"y": bounds})
        return build_problem(make_table(x=range(20), y=range(20)), roles, Settings())

    assert problem((0.0, 19.0)).notes == ()
    assert "limit that you set, 15, in 4 of 20 training rows, and reaches 19" in str(problem((None, 15.0)).notes[0])
    with pytest.raises(BpdeskError, match="entirely outside"):
        problem((50.0, 100.0))


@pytest.mark.parametrize("scatter", [0, 0.3])
def test_a_sum_that_is_reported_must_be_kept(make_table, train, scatter):
    random = np.random.default_rng(0)
    parts = 100 * random.dirichlet([3, 3, 3], 700) + random.normal(0, scatter, (700, 3))
    run = train(make_table(**dict(zip("abc", parts[:200].T, strict=True)), y=parts[:200] @ [1, 2, 3]), "y", **LINEAR)
    [relation] = AnalysisContext(run).relations
    assert relation.weights == (1, 1, 1)
    assert reasons(run.model, 33.3, 33.3, 33.3) == []
    assert "outside.sum" not in reasons(run.model, 33, 33, np.nan)
    assert reasons(run.model, 34, 34, 32.5 + 8 * scatter) == ["outside.sum"]
    assert run.model.prediction(parts[200:]).extrapolation.mean() < 0.05


def test_bounds_and_reasons_on_the_command_line(bpdesk_command, tmp_path):
    data, new, project = tmp_path / "data.csv", tmp_path / "new.csv", tmp_path / "model.bpdesk"
    rows = np.random.default_rng(0).uniform(0, 10, (40, 2)).round(1)
    data.write_text("a,b,y\n" + "".join(f"{a},{b},{a + b}\n" for a, b in rows))
    new.write_text("a,b\n5,5\n40,5\n")
    train = ["train", data, "--algorithm", "lm", "--hidden", "none", "-o", project, "--bounds"]
    assert not bpdesk_command(*train, "y=:30").status
    assert load_project(project).model.bounds == ((None, 30),)
    predicted = bpdesk_command("predict", project, new)
    assert predicted.out.splitlines()[2].startswith("40,5,30,")
    assert "Outside the data (row 3): “a” is outside" in predicted.err
    assert "Clipped (row 3): “y” is clipped at its limit of 30." in predicted.err
    for wrong, words in [("y=3", "LOW:HIGH"), ("y=nan:", "LOW:HIGH"), ("a=0:", "“a” is not"), ("y=9:1", "below")]:
        refused = bpdesk_command(*train, wrong)
        assert refused.status and words in refused.err


def forecast_of(values, make_table, train):
    table = make_table(t=range(len(values)), y=values)
    return train(table, roles=Roles({"t": "label", "y": "target"}), task="forecast", backtests=1, **QUICK)


@pytest.mark.parametrize("seed", range(3))
def test_a_falling_series_goes_on_below_zero_and_is_flagged(make_table, train, seed):
    values = 20 - 0.2 * np.arange(90) + np.random.default_rng(seed).normal(0, 0.15, 90)
    result = forecast_of(values, make_table, train).details.ahead(30)
    assert result.predicted[-1, 0] == pytest.approx(-3.8, abs=0.7)
    assert result.extrapolation[[0, -1]].tolist() == [False, True]
    assert "outside" in [note.code for note in result.notes]


def test_a_decaying_series_stays_positive_and_says_so(make_table, train):
    values = 50 * np.exp(-np.arange(90) / 20 + np.random.default_rng(0).normal(0, 0.05, 90))
    run = forecast_of(values, make_table, train)
    assert run.details.ahead(60).low.min() >= 0
    assert "bounded" in [note.code for note in run.notes]


def as_format_1(run, bounds):
    return with_safeguards(replace(run, model=replace(run.model, bounds=bounds, safeguards=Safeguards(widens=False))))


def test_an_old_model_keeps_its_clip_but_flags_it_and_asks_to_be_trained(
    happens_to_be_positive, train, bpdesk_command, tmp_path
):
    run = as_format_1(train(happens_to_be_positive, "y", **QUICK), ((0.0, None),))
    prediction = run.model.prediction(np.array([[7, 7.3], [15, 5]]))
    assert (prediction.outputs[0, 0], prediction.extrapolation.tolist()) == (0, [True, False])
    project = Project("old", run.table, run.roles, run.settings).with_run(run)
    save_project(project, tmp_path / "old.bpdesk")
    (tmp_path / "new.csv").write_text("a,b\n15,5\n")
    assert "Train it again" in bpdesk_command("predict", tmp_path / "old.bpdesk", tmp_path / "new.csv").err


def test_an_old_model_needs_no_training_if_its_clip_is_shown_or_far_away(make_table, train):
    x = np.linspace(0, 4, 40)
    for y in (np.exp(x), 400 + x):
        assert not as_format_1(train(make_table(x=x, y=y), "y", **LINEAR), ((0.0, None),)).model.safeguards.advice


def test_an_old_model_that_runs_away_asks_to_be_trained(make_table, train):
    random = np.random.default_rng(0)
    a, rise = random.uniform(0, 100, 50), random.uniform(-1, 1, 50)
    run = train(make_table(a=a, b=a + rise, y=rise), "y", **LINEAR)
    [part] = run.model.parts
    neurons = tuple(replace(neuron, low=None, high=None) for neuron in part.transform.neurons)
    unlimited = replace(run.model, parts=(replace(part, transform=replace(part.transform, neurons=neurons)),))
    old = as_format_1(replace(run, model=unlimited), ((None, None),))
    assert [message.key for message in old.model.safeguards.advice] == ["train_again.runs_away"]

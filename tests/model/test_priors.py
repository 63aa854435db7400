import json
import runpy
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import nnls

import bpdesk
from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.directions import Direction
from bpdesk.data.edits import renamed, with_kind
from bpdesk.data.reading import read_table
from bpdesk.data.roles import Roles
from bpdesk.engine.calls import finish
from bpdesk.engine.monotone import Sign
from bpdesk.export.context import simplified_context
from bpdesk.lesson.lesson import start_lesson
from bpdesk.model.auto.candidates import portfolio
from bpdesk.model.auto.members import Members
from bpdesk.model.priors import declared, in_force
from bpdesk.model.problem import build_problem
from bpdesk.model.training.pool import result_of
from bpdesk.model.training.signed_ridge import fit_signed_linear
from bpdesk.model.validation.check import Check
from bpdesk.model.validation.folds import Fold
from bpdesk.report.outline import outline

QUICK = {"algorithm": "auto", "effort": "quick", "workers": 1}
FAR = np.concatenate([[-1e4, -30], np.linspace(-1, 3, 41), [30, 1e4]])


def roles_for(table, *targets, task="regression", **directions):
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *targets)
    return declared(table, roles, Settings(task=task), **directions)


def steps(predict, inputs, source):
    """(cases, steps, outputs): how each prediction changes as one input runs far past the data."""
    cases = np.random.default_rng(0).uniform(-0.5, 2, (30, inputs))
    cases[::7, -1] = np.nan if source != inputs - 1 else 0
    raw = np.repeat(cases, len(FAR), axis=0)
    raw[:, source] = np.tile(FAR, len(cases))
    return np.diff(predict(raw).reshape(len(cases), len(FAR), -1), axis=1)


def findings(run, code):
    return [str(finding) for finding in run.verdict.findings if finding.code == code]


@pytest.fixture
def table(make_table):
    """y rises with a, falls with b and ignores c. The hump rises and then falls with a."""
    random = np.random.default_rng(0)
    a, b, c = random.uniform(0.1, 1, (3, 60))
    y = 3 + np.tanh(5 * (a - 0.5)) - 2 * b**2 + random.normal(0, 0.1, 60)
    return make_table(a=a, b=b, c=c, y=y, hump=np.sin(3 * a) + b / 4 + random.normal(0, 0.03, 60))


@pytest.fixture
def one_target(table):
    return replace(table, columns=table.columns[:4])


@pytest.mark.parametrize("settings", [QUICK, {"hidden": (6, 4), "activation": "relu", "max_epochs": 20}], ids=str)
def test_each_target_keeps_its_own_directions_and_the_rest_stay_free(table, train, settings):
    roles = roles_for(table, "y", "hump", rising=["a:y", "b:hump"], falling=["b:y", "c"])
    model = train(table, roles=roles, **settings).model
    by_a, by_b, by_c = (steps(model.predict_raw, 3, source) for source in range(3))
    assert by_a[..., 0].min() > -1e-9 and by_b[..., 1].min() > -1e-9
    assert by_b[..., 0].max() < 1e-9 and by_c.max() < 1e-9
    assert by_a[..., 1].min() < -0.01 < 0.01 < by_a[..., 1].max()


@pytest.mark.parametrize("count", [1, 26], ids=["beside principal components", "most inputs"])
def test_every_candidate_for_a_wide_table_obeys_though_the_data_do_not(make_table, count):
    x = np.random.default_rng(0).uniform(0.1, 1, (30, 24))
    table = make_table(**{f"x{i}": values for i, values in enumerate(x)}, y=np.exp(x[-1] - 3 * x[0]))
    problem = build_problem(table, roles_for(table, "y", rising=table.names[:count]), Settings(**QUICK))
    for candidate in portfolio(problem):
        [member] = result_of(Members(problem, candidate, {0: Fold(np.arange(24), np.arange(0))}, ()))
        assert steps(member.part.predict, 30, 0).min() > -1e-9, candidate


def test_the_linear_member_is_the_bounded_least_squares_fit():
    random = np.random.default_rng(3)
    x = random.normal(size=(2000, 8)) + 2 * random.normal(size=(2000, 1))
    y = x @ [3, -2, 1, -1, 0.2, 2, -0.3, 1] + random.normal(0, 0.1, 2000)
    signs = np.array([[Sign.RISING]] * 7 + [[Sign.UNUSED]])
    layer = finish(fit_signed_linear(x, y[:, None], False, signs))
    np.testing.assert_allclose(layer[:7, 0], nnls((x - x.mean(axis=0))[:, :7], y - y.mean())[0], atol=0.02)
    assert layer[7, 0] == 0


def test_the_error_without_the_directions_is_that_of_a_run_without_them(one_target, train):
    free = train(one_target, "y", **QUICK)
    run = train(one_target, roles=roles_for(one_target, "y", rising=["a"], falling=["b"]), **QUICK)
    bound, without = (float(f"{each.verdict.targets[0].scores[0].error:.3g}") for each in (run, free))
    [finding] = findings(run, "directions")
    assert f"RMSE {bound} with it, RMSE {without} without" in finding and "“y” falls with “b”" in finding
    assert not findings(run, "contradicted") and not findings(free, "directions")


@pytest.mark.parametrize("settings", [QUICK, {"algorithm": "lm", "hidden": 4, "workers": 1}], ids=str)
def test_the_data_contradict_the_wrong_direction_and_not_the_right_one(one_target, train, settings):
    run = train(one_target, roles=roles_for(one_target, "y", rising=["a", "b"]), **settings)
    if settings is not QUICK:
        assert "cross-validated" in findings(run, "directions")[0]
        run = Check(run).finish().result()
    [contradiction] = findings(run, "contradicted")
    assert "rises with “b”" in contradiction and "significantly lowers the accuracy" in findings(run, "directions")[0]
    assert run.verdict.tone in ("warning", "danger")


def test_a_true_direction_that_only_costs_accuracy_is_not_contradicted(make_table, train):
    """One layer of ReLU neurons with signed weights cannot level off at both ends."""
    x = np.linspace(-1, 1, 80)
    table = make_table(x=x, y=np.tanh(4 * x))
    run = train(table, roles=roles_for(table, "y", rising=["x"]), activation="relu", hidden=8, workers=1)
    run = Check(run).finish().result()
    assert "significantly lowers the accuracy" in findings(run, "directions")[0] and not findings(run, "contradicted")


def test_a_hump_contradicts_a_direction_that_is_right_on_average(table, train):
    table = replace(table, columns=(*table.columns[:3], table["hump"]))
    assert findings(train(table, roles=roles_for(table, "hump", falling=["a"]), **QUICK), "contradicted")


@pytest.mark.parametrize("settings", [QUICK, {"max_epochs": 10}, {"class_coding": "binary", "max_epochs": 10}], ids=str)
def test_the_chance_of_the_sought_class_keeps_its_direction(make_table, train, settings):
    a, b = np.random.default_rng(0).random((2, 50))
    table = make_table(a=a, b=b, slid=np.where(np.sin(5 * a) + b > 0.6, "yes", "no").tolist())
    roles = roles_for(table, "slid", task="classification", rising=["a"], falling=["b:no"])
    assert roles.directions == (Direction("a", "slid", True, "yes"), Direction("b", "slid", False, "no"))
    model = train(table, roles=roles, task="classification", **settings).model
    yes = model.output_names.index("yes")
    assert steps(model.predict_raw, 2, 0)[..., yes].min() > -1e-9
    by_b = steps(model.predict_raw, 2, 1)
    assert by_b[..., yes].min() > -1e-9 and by_b[..., 1 - yes].max() < 1e-9 and by_b[..., yes].max() > 0.01


@pytest.mark.parametrize(
    ("target", "directions", "code"),
    [
        ("y", {"rising": ["mix"]}, "direction_of_text"),
        ("y", {"rising": ["y"]}, "direction_not_input"),
        ("y", {"rising": ["nothing:y"]}, "unknown_column"),
        ("y", {"rising": ["a:b:mix"]}, "direction_not_target"),
        ("y", {"rising": ["a:b"], "falling": ["A:B:y"]}, "two_directions"),
        ("mix", {"rising": ["a:b"]}, "direction_of_classes"),
        ("ok", {"rising": ["a:b:maybe"]}, "direction_of_unknown_class"),
        ("ok", {"rising": ["a:b:yes", "a:b:ok=no"]}, "two_directions"),
    ],
)
def test_what_makes_no_sense_is_refused(make_table, target, directions, code):
    table = make_table(**{"a:b": [1, 2, 3]}, mix=["p", "q", "r"], ok=["yes", "no", "no"], y=[1, 2, 4])
    with pytest.raises(BpdeskError) as refusal:
        roles_for(table, target, task="regression" if target == "y" else "classification", **directions)
    assert refusal.value.message.code == code


def test_directions_follow_renames_and_wait_out_other_roles(one_target, train):
    table, roles = renamed(one_target, roles_for(one_target, "y", rising=["a"]), "a", "age")
    table, roles = renamed(table, roles, "y", "strength")
    assert in_force(table, roles) == [Direction("age", "strength", True)]
    ignored = roles.assign("ignored", "age")
    assert not findings(train(table, roles=ignored, max_epochs=1), "directions")
    assert in_force(table, ignored.assign("input", "age")) == in_force(table, roles)
    with pytest.raises(BpdeskError, match="holds text"):
        train(table.with_column(with_kind(table["age"], "category")), roles=roles)


def test_the_lesson_follows_the_textbook_whatever_is_declared(one_target):
    starts = [start_lesson(one_target, roles_for(one_target, "y", rising=names), Settings()) for names in ([], ["b"])]
    np.testing.assert_array_equal(*(lesson.before.weights for lesson in starts))


def test_from_the_command_line_to_the_file_the_report_and_the_exports(table, bpdesk_command, tmp_path, qapp):
    data, saved = tmp_path / "hump.csv", tmp_path / "hump.bpdesk"
    cells = np.column_stack([table[name].values for name in ("a", "b", "hump")])
    np.savetxt(data, cells, delimiter=",", header="a,b,hump", comments="")
    words = "--target", "hump", "--algorithm", "lm", "--json", "-o", saved
    done = bpdesk_command("train", data, "--falling", "a", "--rising", "b:hump", *words)
    assert "Declared: “hump” falls with “a”." in done.err
    assert json.loads(done.out)["verdict"]["findings"][0]["code"] == "directions"
    assert bpdesk_command("train", saved, "--free", "b", *words).status == 0
    project = bpdesk.load(saved)
    assert project.roles.directions == project.run.roles.directions == (Direction("a", "hump", False),)
    assert "Declared: “hump” falls with “a”." in repr(outline(project, "en").blocks)
    assert steps(simplified_context(project.run, "hump", 3).model.predict_raw, 2, 0).max() < 1e-9
    assert bpdesk_command("export", saved, "-o", tmp_path / "hump.py").status == 0
    predict = runpy.run_path(str(tmp_path / "hump.py"))["predict"]
    assert np.diff(np.ravel(predict([[a, 0.5] for a in FAR]))).max() < 1e-9
    refused = bpdesk_command("train", data, "--task", "compression", "--rising", "a")
    assert refused.status == 2 and "Directions are for" in refused.err


def test_the_estimators_take_positions_and_names(table):
    x = np.column_stack([table[name].values for name in "abc"])
    y = np.column_stack([table["y"].values, table["hump"].values])
    settings = {"algorithm": "lm", "max_epochs": 10}
    change = steps(bpdesk.BPRegressor(rising=[(0, 1)], falling=np.array([2]), **settings).fit(x, y).predict, 3, 0)
    assert change[..., 1].min() > -1e-9
    classifier = bpdesk.BPClassifier(rising="b", **settings).fit(dict(zip("abc", x.T, strict=True)), y[:, 0] > 2)
    assert steps(classifier.predict_proba, 3, 1)[..., 1].min() > -1e-9
    with pytest.raises(ValueError, match="column 3 of X"):
        bpdesk.BPRegressor(rising=[3]).fit(x, y)


def test_the_estimators_train_nothing_without_the_directions(one_target, train, monkeypatch):
    x = np.column_stack([one_target[name].values for name in "abc"])
    expected = train(one_target, roles=roles_for(one_target, "y", rising=["a"]), test=0, **QUICK).model.predict_raw(x)
    asked, perform = [], Members.perform
    monkeypatch.setattr(Members, "perform", lambda self: asked.append(self.problem.roles.directions) or perform(self))
    estimator = bpdesk.BPRegressor(rising=[0], **QUICK).fit(x, one_target["y"].values)
    assert asked and all(asked)
    np.testing.assert_allclose(estimator.predict(x), expected[:, 0])


def test_the_declaration_helps_to_learn_the_lesser_of_two_inputs(make_table, train):
    errors = []
    for seed in range(3):
        random = np.random.default_rng(seed)
        x = random.random((330, 3))
        y = x[:, :2].min(axis=1) + 0.2 * x[:, 2]
        table = make_table(**dict(zip("abc", x[:30].T, strict=True)), y=y[:30] + random.normal(0, 0.07, 30))
        runs = (train(table, roles=roles_for(table, "y", rising=names), **QUICK) for names in ("", "abc"))
        errors.append([np.std(run.model.predict_raw(x[30:])[:, 0] - y[30:]) for run in runs])
    free, bound = np.mean(errors, axis=0)
    assert bound < free


def test_concrete_never_weakens_with_age_and_loses_no_accuracy(shared_data, train):
    table = read_table(shared_data / "clean" / "concrete.csv")
    run = train(table, roles=roles_for(table, table.names[-1], rising=["age_days"]), **QUICK)
    bound, free = (run.verdict.findings[0].arguments["effect"].arguments[key] for key in ("declared", "free"))
    assert bound.arguments["error"] <= 1.03 * free.arguments["error"]
    raw = np.repeat(run.raw(np.arange(0, table.rows, 10)), 30, axis=0)
    raw[:, -1] = np.tile(np.geomspace(0.1, 10_000, 30), len(raw) // 30)
    assert np.diff(run.model.predict_raw(raw).reshape(-1, 30)).min() > -1e-9

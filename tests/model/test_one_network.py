from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.directions import Direction
from bpdesk.data.roles import Roles
from bpdesk.model.problem import build_problem
from bpdesk.model.single import designs
from bpdesk.model.single.choice import DesignChoice
from bpdesk.model.single.examples import examples_around
from bpdesk.model.single.training import SingleTraining
from bpdesk.model.studies.methods import MethodComparison, offered_methods
from bpdesk.model.studies.row_trials import RowPlan

SINGLE = Settings().changed(model="single", effort="quick", workers=1)


def roles_for(table, *targets):
    return Roles(dict.fromkeys(table.names, "input")).assign("target", *targets)


def single(table, *targets, directions=(), **settings):
    roles = replace(roles_for(table, *targets), directions=directions)
    return SingleTraining(build_problem(table, roles, SINGLE.changed(**settings)))


def only_network(run):
    (part,) = run.model.parts
    assert part.stack.networks == 1
    assert set(part.stack.architecture.activations[:-1]) in ({"tanh"}, {"logsig"})
    assert len({(feature.source, feature.level) for feature in part.encoding.features}) == len(part.encoding.features)
    assert part.stack.weights.size <= 600 * len(run.model.targets)
    return part


def finding(run, code):
    return [each for each in run.verdict.findings if each.code == code]


@pytest.fixture
def ripple(make_table):
    random = np.random.default_rng(0)
    a, b = random.uniform(-2, 2, (2, 70))
    return make_table(a=a, b=b, y=np.sin(2 * a) + a * b + random.normal(0, 0.1, 70))


def test_one_plain_network_states_the_error_that_it_makes_on_new_cases_and_its_cost(ripple, train):
    run = single(ripple, "y").finish().result()
    only_network(run)
    random = np.random.default_rng(1)
    fresh = random.uniform(-1.8, 1.8, (500, 2))
    truth = np.sin(2 * fresh[:, 0]) + fresh.prod(axis=1) + random.normal(0, 0.1, 500)
    error = np.sqrt(np.mean((run.model.predict_raw(fresh)[:, 0] - truth) ** 2))
    stated = run.verdict.targets[0].expected_error
    assert error < min(0.25, 1.2 * stated)
    ensemble = train(ripple, "y", algorithm="auto", effort="quick")
    (cost,) = finding(run, "single_cost")
    assert f"RMSE {stated:.3g}" in str(cost)
    assert f"RMSE {ensemble.verdict.targets[0].expected_error:.3g}" in str(cost)
    for fold in run.fold_models:
        assert fold.model.predict_raw(run.raw(fold.held)) == pytest.approx(run.cross_validated[fold.held])


def test_noise_is_not_learnt_by_way_of_the_teacher(make_table):
    columns = dict(zip("abcdy", np.random.default_rng(2).normal(size=(5, 60)), strict=True))
    run = single(make_table(**columns), "y").finish().result()
    assert run.verdict.code == "no_signal"
    assert run.verdict.targets[0].scores[0].r2 < 0.05


def test_several_targets_a_log_scale_text_gaps_and_a_direction(make_table):
    random = np.random.default_rng(3)
    a, b = random.uniform(0, 1, (2, 60))
    kind = random.choice(["p", "q", "r"], 60)
    life = np.exp(8 * a + random.normal(0, 0.1, 60))
    size = np.where(np.arange(60) % 7 == 0, np.nan, 2 * b + np.sin(6 * b) / 2 + (kind == "q"))
    table = make_table(a=a, b=b, kind=list(kind), life=life, size=size)
    run = single(table, "life", "size", directions=(Direction("b", "size", True),)).finish().result()
    only_network(run)
    assert run.model.targets[0].logarithmic
    assert np.std(np.log(run.predicted[:, 0]) - 8 * a) < 0.15
    sweep = np.column_stack([np.full(300, 0.5), np.linspace(-1, 2, 300), np.zeros(300)])
    assert (np.diff(run.model.predict_raw(sweep)[:, 1]) >= -1e-12).all()
    assert len(finding(run, "single_cost")) == 2
    assert f"RMSE {run.verdict.targets[1].expected_error:.3g} with it" in str(finding(run, "directions")[0])


def test_classes(make_table):
    a, b = np.random.default_rng(4).uniform(-1, 1, (2, 90))
    table = make_table(a=a, b=b, y=["in" if inside else "out" for inside in a**2 + b**2 < 0.5])
    run = single(table, "y", task="classification").finish().result()
    only_network(run)
    assert run.model.classes(run.model.predict_raw(np.array([[0, 0.1], [0.9, 0.8], [-0.9, 0.7]]))).tolist() == [0, 1, 1]
    assert "% error rate" in str(finding(run, "single_cost")[0])


def examples_from(table, train):
    run = train(table, "y", algorithm="lm", hidden="2", max_epochs=2)
    work = examples_around(run.model, run.raw(np.arange(table.rows)), 4000, np.random.default_rng(0))
    with pytest.raises(StopIteration) as stop:
        while True:
            next(work)
    examples = stop.value.value
    assert examples.answers == pytest.approx(run.model.predict_raw(examples.raw))
    return {tuple(case) for case in examples.raw[examples.weights == examples.weights.max()]}


def test_the_cases_that_count_most_fill_the_gaps_of_a_sweep_and_invent_no_mix(make_table, train):
    mixes = np.random.default_rng(6).random((12, 3))
    grid = np.array([(*mix, age) for mix, age in product(mixes, (1, 3, 7, 28, 90))])
    a, b, c, age = np.delete(grid, np.s_[::7], axis=0).T
    assert examples_from(make_table(a=a, b=b, c=c, age=age, y=a * age + b), train) == set(map(tuple, grid))


def test_scattered_rows_have_no_sweep(make_table, train):
    rows = np.random.default_rng(7).random((40, 3))
    a, b, c = rows.T
    assert examples_from(make_table(a=a, b=b, c=c, y=a * b + c), train) == set(map(tuple, rows))


def test_a_close_student_is_preferred_to_a_lucky_one_but_not_to_a_better_untaught_network(ripple):
    problem = build_problem(ripple, roles_for(ripple, "y"), SINGLE)
    close, lucky, untaught, _ = designs.designs_for(problem)
    held = np.arange(70)
    error, stray = np.random.default_rng(8).normal(size=(2, 70, 1))
    stray -= error * np.vdot(stray, error) / np.vdot(error, error)
    teacher = problem.answers + error
    outputs = {close: teacher, lucky: teacher - 0.2 * error + 0.5 * stray}
    assert np.sum((outputs[lucky] - problem.answers) ** 2) < np.sum(error**2)
    assert DesignChoice(problem, held, outputs, teacher).best == close
    assert DesignChoice(problem, held, outputs | {untaught: teacher - 0.1 * error}, teacher).best == untaught


@pytest.mark.parametrize(("inputs", "targets"), [(1, 1), (24, 1), (25, 3), (400, 1), (1500, 1)])
@pytest.mark.parametrize("effort", ["quick", "thorough"])
def test_no_design_passes_the_limit_on_weights(make_table, inputs, targets, effort):
    table = make_table(**{f"c{i}": v for i, v in enumerate(np.random.default_rng(0).random((inputs + targets, 110)))})
    problem = build_problem(table, roles_for(table, *table.names[:targets]), SINGLE.changed(effort=effort), False)
    for design in designs.designs_for(problem):
        sizes = np.array([design.selected or inputs, *design.hidden, targets])
        assert (sizes[:-1] + 1) @ sizes[1:] <= 600 * targets


def test_a_stop_keeps_the_ensemble_and_carrying_on_ends_in_the_same_network_whatever_the_column_order(ripple):
    training = single(ripple, "y")
    for _ in training.advance():
        if training.progress > 0.55 and training.snapshot():
            training.stop()
    stopped = training.result()
    assert stopped.outcome.explanation.key == "cancelled.single"
    assert stopped.verdict.targets and not finding(stopped, "single_cost")
    training.extend()
    mirrored = single(replace(ripple, columns=ripple.columns[::-1]), "y")
    assert training.finish().result().predicted == pytest.approx(mirrored.finish().result().predicted)


def test_sharing_the_ensemble_changes_no_score_in_the_comparison(make_table):
    x = np.random.default_rng(5).uniform(-2, 2, 15)
    table = make_table(x=x, y=np.sin(3 * x))

    def first_fold(*keys):
        steps = RowPlan(table, roles_for(table, "y"), SINGLE, keys, 1).trials[0].perform()
        with pytest.raises(StopIteration) as end:
            while True:
                next(steps)
        return end.value.value.attempts

    both = first_fold("auto", "single")
    assert not np.array_equal(both["auto"].shown, both["single"].shown)
    for key in both:
        alone = first_fold(key)[key]
        np.testing.assert_array_equal(both[key].shown, alone.shown)
        assert both[key].settings == alone.settings


def test_it_is_a_rival_in_the_comparison_but_not_for_a_forecast(make_table):
    x = np.random.default_rng(5).uniform(-2, 2, 15)
    table = make_table(x=x, y=x**2)
    study = MethodComparison(table, roles_for(table, "y"), SINGLE, ["single"], repeats=1).finish().result()
    assert study.methods[1].settings.model == "single"
    assert study.rankings[0].order[0] == 1
    assert "single" not in offered_methods(SINGLE.changed(task="forecast"))

from dataclasses import replace

import numpy as np
import pytest

from bpdesk.results.members import curve_of, leading_member, members, overview
from bpdesk.results.methods import methods_sentences
from bpdesk.results.runs import shape_of

AUTO = {"algorithm": "auto", "effort": "quick"}


def paragraph(run):
    return " ".join(map(str, methods_sentences(run, "1.0")))


@pytest.fixture
def table(make_table):
    random = np.random.default_rng(0)
    a, b = random.uniform(-2, 2, (2, 50))
    return make_table(a=a, b=b, line=3 * a - b, wave=np.sin(2 * a) * b + random.normal(0, 0.2, 50))


def test_a_linear_model_is_not_said_to_be_trained_by_back_propagation_and_has_no_curve(table, train):
    run = train(replace(table, columns=table.columns[:3]), "line", **AUTO)
    assert all(len(part.stack.architecture.sizes) == 2 for part in run.model.parts)
    assert "No back-propagation is used for “line”" in paragraph(run)
    assert "by back-propagation" not in paragraph(run)
    assert not len(run.history.epochs)
    assert curve_of(run, leading_member(run))[0] is None


def test_the_overview_gives_alike_members_one_line(table, train):
    run = train(replace(table, columns=table.columns[:3]), "line", **AUTO)
    half = replace(run.model.parts[0], weights=(0.5,))
    run = replace(run, model=replace(run.model, parts=(half, replace(half, description=None))))
    assert [str(line) for line in overview(run)["line"]] == ["100%: a linear fit, with no hidden layer"]


def test_each_target_is_described_by_its_own_members_and_each_member_has_its_own_curve(table, train):
    run = train(table, "line", "wave", **AUTO)
    sentences = list(map(str, methods_sentences(run, "1.0")))
    assert not any("“line”" in each and "by back-propagation" in each for each in sentences)
    assert any("“wave”" in each and "by back-propagation" in each for each in sentences)
    assert str(shape_of(run)) == f"{len(members(run.model))} members"
    assert [str(line) for line in overview(run)["line"]] == ["100%: a linear fit, with no hidden layer"]
    for index, network in members(run.model):
        part = run.model.parts[index]
        history, _ = curve_of(run, (index, network))
        hidden = part.stack.architecture.activations[:-1]
        assert (history is None) == (hidden in ((), ("square",)))
        # A radial network's curve is of rows that are left out in turn.
        if history and len(part.weights) == 1 and "radial" not in hidden:
            outputs = part.stack.predict(part.encoding.apply(run.raw(np.arange(50))))[network]
            error = np.mean((outputs - part.transform.apply(run.answers)) ** 2)
            assert history.training[-1] == pytest.approx(error, rel=1e-3)


def test_a_manual_network_names_what_was_really_used(table, train):
    plain = paragraph(train(table, "wave", algorithm="gdm", max_epochs=5, validation=0, test=0))
    assert "traingdm" in plain and "not cross-validated" in plain
    assert "search" not in plain and "test rows" not in plain
    searched = paragraph(train(table, "wave", algorithm="lm", max_epochs=5, init="pso", generations=3, restarts=2))
    assert "PSO-BP" in searched and "over 3 generations" in searched and "Of 2 restarts" in searched


def test_principal_components_are_called_that(make_table, train):
    random = np.random.default_rng(0)
    columns = random.normal(size=(5, 2)) @ random.normal(size=(2, 60))
    run = train(make_table(**dict(zip("abcde", columns, strict=True))), task="compression", codes=2, **AUTO)
    assert "principal components" in paragraph(run)
    assert curve_of(run, (0, 0))[0] is None


def test_a_forecast_is_a_sum_and_no_average(make_table, train):
    noise = np.random.default_rng(0).normal(0, 0.3, 40)
    run = train(make_table(y=np.sin(np.arange(40)) + noise), "y", task="forecast", backtests=0, **AUTO)
    assert "linear autoregression" in paragraph(run) and "weighted average" not in paragraph(run)
    assert curve_of(run, leading_member(run))[0] is not None

"""The exported flags and intervals are the app's, and give away no row."""

import re

import numpy as np
import pytest

from benchmarks.exports.agreement import described_checks
from benchmarks.exports.runners import missing_program, run_exports, sheet_of
from benchmarks.exports.safeguards import coverage, exported, random_cases
from bpdesk.core.settings import Settings
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.data.splits import Split
from bpdesk.export.context import export_context, simplified_context
from bpdesk.export.expressions import evaluate
from bpdesk.export.formats import FORMATS
from bpdesk.export.safeguards import axes
from bpdesk.export.workbook import working
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.validation.readings import read_for
from bpdesk.project.starting import new_project

AUTO = {"algorithm": "auto", "effort": "quick", "workers": 1}


def assert_flags_alike(by_app, by_export):
    assert by_export[by_app].mean() >= 0.9 and by_export[~by_app].mean() <= 0.05


def test_the_workbook_of_slump_flags_what_the_app_flags(shared_data, tmp_path, monkeypatch):
    if program := missing_program(".xlsx"):
        pytest.skip(f"{program} is not installed")
    path = shared_data / "clean" / "concrete_slump.csv"
    project = new_project(read_table(path), path, ReadOptions())
    run = start_training(project.table, project.roles, Settings().changed(**AUTO)).finish().result()
    context, cases = export_context(run, "slump"), random_cases(run.model, 3000)
    by_app = run.model.prediction(cases).extrapolation
    assert_flags_alike(by_app, exported(context, cases)[0])
    wildest = cases[run.model.predict_raw(cases)[:, 0].argmax()]
    typed = np.vstack([cases[by_app][:20], cases[~by_app][:20], wildest])
    monkeypatch.setattr(working, "_FEWEST_CASES", len(typed))
    [found] = run_exports(".xlsx", [(context, typed.tolist())], tmp_path)
    assessment, prediction = run.model.assess(typed), run.model.prediction(typed)
    assert_flags_alike(prediction.extrapolation, np.array([bool(reasons) for reasons in found.reasons]))
    assert found.ends == pytest.approx(np.array([prediction.low, prediction.high]), rel=0.15, abs=8)
    reasons = [str(reason) for reason, rows in assessment.reasons() if rows[-1]]
    assert "; ".join(reasons[:3]) in sheet_of(tmp_path / "done" / "trial0.xlsx", 1)[5][1] and reasons


def test_a_hole_is_flagged_though_the_export_cannot_point_at_a_row(make_table, train):
    random = np.random.default_rng(0)
    angle, radius = random.uniform(0, 2 * np.pi, 120), random.uniform(0.7, 1, 120)
    a, b = radius * np.cos(angle), radius * np.sin(angle)
    run = train(make_table(a=a, b=b, y=a + b), "y", hidden=2)
    context, cases = export_context(run, "ring"), random_cases(run.model, 20_000)
    assert described_checks(context, np.array([[0.0, 0.0], [0.6, 0.6]]))[0] == [["no training row is near"], []]
    assert_flags_alike(run.model.prediction(cases).extrapolation, exported(context, cases)[0])
    # Where the estimated gap is least, a case is little nearer to a row than any other case on the ring is.
    estimated = evaluate((*context.steps, *context.checks.steps), cases)["c_gap"][:, 0]
    true = np.linalg.norm(cases[:, None] - run.raw(run.rows(Split.TRAINING)), axis=2).min(axis=1)
    on_ring = np.abs(np.hypot(*cases.T) - 0.85) < 0.15
    assert np.median(true[np.argsort(estimated)[:200]]) > 0.5 * np.median(true[on_ring])
    written = np.array(re.findall(r"-?\d+\.\d+", FORMATS[".py"].source(context, "ring")), float)
    assert not (np.isin(a.round(5), written.round(5)) & np.isin(b.round(5), written.round(5))).any()


def test_the_row_of_a_text_that_is_used_once_cannot_be_worked_out(make_table, train):
    a, b = np.random.default_rng(0).normal(size=(2, 60))
    run = train(
        make_table(a=a, b=b, site=["rare", *["p", "q"] * 29, "p"], y=a + b), "y", hidden=2, test=0, validation=0
    )
    found = axes.fit_axes(run.model.domain)
    covariance = found.directions.T / found.precisions @ found.directions
    rare = run.model.domain.encoding.names(run.model.inputs).index("site = rare")
    assert np.delete(covariance[rare], rare) == pytest.approx(0, abs=1e-12) and abs(covariance[0, 1]) > 1e-4


def test_a_wide_table_keeps_its_widest_axes(make_table, train, monkeypatch):
    random = np.random.default_rng(0)
    spectra = random.normal(size=(260, 3)) @ random.normal(size=(3, 40)) + random.normal(0, 0.05, (260, 40))
    columns = {f"w{index}": values for index, values in enumerate(spectra[:160].T)}
    run = train(make_table(**columns, y=spectra[:160, 0] + spectra[:160, 1]), "y", hidden=1, max_epochs=5)
    monkeypatch.setattr(axes, "_MOST_NUMBERS", 400)
    cases = np.vstack([spectra[160:], spectra[160:] + random.normal(0, 0.5, (100, 40))])
    assert_flags_alike(run.model.prediction(cases).extrapolation, exported(export_context(run, ""), cases)[0])


@pytest.mark.parametrize("scale", ["plain", "log"])
def test_intervals_cover_new_rows_in_full_and_simplified(scale, make_table, train):
    random = np.random.default_rng(0)
    raw = random.uniform(-1, 1, (2200, 2))
    y = 4 * raw[:, 0] + 2 * np.sin(3 * raw[:, 1]) + random.normal(0, 0.3, len(raw))
    y = np.exp(y) if scale == "log" else y
    run = train(make_table(a=raw[:200, 0], b=raw[:200, 1], y=y[:200]), "y", **AUTO)
    assert run.model.targets[0].logarithmic == (scale == "log")
    full, simple = export_context(run, ""), simplified_context(run, "", 1)
    prediction = run.model.prediction(raw[200:])
    low, high = exported(full, raw[200:])[1]
    assert np.median((high - low) / (prediction.high - prediction.low)) == pytest.approx(1, abs=0.1)
    for context in (full, simple):
        assert 0.85 <= coverage(y[200:, None], *exported(context, raw[200:])[1]) <= 0.97
    assert ("off by a factor of 1.4" in FORMATS[".c"].preview(full)) == (scale == "log")
    far = random.uniform(-3, 3, (300, 2))
    for reason, rows in run.model.assess(far).reasons():
        if reason.code == "outside" and reason.key not in ("outside.hole", "outside.relation"):
            assert [str(reason) in row for row in described_checks(full, far)[0]] == rows.tolist()
    assert not any("disagree" in reason for reason in simple.checks.reasons)


def test_groups_get_the_interval_of_the_verdict(make_table, train):
    random = np.random.default_rng(0)
    mixes = np.repeat(random.uniform(0, 1, (30, 3)), 6, axis=0)
    age = np.tile(np.arange(6.0), 30)
    y = 5 * mixes[:, 0] + age + np.repeat(random.normal(0, 1.5, 30), 6) + random.normal(0, 0.1, 180)
    run = train(make_table(a=mixes[:, 0], b=mixes[:, 1], c=mixes[:, 2], age=age, y=y), "y", **AUTO)
    assert run.model.intervals.mixes
    known = np.column_stack([mixes, age])
    new = known + random.normal(0, 0.15, known.shape) * [1, 1, 1, 0]
    for answer, raw in (("new", new), ("known", known)):
        prediction = run.model.prediction(raw)
        low, high = exported(export_context(read_for(run, answer), ""), raw)[1]
        assert np.median((high - low) / (prediction.high - prediction.low)) == pytest.approx(1, abs=0.25)


def test_a_forecast_step_has_the_band_of_the_first_step(make_table, train):
    steps = np.arange(72)
    sales = (100 + 2 * steps) * np.exp(np.random.default_rng(0).normal(0, 0.03, 72))
    run = train(make_table(sales=sales), "sales", task="forecast", series_transform="log", blend=False, **AUTO)
    context = export_context(run, "sales")
    lags = [re.fullmatch(r"sales \(t-(\d+)\)", variable.name) for variable in context.inputs]
    row = np.array([[sales[-int(lag[1])] if lag else 72 for lag in lags]])
    result = run.details.result
    assert np.ravel(described_checks(context, row)[1]) == pytest.approx([result.low[0, 0], result.high[0, 0]], rel=1e-3)
    assert any("outside the measured range" in reason for reason in context.checks.reasons)
    assert described_checks(context, row * np.nan)[0] == [["no input is given"]]

"""Every format is run by the program that it is meant for, and must agree with the app."""

from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks import SHARED_DATA
from benchmarks.exports import train_auto
from benchmarks.exports.agreement import app_answer, described_checks, disagreement, raw_of, rows_of, telling_rows
from benchmarks.exports.runners import missing_program, run_exports, sheet_of
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.export.context import export_context, simplified_context
from bpdesk.export.formats import FORMATS
from bpdesk.export.workbook import working
from bpdesk.model.tasks.registry import start_training

BUILT = ("ensemble", "softmax", "binary", "hostile levels", "hostile names")
TRAINED = ("forecast of logs", "forecast of roots", "simplified forecast", "codes", "decades")
REAL = ("concrete", "auto_mpg")


def trained(columns, roles, **settings):
    table = Table(tuple(Column(name, "number", values) for name, values in columns.items()))
    return start_training(table, Roles(roles), Settings().changed(**settings)).finish().result()


def step_trial(context):
    raw = context.single_step.raw[-8:].copy()
    raw[:3, 0] = np.nan, 0.0, -5.0  # The last has no logarithm and no root.
    raw[3, -1] = np.nan
    return context, rows_of(context.model.inputs, raw)


def trained_trials():
    random, steps = np.random.default_rng(0), np.arange(60.0)
    sales = 50 * np.exp(0.03 * steps + 0.2 * np.sin(steps * np.pi / 2) + random.normal(0, 0.02, 60))
    logs, roots = (
        trained(
            {"sales": sales},
            {"sales": "target"},
            task="forecast",
            effort="quick",
            horizon=2,
            season=4,
            series_transform=transform,
        )
        for transform in ("log", "sqrt")
    )
    assert [export_context(run, "").single_step.output_transforms for run in (logs, roots)] == [
        ("log",),
        ("sqrt",),
    ]
    assert export_context(logs, "").single_step.waves
    angle = random.uniform(0, 3, 80)
    curve = {"a": np.sin(angle), "b": np.cos(angle), "c": 100 * angle}
    codes = trained(curve, dict.fromkeys(curve, "input"), task="compression", codes=2, max_epochs=5, effort="quick")
    a, b = random.uniform(0, 1, (2, 80))
    spread = {
        "a": a,
        "b": b,
        "rest": 2 - a - b + random.normal(0, 0.02, 80),
        "k": 10 ** (5 * a - b + 0.1 * np.sin(99 * b)),
    }
    decades = trained(spread, dict.fromkeys(spread, "input") | {"k": "target"}, effort="quick", workers=1)
    assert decades.model.targets[0].logarithmic and decades.model.domain.sums
    return {
        "decades": (export_context(decades, "k"), [*random.uniform(-0.2, 1.3, (9, 3)).tolist(), [0.5, 0.5, 1.0]]),
        "forecast of logs": step_trial(export_context(logs, "sales")),
        "forecast of roots": step_trial(export_context(roots, "sales")),
        "simplified forecast": step_trial(simplified_context(logs, "sales", 2)),
        "codes": (export_context(codes, "curve"), telling_rows(codes.model.inputs, codes.table)),
    }


@pytest.fixture(scope="module")
def trials(built_trials):
    found = built_trials | trained_trials()
    for name in REAL if SHARED_DATA.is_dir() else ():
        run = train_auto(name, effort="quick", workers=1)
        found[name] = export_context(run, name), telling_rows(run.model.inputs, run.table)
    return found


@pytest.fixture(scope="module")
def ran(request, trials, tmp_path_factory):
    """The folder that a format's files are in, and each trial's answer."""
    if program := missing_program(request.param):
        pytest.skip(f"{program} is not installed")
    folder = tmp_path_factory.mktemp(request.param[1:])
    with pytest.MonkeyPatch.context() as patch:
        # Rows left empty only keep LibreOffice busy.
        patch.setattr(working, "_MOST_CASES", max(len(rows) for _, rows in trials.values()))
        patch.setattr(working, "_FORMULAS_FOR_CASES", 4000)
        answers = run_exports(request.param, list(trials.values()), folder)
    return SimpleNamespace(suffix=request.param, folder=folder, answers=dict(zip(trials, answers, strict=True)))


@pytest.mark.parametrize("ran", FORMATS, indirect=True)
@pytest.mark.parametrize("name", (*BUILT, *TRAINED, *REAL))
def test_the_export_agrees_with_the_app(name, trials, ran):
    if name in REAL and name not in trials:
        pytest.skip("../shared/data is absent")
    context, rows = trials[name]
    found, expected = ran.answers[name], app_answer(context, rows)
    assert disagreement(context, found, expected) < 1e-9
    if ran.suffix != ".txt":
        assert found.classes == expected.classes
    assert found.outside in (None, expected.outside)
    reasons, ends = described_checks(context, raw_of(context.inputs, rows))
    assert found.reasons == [row[: 3 if ran.suffix == ".xlsx" else None] for row in reasons]
    assert np.array(found.ends) == pytest.approx(np.array(ends), rel=1e-8, abs=1e-9)


def test_the_trials_reach_every_kind_of_answer(built_trials):
    answers = {name: app_answer(*trial) for name, trial in built_trials.items()}
    assert set(answers["softmax"].classes) == {"1", "b", "甲"}
    assert "(invalid)" in answers["binary"].classes and len(set(answers["binary"].classes)) > 1
    assert set(answers["ensemble"].outside) == {True, False}
    assert {2.6, 3.0} < set(answers["ensemble"].outputs[:, 2])


@pytest.mark.parametrize("ran", [".xlsx"], indirect=True)
def test_the_calculator_answers_and_says_what_is_wrong(trials, ran):
    sheet = sheet_of(ran.folder / "done" / "trial0.xlsx", 1)
    assert sheet[5][1].startswith("Warning") and "“a” is outside -3 to 5" in sheet[5][1]
    assert [row[5] for row in sheet[8:13]] == ["Above the range", "Not understood", "", "Empty, so filled in", ""]
    assert [row[8] for row in sheet[8:11]] == pytest.approx(app_answer(*trials["ensemble"]).outputs[-1], abs=1e-9)


@pytest.mark.parametrize("ran", [".xlsx"], indirect=True)
def test_names_stay_text_in_a_workbook_that_has_been_calculated(trials, ran):
    path = ran.folder / f"trial{BUILT.index('hostile names')}.xlsx"
    names = [variable.name for variable in trials["hostile names"][0].model.inputs]
    assert [row[1] for row in sheet_of(path.parent / "done" / path.name, 1)[8 : 8 + len(names)]] == names

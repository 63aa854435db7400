"""Counters, earlier predictions, giveaways and further results are no inputs; true inputs that look so stay."""

import json
from dataclasses import replace

import numpy as np
import pytest

from bpdesk.core.messages import list_in_full
from bpdesk.core.settings import Settings
from bpdesk.data.checks.giveaways import giveaways
from bpdesk.data.checks.problems import find_problems
from bpdesk.data.proposals import left_out, propose_roles
from bpdesk.data.reading import as_table, read_table, read_text
from bpdesk.data.repeats import true_repeats
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.model.problem import build_problem
from bpdesk.model.validation.findings import caveats

ROWS = 80
STEP = np.arange(ROWS)
A, B, C, D = np.random.default_rng(0).uniform(2, 9, (4, ROWS)).round(2)
NOISE, OTHER = np.random.default_rng(1).normal(size=(2, ROWS))
Y = (3 * A + B**2 / 4 + NOISE).round(2)
Z = (20 - A + C + OTHER / 2).round(2)


def proposed(**columns):
    table = as_table(columns)
    return table, propose_roles(table)


@pytest.mark.parametrize(
    ("name", "values", "target", "role"),
    [
        ("Point", STEP + 1, Y, "label"),
        ("k", 500 - 5 * STEP, np.sort(Y), "label"),
        ("temperature", 100 + 10 * STEP, np.sort(Y)[::-1], "label"),
        ("k", STEP, np.sort(Y.round()), "label"),
        ("k", STEP + STEP // 9, np.sort(Y), "label"),
        ("k", np.argsort(np.argsort(Y)) + 1, Y, "label"),
        ("k", STEP, np.repeat(list("bac"), [30, 30, 20]), "label"),
        ("time_s", 10 * STEP, NOISE.cumsum(), "label"),
        ("time_s", 10 * STEP, Y + 30 * np.exp(-STEP / 20), "input"),
        ("temperature", 100 + 10 * STEP, Y, "input"),
        ("温度", 100 + 10 * STEP, (STEP**1.5).round(1), "input"),
        ("k", 100 + 10 * STEP, np.sqrt(STEP + 5).round(1), "input"),
        ("k", STEP / 10, Y + 9 * np.sin(STEP / 10), "input"),
        ("k", np.sort(C), Y, "input"),
    ],
)
def test_a_counter_is_a_label_and_the_factor_of_a_sweep_an_input(name, values, target, role):
    table, roles = proposed(**{name: values}, a=A, b=B, y=target)
    assert roles.columns[name] == role
    assert list(left_out(table, roles)) == ([name] if role == "label" else [])


def test_the_only_input_stays_but_is_a_giveaway_if_it_ranks_the_target():
    table, roles = proposed(k=STEP, y=np.sort(Y))
    assert roles.inputs == ("k",) and giveaways(table, roles)[0].columns == ("k",)
    assert proposed(a=A, b=B, loss=Y, k=STEP)[1].targets == ("loss",)


@pytest.mark.parametrize("name", ["ks_predict", "ksPred", "ks预测值", "ks (model)", "BP output", "ks_hat", "Forecast"])
def test_an_earlier_prediction_and_its_error_are_ignored(name):
    guess = (Y + OTHER).round(2)
    table, roles = proposed(a=A, b=B, ks=Y, **{name: guess}, off=np.abs(guess / Y - 1).round(4))
    assert (roles.inputs, roles.targets) == (("a", "b"), ("ks",))
    assert list(left_out(table, roles)) == [name, "off"]


def test_a_forecast_of_an_input_and_a_model_number_stay_inputs():
    roles = proposed(rain=A, rain_forecast=A + OTHER / 3, model=B, c=C, flow=Y)[1]
    assert (roles.inputs, roles.targets) == (("rain", "rain_forecast", "model", "c"), ("flow",))


@pytest.mark.parametrize(
    ("column", "left"),
    [
        ((100 * (10 * D - Y) / (10 * D)).round(1), ("x",)),
        ((100 * (Y / D - 1)).round(), ("x",)),
        ((D / Y).round(3), ("x",)),
        ((Y / (Y + D)).round(3), ("x",)),
        ([float(f"{value:.3g}") for value in Y * D], ("x",)),
        ((1000 / Y).round(1), ("x",)),
        (np.log10(Y).round(3), ("x",)),
        (np.where(STEP == 7, 999, np.where(STEP % 5, Y / D, np.nan)).round(2), ("x",)),
        ((Y * C * D**2).round(1), ("c", "d", "x")),
        ((Y / D * (1 + OTHER / 30)).round(2), None),
        ((A / B).round(3), None),
    ],
)
def test_ratios_products_and_percentage_changes(column, left):
    table, roles = proposed(a=A, b=B, c=C, d=D, x=column, y=Y)
    found = giveaways(table, roles)
    assert [each.columns for each in found] == ([left] if left else [])
    assert not found or not giveaways(*found[0].remedy.apply(table, roles))


def test_a_target_that_is_a_ratio_is_given_away_unless_it_was_measured():
    assert giveaways(*proposed(a=A, b=B, c=C, y=(100 * (A - B) / A).round(1)))[0].columns == ("a", "b")
    assert not giveaways(*proposed(a=A.round(), b=B.round(), y=(A.round() * B.round() + NOISE / 2).round(1)))


@pytest.mark.parametrize(
    ("last", "results"),
    [
        ({"yield strength": Z, "tensile strength": Y}, 2),
        ({"Rp (MPa)": Z, "Rm (MPa)": Y}, 2),
        ({"抗折强度": Z, "抗压强度": Y}, 2),
        ({"f_7d": Z, "f_28d": Y}, 2),
        ({"thickness (mm)": D, "deflection (mm)": Y + D}, 1),
        ({"inlet temperature": Z, "outlet temperature": Y}, 1),
        ({"water ratio": (A / B).round(4), "void ratio": Y}, 1),
        ({"humidity": Z, "strength": Y}, 1),
    ],
)
def test_several_results(last, results):
    assert proposed(a=A, b=B, c=C, **last)[1].targets == tuple(last)[-results:]


def test_the_results_of_a_small_design():
    first, second = np.divmod(np.arange(9), 3)
    roles = proposed(a=first, b=second, c=(first + second) % 3, hardness=Y[:9], gloss=Z[:9])[1]
    assert roles.targets == ("hardness", "gloss")


def test_the_real_tables_get_their_documented_targets_and_no_giveaway(shared_data):
    sections = (shared_data / "README.md").read_text(encoding="utf-8").split("\n## ")
    for section in (each for each in sections if each.startswith("clean/")):
        table = read_table(shared_data / section.splitlines()[0])
        roles = propose_roles(table)
        assert f"- Targets: {', '.join(roles.targets)}\n" in section
        assert not giveaways(table, roles) and not left_out(table, roles)


@pytest.mark.parametrize(
    ("name", "cells", "cases"),
    [
        ("material", ["BST", "BZT", "BST", "PZT", "BZT", "BST"], [0, 1, 0, 2, 3, 4]),
        ("No.", [1, 2, 3, 4, 5, 6], [0, 0, 0, 1, 1, 1]),
        ("name", ["S1", "S2", "S3", "S4", "S5", "S6"], [0, 0, 0, 1, 1, 1]),
        ("k", [1, 2, 3, 1, 2, 3], [0, 0, 0, 1, 1, 1]),
    ],
)
def test_rows_that_differ_in_more_than_their_number_are_no_repeats(name, cells, cases):
    table = as_table({name: cells, "x": [1, 1, 1, 2, 2, 2], "y": [5, 9, 5.5, 7, 7.2, 3]})
    roles = propose_roles(table, ignored=[name])
    assert true_repeats(table, roles, np.arange(6)).tolist() == cases
    found = [each for each in find_problems(table, roles) if each.message.code == "input_may_be_missing"]
    assert [each.rows.tolist() for each in found] == ([[1, 4, 5]] if name == "material" else [])
    assert not found or name in found[0].remedy.apply(table, roles)[1].inputs


def test_different_materials_give_no_noise_floor(train):
    table = as_table({"material": ["BST"] * 40 + ["PZT"] * 40, "x": np.tile(A[:40], 2), "y": Y})
    verdict = train(
        table, roles=propose_roles(table, ignored=["material"]), algorithm="auto", effort="quick", workers=1
    ).verdict
    assert verdict.targets[0].noise_floor is None
    assert "input_may_be_missing" in [finding.code for finding in verdict.findings]


def test_the_command_line_names_every_input_and_what_was_left_out(bpdesk_command, tmp_path):
    names = [f"{letter}_value" for letter in "abcdefghijk"]
    values = np.column_stack([STEP, np.random.default_rng(2).random((ROWS, 11)), np.sort(Y)])
    np.savetxt(tmp_path / "a.csv", values, "%.4g", ",", header=",".join(["Point", *names, "y"]), comments="")
    done = bpdesk_command("train", tmp_path / "a.csv", "--hidden", 0, "--json")
    assert ", ".join(names) in done.err and any("“Point” is not an input" in n for n in json.loads(done.out)["notes"])
    assert list_in_full(["a", *(f"w{n}" for n in range(1, 402)), "w500"]) == "a, w1 … w401, w500"


def test_a_reading_of_the_target_is_no_missing_input(make_table):
    random = np.random.default_rng(0)
    x = np.tile(np.arange(10.0), 2)
    readings = {f"Ra/μm {number}": (x + random.normal(0, 0.1, 20)).round(2) for number in (1, 2)}
    table = make_table(x=x, **readings, **{"Ra/μm 平均值": np.mean(list(readings.values()), axis=0)})
    roles = Roles({"x": "input", "Ra/μm 1": "ignored", "Ra/μm 2": "ignored", "Ra/μm 平均值": "target"})
    assert "input_may_be_missing" not in [finding.message.code for finding in find_problems(table, roles)]
    leaking = find_problems(table, roles.assign("input", "Ra/μm 1"))
    assert "giveaway" in [finding.message.code for finding in leaking]


def test_a_zero_is_no_result_beside_a_remark_that_says_so(make_table):
    table = make_table(x=np.arange(9.0), y=[0.0, 0, *range(5, 12)], note=["not tested yet", "too soft", *[""] * 7])
    found = find_problems(table, Roles({"x": "input", "y": "target", "note": "label"}))
    assert [finding.rows.tolist() for finding in found if finding.message.code == "sentinel"] == [[0]]


def test_results_that_a_remark_voids_can_be_excluded(make_table):
    table = make_table(x=np.arange(9.0), y=np.arange(9.0) ** 2, note=["", "染菌，作废", "air voids", *[""] * 6])
    roles = Roles({"x": "input", "y": "target", "note": "label"})
    (finding,) = (each for each in find_problems(table, roles) if each.message.code == "sentinel")
    assert finding.remedy.apply(table, roles)[1].excluded == {1}


@pytest.mark.parametrize(
    ("values", "target", "is_shadow"),
    [
        ((Y * (1 + OTHER / 70) / 3).round(2), Y, True),
        (np.argsort(np.argsort(NOISE)) // 2, NOISE, True),
        (np.exp(NOISE).round(3), (-20 * np.log10(np.exp(NOISE))).round(2) ** 3, True),
        (C, (10 * C + A + NOISE / 2).round(2), False),
        ((A / B).round(3), (A / B + NOISE / 30).round(2), False),
        (STEP**1.1, np.abs(NOISE).cumsum(), False),
    ],
    ids=["load", "rank", "other scale", "dominant cause", "ratio of inputs", "time in a log"],
)
def test_the_result_in_another_form_gives_it_away(values, target, is_shadow):
    table = as_table({"a": A, "b": B, "other": values, "y": target})
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y")
    assert [finding.columns for finding in giveaways(table, roles)] == [("other",)] * is_shadow


@pytest.mark.parametrize(("target", "named"), [(Y + 20, True), (np.sort(Y)[::-1] - np.sort(Y)[7], False)])
def test_zeros_in_the_last_rows_are_named_unless_the_results_run_down_to_them(target, named):
    table, roles = proposed(a=A, b=B, y=np.where(STEP < 72, target, 0))
    assert any(finding.message.code == "sentinel" for finding in find_problems(table, roles)) == named


@pytest.mark.parametrize(("zeros", "named"), [(STEP % 8 == 3, True), (A > 8, False)])
def test_zeros_are_named_unless_the_inputs_explain_them(zeros, named):
    table, roles = proposed(a=A, b=B, y=np.where(zeros, 0, Y + 20))
    assert any(finding.message.code == "sentinel" for finding in find_problems(table, roles)) == named


@pytest.mark.parametrize(("limit", "codes"), [(33, ["off_the_scale"]), (44, [])])
def test_many_results_off_the_scale_head_the_verdict(limit, codes):
    table, roles = proposed(a=A, b=B, y=[f">{limit}" if value > limit else str(value) for value in Y])
    assert [each.code for each in caveats(build_problem(table, roles, Settings()))] == codes


@pytest.mark.parametrize(("effect", "role"), [(9, "input"), (0, "label")])
def test_headings_among_the_rows_are_a_column_and_an_input_if_they_matter(effect, role):
    lines = [f"M-{row},{A[row]},{B[row]},{Y[row] + effect * (row >= 40):.2f}" for row in range(ROWS)]
    table = read_text("\n".join(["mix,a,b,y", "Steel,,,", *lines[:40], "Copper,,,", *lines[40:]]))
    assert [table["Section"].text(row) for row in range(table.rows)] == ["Steel"] * 40 + ["Copper"] * 40
    assert propose_roles(table).columns["Section"] == role


def test_all_the_columns_under_a_heading_of_results_are_targets():
    assert proposed(a=A, b=B, **{"结果 镀速": Y, "结果 磷含量": Z})[1].targets == ("结果 镀速", "结果 磷含量")


def test_the_balance_of_a_mixture_is_no_input():
    base = np.where(STEP % 4, "余量", (100 - A - B).round(2).astype(str))
    table = read_text("\n".join(["base,a,b,y", *(",".join(map(str, row)) for row in zip(base, A, B, Y, strict=True))]))
    assert propose_roles(table).inputs == ("a", "b")


@pytest.mark.parametrize(("others", "odd", "is_slip"), [(A, 47, True), (A, 110, False), (A - 1.9, 47, False)])
def test_a_row_whose_input_lost_its_decimal_point_is_left_out_unless_pinned(others, odd, is_slip):
    table, roles = proposed(a=np.where(STEP == 5, odd, others), b=B, y=Y)
    assert (build_problem(table, roles, Settings()).split[5] == Split.UNUSED) == is_slip
    assert build_problem(table, replace(roles, pinned_training=frozenset([5])), Settings()).split[5] == Split.TRAINING

"""Results are not proposed as inputs, nor are the codes of individuals. All tables are simulated."""

import numpy as np
import pytest

from bpdesk.data.proposals import propose_roles
from bpdesk.data.reading import as_table

PROPERTIES = ["屈服强度(MPa)", "抗拉强度(MPa)", "伸长率(%)", "硬度(HRC)"]


def targets(columns):
    return list(propose_roles(as_table(columns)).targets)


@pytest.mark.parametrize("names", [PROPERTIES, ["Rp", "Rm", "A5", "HRC"]])
def test_properties_after_free_inputs_are_all_targets(names):
    random = np.random.default_rng(0)
    c, heat, hours = random.uniform([0.2, 200, 1], [0.6, 650, 5], (80, 3)).round(2).T
    inputs = {"C含量(%)": c, "回火温度(℃)": heat, "保温时间(h)": hours}
    base = 1300 + 900 * c - 1.4 * heat - 10 * hours
    results = np.array([base, 1.12 * base, 30 - base / 60, base / 28]) + random.normal(0, [20, 20, 1, 1], (80, 4)).T
    assert targets(inputs | dict(zip(names, results.round(1), strict=True))) == names
    free = [*random.permuted(results[:3], axis=1), results[3]]
    assert targets(inputs | dict(zip(names, free, strict=True))) == names[-1:]


def test_where_everything_is_measured_only_the_last_is_a_target():
    random = np.random.default_rng(0)
    values = 10 + random.normal(size=80) + random.normal(0, 0.4, (5, 80))
    assert targets(dict(zip(["density", "vp", "rebound", "tensile strength", "ucs"], values, strict=True))) == ["ucs"]


@pytest.mark.parametrize("decimals", [2, 3, 12])
def test_a_computed_last_column_is_no_target(decimals):
    random = np.random.default_rng(0)
    water, cement, sand = random.uniform([150, 280, 600], [210, 500, 800], (60, 3)).round().T
    inputs, ratio = {"water": water, "cement": cement, "sand": sand}, {"w/c": (water / cement).round(decimals)}
    result = {"fc": (20 * cement / water + random.normal(0, 2, 60)).round(1)}
    assert targets(inputs | result | ratio) == ["fc"]
    assert targets(inputs | result | ratio | {"total": water + cement + sand}) == ["fc"]
    assert targets(inputs | ratio) == ["w/c"]


@pytest.mark.parametrize(
    ("name", "levels", "role"),
    [
        ("Cell", [f"B{n:02}" for n in range(4)], "group"),
        ("Tool", list(range(1, 11)), "group"),
        ("井", list("ABCDEFGH"), "group"),
        ("rig", [f"T{n}" for n in range(12)], "group"),
        ("rig", [f"T{n}" for n in range(7)], "input"),
        ("Machine", ["M1", "M2", "M3"], "input"),
        ("Tool type", [f"T{n}" for n in range(12)], "input"),
        ("合金牌号", [f"A{n}" for n in range(12)], "input"),
        ("concrete", [f"C{n}" for n in range(20, 70, 5)], "input"),
        ("parts", [f"part {letter}" for letter in "abcdefgh"], "input"),
    ],
)
def test_codes_of_individuals_are_groups(name, levels, role):
    a, b = np.random.default_rng(0).normal(size=(2, 5 * len(levels)))
    assert propose_roles(as_table({name: levels * 5, "a": a, "b": b})).columns[name] == role


@pytest.mark.parametrize(
    ("name", "kind", "role"),
    [
        ("supplier", "effect", "input"),
        ("product_id", "effect", "input"),
        ("supplier", "classes", "input"),
        ("supplier", "sorted", "input"),
        ("supplier", "no effect", "group"),
        ("supplier", "fixes an input", "group"),
        ("supplier", "fixes the class", "group"),
        ("Cell ID", "effect", "group"),
        ("batch", "effect", "group"),
        ("ID", "effect", "group"),
    ],
)
def test_many_codes_with_an_effect_of_their_own_are_an_input(name, kind, role):
    random = np.random.default_rng(0)
    codes = random.integers(500, size=3000)
    codes = np.sort(codes) if kind == "sorted" else codes
    a, b, noise = random.normal(size=(3, 3000))
    effect, setting = random.normal(size=(2, 500))[:, codes]
    y = 3 * a + np.sin(2 * b) + (kind != "no effect") * effect + 0.3 * noise
    if "class" in kind:
        y = np.where((effect if kind == "fixes the class" else y - 2 * a) > 0, "good", "bad")
    columns = {name: [f"S{code:03}" for code in codes], "a": a, "b": setting if kind == "fixes an input" else b, "y": y}
    assert propose_roles(as_table(columns)).columns[name] == role


def test_numbered_codes_may_be_the_classes():
    a, b = np.random.default_rng(0).normal(size=(2, 50))
    assert targets({"a": a, "b": b, "defect": [f"F{n}" for n in range(10)] * 5}) == ["defect"]

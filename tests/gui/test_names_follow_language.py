"""Samples and the names that bpdesk makes up are in the user's language, and work in the other one too."""

import re

import numpy as np
import pytest

from bpdesk.charts.language import use_language
from bpdesk.data.combining.addition import has_no_header
from bpdesk.data.reading import read_table, read_text
from bpdesk.locations import SAMPLES
from bpdesk.project.file import save_project
from bpdesk.project.from_rasters import project_from_rasters
from bpdesk.project.samples import list_samples, open_sample

SYMBOLS = re.compile(r"[abxy]|NDVI|\w+O\d?\(mol%\)")
CHINESE = re.compile("[一-鿿]")


@pytest.fixture
def chinese(application):
    use_language("zh")
    yield
    use_language("en")


@pytest.mark.parametrize("name", [sample.name for sample in list_samples()])
def test_a_sample_in_chinese_has_the_same_numbers_and_roles(name, chinese):
    ours = open_sample(name)
    use_language("en")
    english = open_sample(name)
    assert (english.name, english.table.names) == (name, read_table(SAMPLES / f"{name}.csv").names)
    assert list(ours.roles.columns.values()) == list(english.roles.columns.values())
    for one, other in zip(ours.table.columns, english.table.columns, strict=True):
        assert one.kind == other.kind and (one.levels or np.array_equal(one.values, other.values))
        assert len(set(zip(one.values, other.values, strict=True))) == len(set(other.values))
        assert all(CHINESE.search(text) or SYMBOLS.fullmatch(text) for text in (ours.name, one.name, *one.levels))


def test_a_table_from_rasters_is_in_chinese_and_is_mapped_in_english(desk):
    pytest.importorskip("rasterio")
    desk.window.choose("language", "zh")
    project = project_from_rasters(SAMPLES / "terrain" / "inventory.csv", open_sample("terrain").area, non_events=1)
    assert project.table.names == open_sample("terrain").table.names
    assert project.table["岩性"].levels[0] == "代码 1"
    desk.open(project)
    desk.change(algorithm="lm", hidden=2, max_epochs=3)
    desk.train()
    desk.window.choose("language", "en")
    rows = [{name: project.table[name].text(0) for name in project.roles.inputs}] * 3
    rows = [row | {"岩性": code} for row, code in zip(rows, ("代码 2", "code 2", "code 3"), strict=True)]
    first, same, other = desk.project.predict(rows).outputs[:, 0]
    assert first == same != other
    assert desk.project.map()


def test_what_was_named_in_chinese_is_found_in_english(desk, tmp_path, bpdesk_command):
    desk.window.choose("language", "zh")
    desk.settle()
    path = tmp_path / "bare.csv"
    path.write_text("".join(f"{row % 7}.5,{row % 5}.25,{row % 7 + row % 5 + row % 4}.5\n" for row in range(30)))
    desk.window.files.open_path(path)
    desk.settle()
    desk.window.importing.open_button.click()
    desk.settle()
    desk.change(algorithm="lm", hidden=2)
    desk.train()
    assert desk.project.table.names == ("列 1", "列 2", "列 3") and has_no_header(read_text("1,2\n3,4"))
    assert desk.window.workbench.panel.runs.view.topLevelItem(0).text(0) == "训练 1"
    desk.window.choose("language", "en")
    desk.settle()
    assert desk.window.workbench.panel.runs.view.topLevelItem(0).text(0) == "Run 1"
    save_project(desk.project, tmp_path / "p.bpdesk")
    predicted = bpdesk_command("predict", tmp_path / "p.bpdesk", path)
    assert predicted.status == 0 and len(predicted.out.splitlines()) == 31
    desk.page("data").reload()
    desk.settle()
    assert desk.project.roles.columns == {"列 1": "input", "列 2": "input", "列 3": "target"}

import re
import shutil
import subprocess
from dataclasses import replace
from html.parser import HTMLParser

import docx
import numpy as np
import pytest

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.charts.language import use_language
from bpdesk.core.errors import BpdeskError
from bpdesk.model.validation.check import Check
from bpdesk.project.project import Project
from bpdesk.report.blocks import Grid, Heading, Picture
from bpdesk.report.outline import outline
from bpdesk.report.writing import write_report

NAMES = ["Size <2mm", "<script>x</script>", "R&D {{ 7*7 }}", "温度(℃)"]


@pytest.fixture(autouse=True)
def in_english_afterwards(qapp):
    yield
    use_language("en")


@pytest.fixture
def project(make_table, train):
    inputs = np.random.default_rng(0).uniform(0, 1, (4, 50))
    table = make_table(**dict(zip(NAMES, inputs, strict=True)), **{"=1+1": np.sin(5 * inputs[0]) + inputs[1]})
    run = Check(train(table, "=1+1", hidden=3, max_epochs=30)).finish().result()
    project = Project(
        "a<b>c", table, run.roles, run.settings, constraints=Constraints((Goal("=1+1", "maximize"),))
    ).with_run(run)
    return replace(
        project, recipes=find_recipes(AnalysisContext(project.run, project.constraints), project.constraints)
    )


def html_text(path):
    parser, texts = HTMLParser(), []
    parser.handle_data = texts.append
    parser.feed(path.read_text(encoding="utf-8"))
    return "\n".join(texts)


def word_text(path):
    return "\n".join(node.text for node in docx.Document(path).element.xpath("//w:t"))


def pdf_text(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    return subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")


@pytest.mark.parametrize(("suffix", "text_of"), [(".html", html_text), (".docx", word_text), (".pdf", pdf_text)])
def test_each_format_has_the_whole_outline_and_keeps_names_as_text(project, tmp_path, suffix, text_of):
    write_report(project, tmp_path / f"r{suffix}")
    text = text_of(tmp_path / f"r{suffix}")
    headings = ["Verdict", "Data", "Network structure", "Training", "Results", "Input importance", "Recipes", "Methods"]
    assert re.search(
        ".*".join(f"^{heading}$" for heading in headings), text.replace("\f", ""), re.DOTALL | re.MULTILINE
    )
    assert all(name in text for name in ["a<b>c", "=1+1", *NAMES[:3]])
    assert "温度" in text
    assert f"{project.run.verdict.targets[0].scores[0].error:.4g}" in text


def test_a_web_page_needs_no_other_file_and_can_be_chinese(project, tmp_path):
    write_report(project, tmp_path / "r.html", "zh")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert set(re.findall(r'(?:src|href)="(.{14})', page)) == {"data:image/png"}
    assert "隐含层" in page


@pytest.mark.parametrize("task", ["classification", "forecast", "compression"])
def test_every_task_has_its_results(make_table, train, task):
    steps = np.arange(60)
    wave = np.sin(steps) + 0.1 * np.random.default_rng(0).normal(size=60)
    table = make_table(
        a=np.cos(steps),
        b=wave + steps / 60,
        y=["up" if up else "down" for up in wave > 0] if task == "classification" else wave,
    )
    run = train(table, *([] if task == "compression" else ["y"]), task=task, hidden=3, max_epochs=10)
    blocks = outline(Project(task, table, run.roles, run.settings).with_run(run), "en").blocks
    assert sum(isinstance(block, Picture) for block in blocks[blocks.index(Heading("Results")) :]) >= 2


def test_blank_rows_are_predicted(make_table, train):
    a = np.arange(30.0)
    table = make_table(a=a, y=np.where(np.isin(a, (4, 20)), np.nan, 2 * a + 1))
    run = train(table, "y", hidden=())
    blocks = outline(Project("blank", table, run.roles, run.settings).with_run(run), "en").blocks
    assert [block.text for block in blocks if isinstance(block, Heading)][-3:-1] == ["Predictions", "Methods"]
    grid = next(block for block in blocks[blocks.index(Heading("Predictions")) :] if isinstance(block, Grid))
    assert [float(cell) for row in grid.rows for cell in row[:2]] == pytest.approx([5, 9, 21, 41], abs=0.1)


def test_another_suffix_is_refused(project, tmp_path):
    with pytest.raises(BpdeskError, match=r"\.docx"):
        write_report(project, tmp_path / "r.doc")

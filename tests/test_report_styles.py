import re
import shutil
import subprocess
import time
from dataclasses import replace
from datetime import UTC, datetime

import docx
import numpy as np
import pytest

import bpdesk
from bpdesk.charts.language import use_language
from bpdesk.core.messages import Message
from bpdesk.data.edits import with_texts
from bpdesk.data.reading import read_text
from bpdesk.model.studies.methods import MethodComparison
from bpdesk.model.validation.check import Check
from bpdesk.project.file import save_project
from bpdesk.project.project import Project
from bpdesk.project.report_options import ReportOptions
from bpdesk.report.blocks import Bullets, Grid, Heading, Paragraph, Picture, grids
from bpdesk.report.decimals import even_decimals
from bpdesk.report.inline import unmarked
from bpdesk.report.looks import LOOKS
from bpdesk.report.outline import outline
from bpdesk.results.tables import weights_table

JARGON = re.compile(
    r"RMSE|R²|AUC|PCA|log loss|cross-valid|epoch|network|held.out|\bfolds?\b|\d-\d+-\d\b", re.IGNORECASE
)
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")


@pytest.fixture(autouse=True)
def in_english_afterwards(qapp):
    yield
    use_language("en")


def project_of(run):
    return Project("trial", run.table, run.roles, run.settings).with_run(run)


@pytest.fixture
def table(make_table):
    a, b, noise = np.random.default_rng(0).uniform(1, 2, (3, 60))
    return make_table(a=a, b=100 * b, y=np.exp(2 * a) + b, noise=noise, kind=np.where(a > 1.5, "high", "low").tolist())


@pytest.fixture
def project(make_table, table, train):
    own = make_table(**{name: table[name].values for name in ("a", "b", "y")})
    return project_of(Check(train(own, "y", hidden=3, max_epochs=30)).finish().result())


def blocks_of(project, style, *sections):
    return outline(project, "en", ReportOptions(style=style, sections=frozenset(sections) or None)).blocks


def words(blocks):
    def texts(block):
        if isinstance(block, Grid):
            return [block.caption, *block.header]
        if isinstance(block, Bullets):
            return block.lines
        return [block.caption if isinstance(block, Picture) else getattr(block, "text", "")]

    return unmarked(" ".join(text for block in blocks for text in texts(block)))


@pytest.mark.parametrize(
    "settings", [{"hidden": 3}, {"hidden": (3, 2), "activation": "logsig", "steepness": 2}, {"target_scale": "log"}]
)
def test_the_papers_tables_give_the_predictions_by_hand(make_table, table, train, settings):
    own = make_table(**{name: table[name].values for name in ("a", "b", "y")})
    run = train(own, "y", max_epochs=10, **settings)
    inputs, *hidden, last, outputs = (
        b for b in blocks_of(project_of(run), "paper", "equations") if isinstance(b, Grid)
    )

    def numbers(grid, first):
        return np.array([[float(cell.replace("−", "-")) for cell in row[first:]] for row in grid.rows])

    offset, factor = numbers(inputs, 2).T[:2]
    values = (np.column_stack([own[row[1]].values for row in inputs.rows]) - offset) * factor
    for weights in (numbers(grid, 1).T for grid in hidden):
        net = (values @ weights[:-1] - weights[-1]) / settings.get("steepness", 1)
        values = 1 / (1 + np.exp(-net)) if "activation" in settings else np.tanh(net)
    weights, (offset, factor) = numbers(last, 1), numbers(outputs, 2).T[:2]
    values = (values @ weights[:-1] - weights[-1]) / factor + offset
    assert (np.exp(values) if "target_scale" in settings else values) == pytest.approx(run.predicted, rel=1e-3)


def test_the_papers_thresholds_are_the_windows(project):
    _, hidden, last, _ = (b for b in blocks_of(project, "paper", "equations") if isinstance(b, Grid))
    printed = [float(cell.replace("−", "-")) for cell in (*hidden.columns[-1], last.rows[-1][-1])]
    _, _, source, value = weights_table(project.run).columns
    shown = [value.values[row] for row in range(len(value.values)) if source.text(row) == "(threshold)"]
    assert printed == pytest.approx(shown, abs=1e-5)


@pytest.mark.parametrize("digit_ems", [0.5, 0.64])
def test_no_number_is_wider_than_its_column(digit_ems):
    cells = ("−0.08696",) * 11
    points, shares = Grid("", ("w",) * 11, (cells,), (None,) * 11).fitted(LOOKS["paper"], digit_ems)
    padding, page = 5, 160 / 25.4 * 72
    assert min(shares) * page - padding >= len(cells[0]) * digit_ems * points


def test_a_paper_gives_the_units_and_explains_the_comparison_first(make_table, train):
    a, noise = np.random.default_rng(0).uniform(1, 2, (2, 70))
    plain = make_table(a=a, y=a + 0.1 * noise)
    table = replace(plain, columns=(plain["a"], replace(plain["y"], unit="MPa")))
    project = project_of(train(table, "y", hidden=2, max_epochs=3))
    study = MethodComparison(table, project.roles, project.settings, ["bp"]).finish().result()
    blocks = blocks_of(replace(project, comparison=study), "paper", "data", "settings", "comparison")
    columns, settings, scores, *_ = (b for b in blocks if isinstance(b, Grid))
    ranking, predictions = (b.drawing.panels[0] for b in blocks if isinstance(b, Picture))
    assert all("y (MPa)" in text for text in (columns.rows[0][0], scores.caption, ranking.x.label, predictions.y.label))
    assert "t-test" in words(blocks[: blocks.index(scores)])
    assert all(scores.numeric[1:]) and not any(cell.startswith("-") for row in scores.rows for cell in row)
    assert "New groups" not in str(settings.rows)


def test_a_continued_table_leaves_out_its_blank_rows(make_table):
    wide = make_table(**{f"x{n}": [1, 2] for n in range(10)}, low=[np.nan, 5])
    first, rest = (grid.with_even_decimals() for grid in grids("Runs", wide, ""))
    assert len(first.rows) == 2 and rest.rows == (("2", "5"),)


def test_a_paper_in_word(project, tmp_path, monkeypatch):
    if hasattr(time, "tzset"):
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "CST-8")
            time.tzset()
            bpdesk.write_report(project, tmp_path / "p.docx", "zh", style="paper", author="李伟")
        time.tzset()
    else:
        bpdesk.write_report(project, tmp_path / "p.docx", "zh", style="paper", author="李伟")
    document = docx.Document(tmp_path / "p.docx")
    assert abs((document.core_properties.created - datetime.now(UTC)).total_seconds()) < 3600
    assert document.core_properties.author == "李伟"
    body = document.element.body
    assert len(body.xpath("//m:oMath")) >= 4 and body.xpath("//m:nary") and not body.xpath("//w:insideH | //w:shd")
    fonts = document.styles["Normal"].element
    assert fonts.xpath("w:rPr/w:rFonts[@w:eastAsia='宋体'][@w:ascii='Times New Roman']")
    referred = {field.split()[1] for field in body.xpath("//w:fldSimple/@w:instr") if "REF" in field}
    assert referred == set(body.xpath("//w:bookmarkStart/@w:name"))
    for label, neighbour in (("图", "preceding-sibling::*[1]//w:drawing"), ("表", "following-sibling::*[1]/w:tr")):
        captions = body.xpath(f"w:p[w:fldSimple[contains(@w:instr, 'SEQ {label}')]]")
        assert [caption.xpath("w:fldSimple//w:t")[0].text for caption in captions] == [
            str(number + 1) for number in range(len(captions))
        ]
        assert captions and all(caption.xpath(neighbour) for caption in captions)


def test_a_paper_as_a_web_page(project, tmp_path):
    bpdesk.write_report(project, tmp_path / "p.html", style="paper", sections="equations", title="<script>")
    page = (tmp_path / "p.html").read_text(encoding="utf-8")
    assert "<munderover>" in page and "<script>" not in page and not re.search("[\ufdd0-\ufddf]", page)
    assert set(re.findall('href="#(.*?)"', page)) == set(re.findall(' id="(.*?)"', page)) != set()


@needs_poppler
@pytest.mark.parametrize("style", ["summary", "paper"])
def test_chinese_in_a_pdf_can_be_searched(project, tmp_path, style):
    comment = "网络输入：长度、车门、风速、页面"
    bpdesk.write_report(project, tmp_path / "p.pdf", "zh", style=style, sections=(), comment=comment)
    text = subprocess.check_output(["pdftotext", tmp_path / "p.pdf", "-"], encoding="utf-8")
    assert comment in text and text.count("\f") == 1


def test_decimals_are_even_unless_that_would_lose_a_number():
    assert even_decimals([0.9, 0.7735, -0.001236]) == ("0.9000", "0.7735", "−0.0012")
    assert even_decimals([3, 120, np.nan]) == ("3", "120", "")
    assert even_decimals([0.002134, 153.21]) == ("0.002134", "153.2")


@pytest.mark.parametrize("task", ["regression", "classification", "forecast", "compression"])
def test_no_summary_has_jargon(table, train, task):
    targets = {"classification": ["kind"], "compression": []}.get(task, ["y"])
    run = train(table, *targets, task=task, hidden=3, max_epochs=10)
    if task in ("regression", "classification"):
        assert "Unproven" in words(blocks_of(project_of(run), "summary"))
        run = Check(run).finish().result()
    said = words(blocks_of(project_of(run), "summary"))
    assert "How far to trust it" in said and "{" not in said and not JARGON.findall(said)


def test_a_summary_of_noise_warns_first_and_ranks_nothing(table, train):
    run = Check(train(table, "noise", hidden=2, max_epochs=10)).finish().result()
    heading, box, *rest = blocks_of(project_of(run), "summary")
    assert (heading, box.text) == (Heading("How far to trust it"), "Unusable: do not rely on this model.")
    assert "depends most" not in words(rest)


def test_a_summary_gives_the_verdicts_error_and_its_caveats(project):
    run = project.run
    said = words(blocks_of(project, "summary"))
    assert "Good:" in said and f"about {run.verdict.targets[0].expected_error:.3g}" in said
    caveat = Message("giveaway", "“{target}” follows exactly from {names}.", target="y", names=["a"])
    blocks = blocks_of(project_of(replace(run, verdict=replace(run.verdict, findings=(caveat,)))), "summary")
    assert "Good" not in words(blocks)
    assert any(isinstance(b, Paragraph) and b.tone == "warning" and "follows exactly" in b.text for b in blocks)


def test_the_note_is_in_and_the_windows_words_are_out(project):
    question = Message("mixes.question", "Answer on the Results page.")
    run = replace(project.run, comment="Kiln 2 only.", verdict=replace(project.run.verdict, findings=(question,)))
    for style in ("full", "summary", "paper"):
        said = words(blocks_of(project_of(run), style, "data"))
        assert "Kiln 2 only." in said and "Results page" not in said


def test_the_command_keeps_texts_but_stays_full(project, tmp_path, bpdesk_command):
    saved, page = tmp_path / "p.bpdesk", tmp_path / "r.html"
    save_project(replace(project, report=ReportOptions(author="Li Wei", style="summary", sections=frozenset())), saved)
    assert not bpdesk_command("report", saved, "-o", page, "--title", "Kilns", "--without", "results", "--save").status
    text = page.read_text(encoding="utf-8")
    assert all(part in text for part in ("<h1>Kilns<", "Li Wei", ">Network structure<")) and ">Results<" not in text
    assert bpdesk.load(saved).report.title == "Kilns"
    refused = bpdesk_command("report", saved, "-o", page, "--sections", "data,reslts")
    assert refused.status == 2 and "reslts" in refused.err


def test_an_unreadable_cell_is_named_once_and_a_corrected_one_never(train):
    lines = [[str(1.5 * row), str(row * 7 % 11), str(row * 3 % 13 + 0.5)] for row in range(30)]
    lines[3][0], lines[5][1], lines[8][2] = "12..5", "smudged", "cracked"
    table = read_text("\n".join(map(",".join, [["a", "b", "y"], *lines])))
    table = table.with_column(with_texts(table["b"], np.array([5]), ["2"]))
    said = words(blocks_of(project_of(train(table, "y", max_epochs=2)), "paper", "data"))
    assert [said.count(text) for text in ("12..5", "cracked", "smudged")] == [1, 1, 0]

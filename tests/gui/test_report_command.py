import docx

from bpdesk.gui.exporting import report
from bpdesk.gui.exporting.report_dialog import ReportDialog
from bpdesk.project.file import load_project, save_project
from bpdesk.project.report_options import ReportOptions


def opened(desk):
    desk.window.commands.report.trigger()
    return next(dialog for dialog in desk.window.findChildren(ReportDialog) if dialog.isVisible())


def test_the_dialog_writes_what_was_chosen_and_a_failure_is_explained(desk, tmp_path, monkeypatch):
    desk.open_sample("iris", algorithm="lm", hidden=2, max_epochs=8)
    assert not desk.window.commands.report.isEnabled()
    desk.train()
    dialog = opened(desk)
    assert "map" not in dialog.sections and dialog.offer.isVisible()
    dialog.offer.check()
    assert not dialog.save_button.isEnabled()
    desk.settle()
    assert desk.project.run.verdict.targets and not dialog.offer.isVisible()
    dialog.styles["summary"].click()
    dialog.sections["data"].click()
    dialog.title.setText("-R&D <b>")
    monkeypatch.setattr(report, "ask_to_save", lambda *_: tmp_path / "iris.docx")
    dialog.save_button.click()
    desk.settle()
    paragraphs = docx.Document(tmp_path / "iris.docx").paragraphs
    assert paragraphs[0].text == "-R&D <b>"
    headings = [paragraph.text for paragraph in paragraphs if paragraph.style.name == "Heading 1"]
    assert sorted(headings) == ["Data", "How far to trust it", "Main result"]

    save_project(desk.project, tmp_path / "p.bpdesk")
    chosen = ReportOptions("-R&D <b>", style="summary", sections=frozenset({"data"}))
    assert load_project(tmp_path / "p.bpdesk").report == chosen
    dialog = opened(desk)
    assert dialog.options == chosen
    monkeypatch.setattr(report, "ask_to_save", lambda *_: tmp_path / "no folder" / "iris.pdf")
    dialog.save_button.click()
    desk.settle()
    assert "its folder does not exist" in desk.window.banner.text()
    desk.document.undo_stack.undo()
    assert desk.project.report == ReportOptions()

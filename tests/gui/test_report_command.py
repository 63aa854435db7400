from bpdesk.gui.exporting import report


def test_one_click_writes_the_report_and_a_failure_is_explained(desk, tmp_path, monkeypatch):
    desk.open_sample("iris")
    assert not desk.window.commands.report.isEnabled()
    desk.train()
    for path in (tmp_path / "iris.pdf", tmp_path / "no folder" / "iris.pdf"):
        monkeypatch.setattr(report, "ask_to_save", lambda *_, path=path: path)
        desk.window.commands.report.trigger()
        desk.settle()
    assert (tmp_path / "iris.pdf").read_bytes().startswith(b"%PDF")
    assert "its folder does not exist" in desk.window.banner.text()

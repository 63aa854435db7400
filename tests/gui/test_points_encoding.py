from bpdesk.gui.importing.rasters_dialog import RastersDialog


def test_the_encoding_of_the_points_can_be_chosen(desk, tmp_path):
    lines = [f"103.{row * 37},31.{row * 53},{('崩塌', '穩定')[row % 2]}" for row in range(40)]
    (tmp_path / "a.csv").write_text("\n".join(["lon,lat,類型", *lines]), "cp950")
    dialog = RastersDialog(desk.window, desk.document.jobs)
    dialog.open_points(tmp_path / "a.csv")
    desk.settle()
    dialog.encoding.set_value("cp950")
    dialog.encoding.activated.emit(0)
    desk.settle()
    assert dialog.target.value == "類型"
    dialog.reject()

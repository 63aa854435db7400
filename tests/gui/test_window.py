import os
import subprocess
import sys

import numpy as np
import pytest
import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

import bpdesk
from bpdesk.gui import style
from bpdesk.gui.preferences import recent_files
from bpdesk.gui.recovery import Recovery
from bpdesk.gui.workbench import PAGES
from bpdesk.project.samples import list_samples

LEFT = Qt.MouseButton.LeftButton


def type_setting(desk, key, text):
    control = desk.window.workbench.panel.editors[key].control
    control.setFocus()
    control.selectAll()
    desk.qtbot.keyClicks(control, text)
    return control


def start_long_run(desk):
    desk.open_sample("highway", max_epochs=10_000_000)
    desk.qtbot.keyClick(desk.window, Qt.Key.Key_F5)
    desk.qtbot.waitUntil(lambda: desk.trainer.snapshot is not None)


@pytest.mark.parametrize("name", [sample.name for sample in list_samples()])
def test_each_sample_opens_trains_and_fills_every_page(desk, qtbot, name):
    qtbot.mouseClick(desk.window.start_page.tiles[name], LEFT)
    desk.settle()
    run = desk.train()
    assert run.outcome.stop_reason in ("goal", "max_epochs", "validation", "converged")
    if len(run.history.epochs):
        assert run.history.training[-1] < run.history.training[0]
    else:  # Simple fits are solved directly.
        assert all(part.stack.architecture.activations[:-1] in ((), ("square",)) for part in run.model.parts)
    assert desk.window.statusBar().status.text() == str(run.outcome.explanation)
    for key in PAGES:
        desk.page(key).grab()
    assert desk.window.banner.text() == ""


@pytest.mark.parametrize("key", PAGES)
def test_every_page_lives_through_edits_undo_and_a_change_of_theme(desk, key):
    desk.open_sample("sine")
    assert desk.page(key).isVisible()
    run = desk.train()
    desk.page(key)
    desk.document.edit("No target", roles=desk.project.roles.assign("ignored", "y"))
    desk.settle()
    assert desk.project.is_stale
    desk.window.choose("theme", "dark")
    desk.settle()
    desk.window.commands.undo.trigger()
    desk.settle()
    assert desk.window.workbench.current_page == key
    assert desk.window.grab().toImage().pixelColor(700, 700).lightness() < 200
    assert (desk.project.run, desk.project.is_stale) == (run, False)
    assert desk.window.minimumSizeHint().width() <= 1366
    assert desk.window.minimumSizeHint().height() <= 700


def test_the_panel_shows_only_settings_in_use_and_undoes(desk, qtbot):
    desk.open_sample("highway")
    panel = desk.window.workbench.panel
    assert panel.editors["learning_rate"].isVisible()
    assert "momentum" not in panel.editors
    qtbot.keyClick(type_setting(desk, "learning_rate", "0.00001"), Qt.Key.Key_Return)
    assert "gradient descent step" in panel.help.text()
    qtbot.mouseClick(panel.size_rules.doubling, LEFT)
    assert (desk.project.settings.learning_rate, desk.project.settings.hidden) == (1e-5, (7,))
    desk.window.commands.undo.trigger()
    desk.window.commands.undo.trigger()
    assert (panel.editors["learning_rate"].control.text(), panel.editors["hidden"].control.text()) == ("0.035", "8")
    assert not desk.window.isWindowModified()
    desk.window.commands.redo.trigger()
    assert desk.project.settings.learning_rate == 1e-5


def test_a_bad_setting_is_explained_in_place_and_does_not_train(desk, qtbot):
    desk.open_sample("sine")
    control = type_setting(desk, "max_epochs", "-5")
    qtbot.keyClick(control, Qt.Key.Key_F5)
    assert "≥ 1" in desk.window.workbench.panel.editors["max_epochs"].error.text()
    assert (desk.project.settings.max_epochs, desk.trainer.state) == (1000, "idle")
    qtbot.keyClick(type_setting(desk, "max_epochs", "2"), Qt.Key.Key_F5)
    desk.settle()
    assert desk.project.run.outcome.epochs == 2


def test_pause_stop_and_continue(desk, qtbot):
    start_long_run(desk)
    commands = desk.window.commands
    commands.pause.trigger()
    qtbot.wait(400)
    paused = desk.trainer.snapshot
    qtbot.wait(100)
    assert desk.trainer.snapshot is paused
    commands.resume.trigger()
    qtbot.waitUntil(lambda: desk.trainer.snapshot.progress > paused.progress)
    commands.stop.trigger()
    desk.settle()
    stopped = desk.project.run
    assert stopped.outcome.stop_reason == "cancelled"
    assert np.isfinite(stopped.predicted).all()
    commands.resume.trigger()
    qtbot.waitUntil(lambda: desk.trainer.snapshot is not None)
    commands.stop.trigger()
    desk.settle()
    assert len(desk.project.runs) == 1
    assert desk.project.run.outcome.epochs > stopped.outcome.epochs


def test_opening_another_project_mid_run_drops_that_run(desk, qtbot):
    start_long_run(desk)
    desk.open_sample("xor")
    qtbot.wait(100)
    assert (desk.project.name, desk.project.runs, desk.trainer.snapshot) == ("xor", (), None)


def test_closing_mid_run_is_clean(desk):
    start_long_run(desk)
    thread = desk.trainer._thread
    assert desk.window.close()
    assert thread.isFinished()


@pytest.mark.parametrize(
    ("name", "content"), [("gone.csv", None), ("empty.csv", b""), ("bad.xlsx", b"PK"), ("bad.bpdesk", b"x")]
)
def test_a_bad_file_is_named_and_the_open_project_is_untouched(desk, tmp_path, name, content):
    desk.open_sample("sine")
    before = desk.project
    if content is not None:
        (tmp_path / name).write_bytes(content)
    desk.window.files.open_path(tmp_path / name)
    desk.settle()
    assert name in desk.window.banner.text()
    assert desk.project is before
    assert desk.window.shows_workbench


def test_unsaved_work_is_asked_about_and_saved_before_closing(desk, answer, tmp_path):
    desk.open_sample("sine")
    desk.window.files.save_to(tmp_path / "mine.bpdesk")
    desk.settle()
    run = desk.train()
    answer.button = QMessageBox.StandardButton.Cancel
    assert not desk.window.close()
    answer.button = QMessageBox.StandardButton.Save
    desk.window.close()
    desk.settle()
    assert (answer.asked, desk.window.isVisible()) == (2, False)
    assert np.array_equal(bpdesk.load(tmp_path / "mine.bpdesk").run.predicted, run.predicted)
    assert recent_files() == [tmp_path / "mine.bpdesk"]


def test_a_failed_save_says_why_and_keeps_the_work(desk, tmp_path):
    desk.open_sample("sine", seed=3)
    desk.window.files.save_to(tmp_path / "no folder" / "mine.bpdesk")
    desk.settle()
    assert "mine.bpdesk" in desk.window.banner.text()
    assert desk.document.is_modified


def test_work_is_recovered_after_a_crash(desk):
    desk.open_sample("sine")
    run = desk.train()
    desk.window.files.recovery.timer.start(0)
    desk.settle()
    survivor = Recovery(desk.document)
    assert survivor.abandoned() == []
    desk.window.files.recovery._lock.unlock()  # as the end of its process would
    (copy,) = survivor.abandoned()
    desk.document.close()
    desk.window.files.recovery = survivor
    desk.window.files.recover(copy)
    desk.settle()
    assert np.array_equal(desk.project.run.predicted, run.predicted)
    assert desk.document.is_modified
    assert not copy.exists()


def test_an_unexpected_error_is_shown_and_logged_and_the_project_can_be_saved(desk, monkeypatch, caplog, tmp_path):
    desk.open_sample("sine")
    monkeypatch.setattr("bpdesk.model.tasks.registry.start_training", lambda *_: 1 / 0)
    assert desk.train() is None
    assert "ZeroDivisionError" in desk.window.banner.text()
    assert caplog.records[-1].exc_info[0] is ZeroDivisionError
    caplog.clear()
    desk.window.files.save_to(tmp_path / "mine.bpdesk")
    desk.settle()
    assert bpdesk.load(tmp_path / "mine.bpdesk").table.rows == 80


def test_the_program_starts_with_a_sample_trains_on_f5_and_quits(tmp_path):
    program = """
import os
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from bpdesk.__main__ import main
from bpdesk.gui.window import MainWindow

def act():
    (window,) = [each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow)]
    if window.workbench and window.document.project.run:
        print(window.windowTitle(), window.document.project.run.outcome.stop_reason)
        window.document.close()
        window.close()
    elif window.workbench:
        QTest.keyClick(window, Qt.Key.Key_F5)

# Windows would keep the preferences in the user's registry.
QSettings.setDefaultFormat(QSettings.IniFormat)
QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, os.environ["XDG_CONFIG_HOME"])
QSettings(QSettings.IniFormat, QSettings.UserScope, "bpdesk", "bpdesk").setValue("language", "en")
application = QApplication([])
timer = QTimer(interval=20, timeout=act)
timer.start()
raise SystemExit(main())
"""
    own_folders = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
    command = [sys.executable, "-c", program, "--sample", "XOR"]
    ended = subprocess.run(
        command, env=os.environ | own_folders, capture_output=True, encoding="utf-8", timeout=90, check=True
    )
    assert ended.stdout.split() == ["xor[*]", "–", "bpdesk", "goal"]
    assert "Traceback" not in ended.stderr


def test_icons_are_drawn_without_installing_fonts(qapp, monkeypatch):
    monkeypatch.setattr(qtawesome.IconicFont, "_install_fonts", lambda *_: pytest.fail("fonts were installed"))
    style._icon_font.cache_clear()
    picture = style.icon("play").pixmap(24).toImage()
    assert picture.pixelColor(12, 12).alpha() > 0 == picture.pixelColor(0, 0).alpha()

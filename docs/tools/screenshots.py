"""Takes the manual's pictures of the real window: `python -m docs.tools.screenshots` (under `xvfb-run` on a server)."""

import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QStandardPaths, QTimer

from bpdesk.gui.application import create_application
from bpdesk.gui.window import MainWindow

IMAGES = Path(__file__).parents[1] / "images"


def fresh_window() -> MainWindow:
    """As a new user sees it, whatever the preferences on this machine."""
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, tempfile.mkdtemp())
    create_application()
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    return window


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(window: MainWindow) -> None:
    wait(200)
    while window.document.tasks.busy or window.document.trainer.state != "idle":
        wait(200)


def shoot(window: MainWindow, name: str) -> None:
    settle(window)
    window.grab().save(str(IMAGES / f"{name}.png"))


def main() -> None:
    window = fresh_window()
    window.files.open_sample("highway")
    settle(window)
    window.commands.train.trigger()
    shoot(window, "training")
    window.document.close()
    window.close()


if __name__ == "__main__":
    main()

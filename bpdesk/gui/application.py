"""Starts the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from bpdesk import __version__
from bpdesk.gui import process
from bpdesk.gui.preferences import apply_preferences, log_path
from bpdesk.gui.style import application_icon
from bpdesk.gui.window import MainWindow


def create_application() -> QApplication:
    application = QApplication.instance()
    if not isinstance(application, QApplication):
        application = QApplication(sys.argv[:1])
    process.prepare_for_threads(application)
    application.setOrganizationName("bpdesk")
    application.setApplicationName("bpdesk")
    application.setApplicationVersion(__version__)
    application.setWindowIcon(application_icon())
    application.setStyle("Fusion")
    apply_preferences(application)
    return application


def run_window(file: Path | None, sample: str | None) -> int:
    if sample is not None:
        from bpdesk.project.samples import find_sample

        sample = find_sample(sample).name
    application = create_application()
    # Ctrl+C in the console closes the window, which first offers to save.
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, application.closeAllWindows))
    process.log_to(log_path())
    window = MainWindow()
    process.show_uncaught_errors(window.announce)
    window.show()
    application.processEvents()
    process.preloading.start()
    if sample is not None:
        window.files.open_sample(sample)
    elif file is not None:
        window.files.open_path(file)
    status = application.exec() if window.isVisible() else 0
    process.preloading.join()
    process.take_down(window)
    return status

"""Drawing without a window."""

import os
import sys

from PySide6.QtGui import QGuiApplication


def start_qt() -> None:
    if QGuiApplication.instance() is None:
        # Only Linux needs a display to draw, and elsewhere Qt's offscreen platform has no fonts.
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QGuiApplication([])

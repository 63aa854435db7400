"""What is remembered between starts: recent files, the look, the layout."""

from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QApplication

from bpdesk.charts.language import system_language, use_language
from bpdesk.charts.theme import DARK, LIGHT
from bpdesk.gui.style import apply_theme

TEXT_SIZES = {"125%": 1.25, "150%": 1.5, "175%": 1.75}
_MOST_RECENT_FILES = 8
Value = TypeVar("Value")


def recall(key: str, default: Value) -> Value:
    return cast(Value, QSettings().value(key, default, type=type(default)))


def remember(key: str, value: object) -> None:
    QSettings().setValue(key, value)


def recent_files() -> list[Path]:
    return [Path(line) for line in recall("recent", "").splitlines()]


def add_recent_file(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    remember("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT_FILES])))
    remember("folder", str(path.resolve().parent))


def data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))


def log_path() -> Path:
    return data_folder() / "bpdesk.log"


def language() -> str:
    chosen = recall("language", "system")
    return system_language() if chosen == "system" else chosen


def apply_preferences(application: QApplication) -> None:
    """The theme, the text size and the language follow the system unless the user chose."""
    use_language(language())
    theme = recall("theme", "system")
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = theme == "dark" or (theme == "system" and system_is_dark)
    apply_theme(application, DARK if dark else LIGHT, TEXT_SIZES.get(recall("text_size", "system"), 1.0))

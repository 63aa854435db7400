"""Chooses the language of all text for users: the window, charts and reports."""

from functools import cache
from typing import Literal

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontInfo, QGuiApplication

from bpdesk.core.messages import set_translator
from bpdesk.locations import RESOURCES

CONTEXT = "bpdesk"
# Named, because a system's own fallback may draw Chinese with Japanese letter forms.
CHINESE_FONTS = ("Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC")


def system_language() -> Literal["en", "zh"]:
    return "zh" if any(name.startswith("zh") for name in QLocale.system().uiLanguages()[:1]) else "en"


def use_language(code: str) -> None:
    """`code` is en or zh. A QGuiApplication must exist."""
    font = QGuiApplication.font()
    font.setFamilies([QFontInfo(font).family(), *CHINESE_FONTS])
    QGuiApplication.setFont(font)
    ours, qts = _chinese()
    if code == "zh":
        QGuiApplication.installTranslator(qts)
        set_translator(cache(lambda text: ours.translate(CONTEXT, text) or text))
    else:
        QGuiApplication.removeTranslator(qts)
        set_translator(str)


@cache
def _chinese() -> tuple[QTranslator, QTranslator]:
    """Our catalogue, and Qt's own for its buttons and file dialogs."""
    ours, qts = QTranslator(), QTranslator()
    ours.load(str(RESOURCES / "translations" / "bpdesk_zh.qm"))
    qts.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return ours, qts

"""Applies a theme to the application, and makes icons in its colours."""

import re
from dataclasses import asdict
from functools import cache
from pathlib import Path
from string import Template

import qtawesome
from PySide6.QtGui import QColor, QFontInfo, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from bpdesk.charts import theme as themes
from bpdesk.charts.theme import LIGHT, SPACE, Theme, blend, enlarged
from bpdesk.locations import RESOURCES

_FONT_SIZE = re.compile(r"(?<=font-size: )\d+(?=px)")


def apply_theme(application: QApplication, theme: Theme, text_scale: float = 1.0) -> None:
    """Icons and charts take their colours and size when made, so the window rebuilds its widgets after this."""
    themes.set_current(theme)
    themes.set_text_scale(text_scale)
    font = application.font()
    font.setPointSizeF(_usual_points() * text_scale)
    application.setFont(font)
    colours = asdict(theme) | {
        "faint": blend(theme.surface, theme.muted, 0.62),
        "thumb": blend(theme.surface, theme.muted, 0.35),
        "stripe": blend(theme.surface, theme.raised, 0.45),
        "selection": blend(theme.surface, theme.accent, 0.22),
        "accent_hover": blend(theme.accent, theme.text, 0.15),
        "solid_accent": LIGHT.accent,
    }
    for name in ("accent", "good", "warning", "danger"):
        colours[f"{name}_tint"] = blend(theme.surface, theme.colour(name), 0.1)
        colours[f"{name}_edge"] = blend(theme.surface, theme.colour(name), 0.4)
    text = (RESOURCES / "style.qss").read_text(encoding="utf-8")
    sheet = Template(_FONT_SIZE.sub(lambda size: str(enlarged(int(size[0]))), text))
    application.setPalette(_palette(colours))
    icons = (RESOURCES / "icons").as_posix()
    application.setStyleSheet(sheet.safe_substitute(colours, radius=SPACE.radius, icons=icons))


@cache
def _usual_points() -> float:
    """The system's text size, noted before it is first changed."""
    font = QApplication.font()
    return font.pointSizeF() if font.pointSizeF() > 0 else QFontInfo(font).pointSizeF()


def icon(name: str, colour: str = "muted") -> QIcon:
    """A Material Design icon by its name, in one of the theme's colours."""
    theme = themes.current()
    faint = blend(theme.surface, theme.muted, 0.45)
    found: QIcon = _icon_font().icon(f"mdi6.{name}", color=theme.colour(colour), color_disabled=faint)
    return found


@cache
def _icon_font() -> qtawesome.IconicFont:
    """Given no folder, QtAwesome on Windows installs all its fonts for the user, and leaves them there."""
    folder = Path(qtawesome.__file__).with_name("fonts")
    font, names = (next(folder.glob(f"materialdesignicons6-*.{suffix}")).name for suffix in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font, names, str(folder)))


def application_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "bpdesk.svg"))


def _palette(colours: dict[str, str]) -> QPalette:
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    names = dict.fromkeys(texts, "text") | {
        role.Window: "window",
        role.Base: "surface",
        role.AlternateBase: "stripe",
        role.Button: "raised",
        role.ToolTipBase: "surface",
        role.Highlight: "selection",
        role.PlaceholderText: "faint",
        role.Link: "accent",
        role.Accent: "accent",
        role.Mid: "border",
    }
    palette = QPalette(QColor(colours["raised"]), QColor(colours["window"]))
    for colour_role, name in names.items():
        palette.setColor(colour_role, QColor(colours[name]))
    for colour_role in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, colour_role, QColor(colours["faint"]))
    return palette

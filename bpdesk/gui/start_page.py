"""The first screen: open a table, a recent file or a sample."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.files import Files
from bpdesk.gui.preferences import recent_files
from bpdesk.gui.style import application_icon, icon
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import (
    ElidedLabel,
    boxed,
    button,
    card,
    clear,
    column,
    label,
    row,
    scrolled,
    set_look,
    tooltip,
)
from bpdesk.project.samples import Sample, list_samples

_WIDTH = 1240
_SIDE_WIDTH = 340
_TILE_COLUMNS = 2


class StartPage(QWidget):
    def __init__(self, document: Document, files: Files, go_back: Callable[[], None]) -> None:
        super().__init__()
        self._document, self._files = document, files
        self.recovered = Banner()
        self._recent = column(spacing=0)
        self.back = button(tr("Back to the open project"), go_back, "link", "arrow-left")
        self.tiles = {sample.name: _Tile(sample) for sample in list_samples()}
        grid = QGridLayout()
        grid.setSpacing(SPACE.m)
        for place, (name, tile) in enumerate(self.tiles.items()):
            tile.clicked.connect(partial(self._open_sample, name))
            grid.addWidget(tile, *divmod(place, _TILE_COLUMNS))
        side = boxed(column(label(tr("Your data"), "heading"), self._opening(), self._recent, None, spacing=SPACE.m))
        side.setFixedWidth(_SIDE_WIDTH)
        samples = column(label(tr("Or start from a sample"), "heading"), grid, None, spacing=SPACE.m)
        content = boxed(
            column(self._heading(), self.recovered, row(side, (samples, 1), spacing=SPACE.xl), spacing=SPACE.xl)
        )
        content.setMaximumWidth(_WIDTH)
        self.setLayout(
            column(scrolled(boxed(column(None, row(None, (content, 100), None), None, None, margin=SPACE.xl))))
        )
        QShortcut(QKeySequence.StandardKey.Paste, self, lambda: files.open_clipboard())
        self.refresh()

    def _heading(self) -> QWidget:
        logo = QLabel()
        logo.setPixmap(application_icon().pixmap(56, 56))
        slogan = label(
            tr("Train a back-propagation network on your measurements, and learn how far to trust it."), "muted"
        )
        return boxed(row(logo, column(label("bpdesk", "title"), slogan, spacing=0), None, self.back, spacing=SPACE.l))

    def _opening(self) -> QWidget:
        picture = QLabel()
        picture.setPixmap(icon("tray-arrow-down", "accent").pixmap(40, 40))
        texts = label(tr("Drop a table or a project here"), "strong"), label(tr("Excel, CSV, text or MATLAB"), "muted")
        for part in (picture, *texts):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(
            None,
            button(tr("Open…"), self._files.ask_to_open, "primary"),
            button(tr("Paste"), self._files.open_clipboard),
            None,
        )
        return card(picture, *texts, buttons, margin=SPACE.xl)

    def refresh(self) -> None:
        self.back.setVisible(self._document.is_open)
        clear(self._recent)
        if paths := recent_files():
            self._recent.addSpacing(SPACE.s)
            self._recent.addWidget(label(tr("Recent"), "heading"))
            self._recent.addSpacing(SPACE.s)
        for path in paths:
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, _SIDE_WIDTH * 2 // 3)
            link = button(name, partial(self._files.open_path, path), "link")
            link.setToolTip(tooltip(path))
            self._recent.addLayout(row(link, (ElidedLabel(path.parent.name, "muted"), 1)))
        self.recovered.hide()
        for copy in self._files.recovery.abandoned()[:1]:
            when = QLocale().toString(QDateTime.fromSecsSinceEpoch(int(copy.stat().st_mtime)), "yyyy-MM-dd HH:mm")
            actions = (tr("Recover"), partial(self._files.recover, copy)), (tr("Discard"), partial(self._discard, copy))
            text = tr("bpdesk did not close properly. Your unsaved work of {time} was kept.", time=when)
            self.recovered.say(text, "warning", actions)

    def _open_sample(self, name: str, _checked: bool = False) -> None:
        self._files.open_sample(name)

    def _discard(self, copy: Path) -> None:
        copy.unlink(missing_ok=True)
        self.refresh()


class _Tile(QPushButton):
    def __init__(self, sample: Sample) -> None:
        super().__init__()
        set_look(self, "tile")
        self.setAccessibleName(str(sample.title))
        self.setToolTip(tooltip(tr("Source: {source}", source=sample.source)))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        picture = QLabel()
        picture.setPixmap(icon(sample.recipe["icon"], "accent").pixmap(28, 28))
        texts = column(
            label(sample.title, "strong"), label(sample.description, "muted", wrap=True), None, spacing=SPACE.xs
        )
        self._layout = row(column(picture, None), (texts, 1), spacing=SPACE.m, margin=SPACE.m)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

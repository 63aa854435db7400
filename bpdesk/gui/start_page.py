"""The first screen: open a table, a recent file or a sample, or plan experiments."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from bpdesk.charts.theme import SPACE, enlarged
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.files import Files
from bpdesk.gui.preferences import recent_files
from bpdesk.gui.process import once_loaded
from bpdesk.gui.style import application_icon
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import (
    ElidedLabel,
    boxed,
    button,
    card,
    clear,
    column,
    icon_label,
    label,
    row,
    scrolled,
    set_look,
    tooltip,
)
from bpdesk.project.samples import Sample, list_samples

_WIDTH = 1320
_SIDE_WIDTH = 310
_TILE_COLUMNS = 3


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
            tile.clicked.connect(lambda _checked=False, name=name: files.open_sample(name))
            grid.addWidget(tile, *divmod(place, _TILE_COLUMNS))
        self.plan_button = button(tr("Plan experiments"), self.plan_experiments, icon_name="test-tube")
        planning = card(row(label(tr("No data yet?"), "strong"), None, self.plan_button))
        heading = label(tr("Your data"), "heading")
        side = boxed(column(heading, self._opening(), planning, self._recent, None, spacing=SPACE.m))
        side.setFixedWidth(enlarged(_SIDE_WIDTH))
        samples = column(label(tr("Or start from a sample"), "heading"), grid, None, spacing=SPACE.m)
        body = row(side, (samples, 1), spacing=SPACE.xl)
        content = boxed(column(self._heading(), self.recovered, body, spacing=SPACE.xl))
        content.setMaximumWidth(_WIDTH)
        centred = column(None, row(None, (content, 100), None), None, None, margin=SPACE.xl)
        self.setLayout(column(scrolled(boxed(centred))))
        QShortcut(QKeySequence.StandardKey.Paste, self, lambda: files.open_clipboard())
        self.refresh()

    @once_loaded
    def plan_experiments(self) -> None:
        from bpdesk.gui.planning.dialog import PlanDialog

        dialog = PlanDialog(self._document, self._files, self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _heading(self) -> QWidget:
        logo = QLabel(pixmap=application_icon().pixmap(56, 56))
        slogan = tr("Train a back-propagation network on your measurements, and learn how far to trust it.")
        texts = column(label("bpdesk", "title"), label(slogan, "muted"), spacing=0)
        return boxed(row(logo, texts, None, self.back, spacing=SPACE.l))

    def _opening(self) -> QWidget:
        picture = icon_label("tray-arrow-down", "accent", 40)
        texts = label(tr("Drop a table or a project here"), "strong"), label(tr("Excel, CSV, text or MATLAB"), "muted")
        for part in (picture, *texts):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        open_file = button(tr("Open…"), self._files.ask_to_open, "primary")
        buttons = row(None, open_file, button(tr("Paste"), self._files.open_clipboard), None)
        rasters = row(None, button(tr("Rasters and points…"), self._files.open_rasters, "link"), None)
        return card(picture, *texts, buttons, rasters, margin=SPACE.xl)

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
        picture = icon_label(sample.definition["icon"], "accent", 28)
        description = label(sample.description, "muted", wrap=True)
        texts = column(label(sample.title, "strong", wrap=True), description, None, spacing=SPACE.xs)
        self._layout = row(column(picture, None), (texts, 1), spacing=SPACE.m, margin=SPACE.m)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

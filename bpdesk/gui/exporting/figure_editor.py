"""The dialog that edits any chart's titles, axes and legend, and the link that keeps every chart up to date."""

import math
import re
import unicodedata
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QGridLayout, QLineEdit, QWidget

from bpdesk.charts.base import Axis, Figure
from bpdesk.charts.base.canvas import Canvas
from bpdesk.charts.base.drawing import Drawing
from bpdesk.charts.base.editing import SIDES, axis_key, edited, figure_key, panel_key, series_key, title_key
from bpdesk.charts.files import PrintSettings
from bpdesk.charts.theme import SPACE, enlarged
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import in_english, phrase, tr
from bpdesk.data.table import date_text
from bpdesk.gui.document import Document
from bpdesk.gui.exporting.figure_preview import FigurePreview
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, boxed, button, column, label, named, row, scrolled, set_look
from bpdesk.project.figure_edits import FigureEdits, Limits

_PLACES = {
    "above": phrase("Above the plot"),
    "below": phrase("Below the plot"),
    "right": phrase("Beside the plot"),
    "upper left": phrase("Inside, upper left"),
    "upper right": phrase("Inside, upper right"),
    "lower left": phrase("Inside, lower left"),
    "lower right": phrase("Inside, lower right"),
    "none": phrase("No legend"),
}
_FORM_WIDTH = 470
_LIMIT_WIDTH = 84
_LARGEST_LIMIT = 1e100
_DATE = re.compile(r"\d{4}(-\d\d(-\d\d( \d\d:\d\d(:\d\d)?)?)?)?")


class FigureFollower(QObject):
    """Gives every chart the open project's edits, and redraws a chart when its own change, as on Undo."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._figures = document.project.figures
        Canvas.figure_edits = lambda: document.project.figures if document.is_open else {}
        document.changed.connect(self._follow)

    def _follow(self) -> None:
        before, self._figures = self._figures, self._document.project.figures
        for widget in QApplication.allWidgets() if before is not self._figures else ():
            if isinstance(widget, Canvas) and before.get(key := figure_key(widget.drawing)) != self._figures.get(key):
                widget.show_drawing(_untouched(widget.drawing))


def _untouched(drawing: Drawing) -> Drawing:
    """Without the zoom and the clicks in its legend, which would override the edits."""
    drawing = replace(drawing, zoom={})
    return replace(drawing, hidden=frozenset()) if isinstance(drawing, Figure) else drawing


class FigureEditor(QDialog):
    """Has a field for each part of `drawing`, which is unedited. OK is one step to undo.

    `texts`, `limits`, `drawn` and `extras` hold the fields by their keys in `FigureEdits`.
    """

    def __init__(self, parent: QWidget, document: Document, drawing: Drawing) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Edit figure"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._drawing = document, _untouched(drawing)
        self._key = figure_key(drawing)
        self._before = document.project.figures.get(self._key, FigureEdits())
        self.texts: dict[str, QLineEdit] = {}
        self.limits: dict[str, tuple[QLineEdit, QLineEdit]] = {}
        self.drawn: dict[str, QCheckBox] = {}
        self.extras: dict[str, QCheckBox] = {}
        self._originals: dict[str, str] = {}
        self._axes: dict[str, Axis] = {}
        self.legend = Chooser(tr("Legend"), _PLACES.items())
        self.lettered = QCheckBox(tr("Label panels (a), (b) when exported"))
        self.preview = FigurePreview(document.jobs)
        self.problem = Banner()
        self._form = QGridLayout()
        self._form.setSpacing(SPACE.xs + 2)
        self._form.setColumnStretch(1, 1)
        self._add_text(label(tr("Title")), title_key(drawing), drawing.title)
        if isinstance(drawing, Figure):
            self._add_options(drawing)
            self._add_panels(drawing)
            self._add_legend(drawing)
        self.ok = button(tr("OK"), self.accept, "primary")
        self.ok.setDefault(True)
        self.reset = button(tr("Reset"), lambda: self._fill(FigureEdits()))
        form = scrolled(boxed(column(self._form, None, margin=(0, 0, SPACE.s, 0))))
        form.setMinimumWidth(enlarged(_FORM_WIDTH))
        note = label(tr("Saved with the project, and used in pictures and reports."), "muted")
        buttons = row(self.reset, note, None, button(tr("Cancel"), self.reject), self.ok)
        body = row((form, 1), self.preview, spacing=SPACE.l)
        self.setLayout(column((body, 1), self.problem, buttons, spacing=SPACE.m, margin=SPACE.l))
        self.legend.activated.connect(self._show_edits)
        self.lettered.clicked.connect(self._show_edits)
        self._fill(self._before)

    def _add_wide(self, widget: QWidget) -> None:
        self._form.addWidget(widget, self._form.rowCount(), 0, 1, 4)

    def _add_text(self, caption: QWidget, key: str, original: str, span: int = 3) -> int:
        """Returns its row in the form."""
        line = self._form.rowCount()
        self._originals[key] = original
        self.texts[key] = field = named(QLineEdit(), original or tr("Label"))
        field.textEdited.connect(self._show_edits)
        self._form.addWidget(caption, line, 0)
        self._form.addWidget(field, line, 1, 1, span)
        return line

    def _add_options(self, figure: Figure) -> None:
        for name in dict.fromkeys(name for panel in figure.panels for name in panel.extras):
            self.extras[in_english(name)] = box = QCheckBox(name)
            box.clicked.connect(self._show_edits)
            self._add_wide(box)
        if len(figure.panels) > 1:
            self._add_wide(self.lettered)

    def _add_panels(self, figure: Figure) -> None:
        captions = {"x": tr("Horizontal axis"), "y": tr("Vertical axis")}
        for number, panel in enumerate(figure.panels, 1):
            axes = {side: key for side in SIDES if (key := axis_key(figure, panel, side)) not in self.texts}
            if (panel.title or len(figure.panels) > 1) and panel_key(panel) not in self.texts:
                self._add_text(label(tr("Panel {number}", number=number), "strong"), panel_key(panel), panel.title)
            for side, key in axes.items():
                axis = getattr(panel, side)
                line = self._add_text(label(captions[side]), key, axis.label, 3 if axis.categories else 1)
                if not axis.categories:
                    self._add_limits(line, key, axis)

    def _add_limits(self, line: int, key: str, axis: Axis) -> None:
        low, high = (
            named(QLineEdit(placeholderText=end), tr("{label}: {name}", label=end, name=axis.label))
            for end in (tr("minimum"), tr("maximum"))
        )
        self._axes[key], self.limits[key] = axis, (low, high)
        for place, field in enumerate((low, high), 2):
            field.setFixedWidth(enlarged(_LIMIT_WIDTH))
            field.textEdited.connect(self._show_edits)
            self._form.addWidget(field, line, place)

    def _add_legend(self, figure: Figure) -> None:
        extras = [mark.name for panel in figure.panels for marks in panel.extras.values() for mark in marks]
        names = dict.fromkeys(filter(None, [*figure.series, *extras]))
        if not names:
            return
        line = self._form.rowCount()
        self._form.addWidget(label(tr("Legend"), "strong"), line, 0)
        self._form.addWidget(self.legend, line, 1, 1, 3)
        for name in names:
            self.drawn[series_key(name)] = box = named(QCheckBox(tr("Show")), name)
            box.clicked.connect(self._show_edits)
            self._add_text(box, series_key(name), name)

    def _fill(self, edits: FigureEdits) -> None:
        for key, field in self.texts.items():
            field.setText(edits.texts.get(key, self._originals[key]))
            field.setCursorPosition(0)
        for key, fields in self.limits.items():
            for field, end in zip(fields, edits.ranges.get(key, (None, None)), strict=True):
                field.setText(_limit_text(self._axes[key], end))
        for key, box in self.drawn.items():
            box.setChecked(key not in edits.hidden)
        for key, box in self.extras.items():
            box.setChecked(key in edits.extras)
        self.legend.set_value(edits.legend)
        self.lettered.setChecked(edits.lettered)
        self._show_edits()

    def edits(self) -> FigureEdits:
        """What the fields say. Edits of parts that are not on show, such as another target's axis, are kept."""
        before = self._before
        texts = {key: text for key, text in before.texts.items() if key not in self.texts}
        texts |= {key: field.text() for key, field in self.texts.items() if field.text() != self._originals[key]}
        ranges = before.ranges | {key: self._read_limits(key) for key in self.limits}
        return FigureEdits(
            texts,
            {key: ends for key, ends in ranges.items() if ends != (None, None)},
            before.hidden.difference(self.drawn) | {key for key, box in self.drawn.items() if not box.isChecked()},
            before.extras.difference(self.extras) | {key for key, box in self.extras.items() if box.isChecked()},
            self.legend.value,
            self.lettered.isChecked(),
        )

    def _read_limits(self, key: str) -> Limits:
        look = "invalid"
        try:
            low, high = (_limit(self._axes[key], field.text().strip()) for field in self.limits[key])
            if low is not None and high is not None and low >= high:
                raise BpdeskError("bad_range", "The lowest value must be below the highest.")
            look = ""
            return low, high
        finally:
            for field in self.limits[key]:
                set_look(field, look)

    def _show_edits(self) -> None:
        try:
            drawing = edited(self._drawing, {self._key: self.edits()})
        except BpdeskError as error:
            self.problem.say(error.message)
            self.ok.setEnabled(False)
            return
        self.problem.say(None)
        self.ok.setEnabled(True)
        self.preview.show_sheet(drawing, PrintSettings(height_mm=PrintSettings.width_mm * drawing.aspect()))

    def accept(self) -> None:
        figures = self._document.project.figures | {self._key: self.edits()}
        self._document.edit(tr("Edit figure"), figures={k: v for k, v in figures.items() if v != FigureEdits()})
        super().accept()


def _limit(axis: Axis, text: str) -> float | None:
    """An end of a range, typed as the axis writes its ticks. Empty leaves it automatic."""
    if not text:
        return None
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    try:
        value = _seconds(text) if axis.dates else float(text.removesuffix("%")) / (100 if axis.percent else 1)
    except ValueError:
        value = math.nan
    if not abs(value) < _LARGEST_LIMIT:
        if axis.dates:
            raise BpdeskError("bad_range", "“{text}” is not a date such as 2024-03-31.", text=text)
        raise BpdeskError("bad_range", "“{text}” is not a number.", text=text)
    if axis.log and value <= 0:
        raise BpdeskError("bad_range", "This axis is logarithmic, so its ends must be above 0.")
    return value


def _seconds(date: str) -> float:
    """Since 1970. A year or a month stands for its start."""
    date = re.sub(r"\b\d\b", r"0\g<0>", date.replace("/", "-"))
    if not _DATE.fullmatch(date):
        raise ValueError(date)
    return float(np.datetime64(date, "s").astype("int64"))


def _limit_text(axis: Axis, end: float | None) -> str:
    if end is None:
        return ""
    if axis.dates:
        return date_text(end)
    return f"{100 * end:.12g}%" if axis.percent else f"{end:.15g}"

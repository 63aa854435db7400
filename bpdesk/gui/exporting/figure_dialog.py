"""Taking a chart away: the entries of its menu, and the dialog that sizes it for print."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QCheckBox, QDialog, QDoubleSpinBox, QFormLayout, QMenu, QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.base.canvas import Canvas
from bpdesk.charts.base.drawing import Drawing
from bpdesk.charts.files import MOST_DPI, PrintSettings, render_image, write_drawing
from bpdesk.charts.theme import SPACE
from bpdesk.charts.topology import Topology, TopologyView
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase, tr
from bpdesk.data.writing import as_tsv
from bpdesk.gui.document import Document
from bpdesk.gui.exporting.figure_editor import FigureEditor
from bpdesk.gui.exporting.figure_preview import FigurePreview
from bpdesk.gui.jobs import JobRunner
from bpdesk.gui.preferences import recall, remember
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, button, column, label, named, row
from bpdesk.gui.widgets.file_dialogs import ask_to_save
from bpdesk.gui.widgets.table_view import export_table

# Width in millimetres and text size in points.
_PRESETS = {
    (85, 7): phrase("Journal, one column"),
    (180, 8): phrase("Journal, two columns"),
    (160, 9): phrase("Document page"),
    (280, 14): phrase("Slide"),
}
_REMEMBERED = ("width_mm", "dpi", "text_points", "font_family", "titled", "grey")


def offer_export(document: Document) -> None:
    """Give the menu of every chart its entries to edit, copy and save."""
    Canvas.extend_menu = partial(_extend_menu, document)


def _extend_menu(document: Document, canvas: Canvas, menu: QMenu) -> None:
    jobs, drawing = document.jobs, canvas.shown
    menu.addAction(tr("Enlarge"), partial(_enlarge, canvas)).setEnabled(bool(canvas.painted.planes))
    menu.addSeparator()
    pictures = [
        menu.addAction(tr("Edit figure…"), lambda: FigureEditor(canvas.window(), document, canvas.drawing).open()),
        menu.addAction(tr("Copy picture"), lambda: _copy_picture(jobs, drawing, _usual_sheet(drawing))),
        menu.addAction(tr("Save picture…"), lambda: FigureDialog(canvas.window(), jobs, drawing).open()),
    ]
    menu.addSeparator()
    save_numbers = partial(export_table, canvas.window(), jobs, tr("Save data"), drawing.title, drawing.table)
    numbers = [
        menu.addAction(tr("Copy data"), lambda: _copy_numbers(jobs, drawing)),
        menu.addAction(tr("Save data…"), save_numbers),
    ]
    for action in pictures + numbers:
        action.setEnabled(bool(canvas.painted.planes) and (action in pictures or drawing.has_numbers))


def _enlarge(canvas: Canvas) -> None:
    """A copy in a window of its own. It keeps what it shows, so it can be set beside a later run."""
    window = QDialog(canvas.window())
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
    window.setWindowTitle(canvas.shown.title)
    copy: Canvas = TopologyView() if isinstance(canvas.drawing, Topology) else Chart()
    copy.show_drawing(canvas.drawing)
    window.setLayout(column(copy, margin=SPACE.s))
    window.resize(canvas.screen().availableSize() * 0.85)
    window.show()


def _usual_sheet(drawing: Drawing) -> PrintSettings:
    """The size and font with which the last figure was saved, so that those of one paper match."""
    default = PrintSettings(width_mm=160.0, text_points=9.0)
    sheet = replace(default, **{name: recall(f"figure/{name}", getattr(default, name)) for name in _REMEMBERED})
    return replace(sheet, height_mm=round(sheet.width_mm * drawing.aspect()))


def _copy_picture(jobs: JobRunner, drawing: Drawing, sheet: PrintSettings) -> None:
    done = QGuiApplication.clipboard().setImage
    jobs.start(jobs, "copy", lambda _: render_image(drawing, sheet), done, label=tr("Copying"))


def _copy_numbers(jobs: JobRunner, drawing: Drawing) -> None:
    done = QGuiApplication.clipboard().setText
    jobs.start(jobs, "copy", lambda _: as_tsv(drawing.table()), done, label=tr("Copying"))


class FigureDialog(QDialog):
    """Chooses a picture's size, font and format. The preview is the file itself, drawn smaller."""

    def __init__(self, parent: QWidget, jobs: JobRunner, drawing: Drawing) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Save picture"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._jobs, self._drawing = jobs, drawing
        sheet = _usual_sheet(drawing)
        self.preset = Chooser(tr("Preset"), [*_PRESETS.items(), ((), tr("Custom size"))], letters=18)
        self.preset.activated.connect(self._take_preset)
        formats = {
            ".png": tr("PNG image"),
            ".tif": tr("TIFF image"),
            ".svg": tr("SVG drawing"),
            ".pdf": tr("PDF drawing"),
        }
        self.format = Chooser(tr("Format"), formats.items())
        self.format.set_value(recall("figure/format", ".png"))
        self.width_mm = self._number(30, 1000, sheet.width_mm, tr("mm"))
        self.height_mm = self._number(25, 1000, sheet.height_mm, tr("mm"))
        self.dpi = self._number(72, MOST_DPI, sheet.dpi, tr("dpi"), step=100)
        self.text_points = self._number(5, 36, sheet.text_points, tr("pt"), step=0.5)
        families = [(family, family) for family in QFontDatabase.families()]
        self.family = Chooser(tr("Font"), [("", tr("As in the window")), *families])
        self.family.set_value(sheet.font_family)
        self.titled = QCheckBox(tr("Include the title"))
        self.titled.setChecked(sheet.titled)
        self.grey = QCheckBox(tr("Greyscale"))
        self.grey.setChecked(sheet.grey)
        for signal in (self.format.activated, self.family.activated, self.titled.toggled, self.grey.toggled):
            signal.connect(self._show_sheet)
        self.preview = FigurePreview(jobs)
        self.extent = label(look="muted")
        self.problem = Banner()
        self.copy_button = button(tr("Copy"), self.copy)
        self.save_button = button(tr("Save…"), self.save, "primary")
        self.save_button.setDefault(True)
        self._lay_out()
        self._show_sheet()

    def _number(self, least: float, most: float, value: float, unit: str, step: float = 5) -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=int(step < 1), minimum=least, maximum=most, singleStep=step, suffix=f" {unit}")
        box.setValue(value)
        box.valueChanged.connect(self._show_sheet)
        return box

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.setSpacing(SPACE.s)
        for text, field in (
            (tr("Preset"), self.preset),
            (tr("Width"), self.width_mm),
            (tr("Height"), self.height_mm),
            (tr("Text size"), self.text_points),
            (tr("Font"), self.family),
            (tr("Format"), self.format),
            (tr("Resolution"), self.dpi),
        ):
            form.addRow(text, named(field, text))
        form.addRow("", self.titled)
        form.addRow("", self.grey)
        buttons = row(self.extent, None, self.copy_button, button(tr("Cancel"), self.reject), self.save_button)
        body = row(form, self.preview, spacing=SPACE.l)
        self.setLayout(column(body, self.problem, buttons, spacing=SPACE.m, margin=SPACE.l))

    def sheet(self) -> PrintSettings:
        return PrintSettings(
            self.width_mm.value(),
            self.height_mm.value(),
            round(self.dpi.value()),
            self.text_points.value(),
            self.family.value,
            self.titled.isChecked(),
            self.grey.isChecked() and self._is_image,
        )

    @property
    def _is_image(self) -> bool:
        return self.format.value in (".png", ".tif")

    def _take_preset(self) -> None:
        if self.preset.value:
            width, points = self.preset.value
            self.width_mm.setValue(width)
            self.height_mm.setValue(width * self._drawing.aspect())
            self.text_points.setValue(points)

    def _show_sheet(self) -> None:
        sheet, is_image = self.sheet(), self._is_image
        size = sheet.width_mm, sheet.text_points
        self.preset.set_value(size if size in _PRESETS else ())
        self.dpi.setEnabled(is_image)
        self.grey.setEnabled(is_image)
        width, height = sheet.pixels()
        pixels = tr("{width} × {height} pixels", width=width, height=height)
        self.extent.setText(pixels if is_image else tr("Sharp at any size"))
        refusal = None
        try:
            sheet.check()
        except BpdeskError as error:
            refusal = error.message
        self.problem.say(refusal if is_image else None)
        self.copy_button.setEnabled(refusal is None)
        self.save_button.setEnabled(refusal is None or not is_image)
        self.preview.show_sheet(self._drawing, sheet)

    def copy(self) -> None:
        _copy_picture(self._jobs, self._drawing, self.sheet())
        self.accept()

    def save(self) -> None:
        drawing, sheet = self._drawing, self.sheet()
        if path := ask_to_save(self, tr("Save picture"), drawing.title, {self.format.value: self.format.currentText()}):
            self._jobs.write(path, lambda _: write_drawing(drawing, sheet, path))
            self.accept()

    def accept(self) -> None:
        for name in _REMEMBERED:
            remember(f"figure/{name}", getattr(self.sheet(), name))
        remember("figure/format", self.format.value)
        super().accept()

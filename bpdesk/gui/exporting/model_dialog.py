"""Choosing a format for the model, seeing what it will hold, and saving it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QDialog, QPlainTextEdit, QRadioButton, QSpinBox, QWidget

from bpdesk.charts.theme import SPACE, enlarged
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, tr
from bpdesk.export.context import ExportContext, export_context, simplified_context
from bpdesk.export.formats import FORMATS, Format, export_model
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.gui.widgets import file_dialogs
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, card, column, label, named, row
from bpdesk.gui.widgets.progress import JobProgress
from bpdesk.model.single.simplify import MOST_NEURONS

_PREVIEW_LINES = 400
_MANY_WEIGHTS = 1000  # As equations, about six pages.
_SIDE_WIDTH = 330


class ModelDialog(QDialog):
    """Exports the project's current run, which must exist."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export the model"))
        self._jobs = document.jobs
        self._project = document.project
        self._contexts: dict[int | None, ExportContext] = {}
        self._text = ""
        self.choices = {suffix: QRadioButton(f"{kind.title} ({suffix})") for suffix, kind in FORMATS.items()}
        self.simplify = QCheckBox(tr("Simplify to one small network"))
        self.neurons = named(QSpinBox(maximum=MOST_NEURONS), tr("Hidden neurons"))
        self.preview = named(QPlainTextEdit(readOnly=True), tr("Preview"))
        self.cost, self.problem = Banner(), Banner()
        self._summary = label(look="muted", wrap=True)
        self._progress = JobProgress(self._jobs, self)
        self.copy_button = button(tr("Copy"), self._copy, icon_name="content-copy")
        self.save_button = button(tr("Save…"), self._save, "primary")
        self._lay_out()
        self._refresh()

    def _lay_out(self) -> None:
        group = QButtonGroup(self)
        formats = column()
        for suffix, choice in self.choices.items():
            group.addButton(choice)
            formats.addLayout(column(choice, _hint(FORMATS[suffix].purpose), spacing=0))
        group.buttons()[0].setChecked(True)
        group.buttonToggled.connect(lambda _, checked: self._refresh() if checked else None)
        self.simplify.toggled.connect(self._refresh)
        self.neurons.setSpecialValueText(tr("Automatic"))
        self.neurons.setKeyboardTracking(False)
        self.neurons.valueChanged.connect(self._refresh)
        size = row(label(tr("Hidden neurons")), None, self.neurons, margin=(SPACE.xl, 0, 0, 0))
        hint = _hint(tr("Gives a formula that fits on a page. You will see how much accuracy is lost."))
        cards = card(formats, title=tr("Format")), card(column(self.simplify, hint, spacing=0), size)
        for side in cards:
            side.setFixedWidth(enlarged(_SIDE_WIDTH))
        self.preview.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        stale = Banner()
        shown = column(stale, self.cost, self.problem, (self.preview, 1), self._progress)
        buttons = row((self._summary, 1), self.copy_button, button(tr("Cancel"), self.reject), self.save_button)
        body = row(column(*cards, None), (shown, 1), spacing=SPACE.m)
        self.setLayout(column((body, 1), buttons, spacing=SPACE.m, margin=SPACE.l))
        if self._project.is_stale:
            stale.say(tr("The data or settings have changed. This is the model as it was last trained."), "warning")
        self.save_button.setDefault(True)
        self.resize(1180, 620)

    @property
    def _format(self) -> Format:
        return next(FORMATS[suffix] for suffix, choice in self.choices.items() if choice.isChecked())

    @property
    def _size(self) -> int | None:
        """None for the full model, and 0 for the usual number of neurons."""
        return self.neurons.value() if self.simplify.isChecked() else None

    def _start(self, work: Callable[[Progress], Any], done: Callable[[Any], None], doing: str) -> None:
        self.problem.hide()
        self._summary.setText(doing)
        self._set_busy(True)
        self._jobs.start(self, "export", work, done, self._failed, label=doing)

    def _set_busy(self, busy: bool) -> None:
        self._progress.setVisible(busy)
        self.save_button.setEnabled(not busy)
        self.copy_button.setEnabled(not busy and self._format.is_text)
        if not busy:
            self._summary.setText(_summary(self._contexts.get(self._size)))

    def _refresh(self) -> None:
        size, kind = self._size, self._format
        known = self._contexts.get(size)
        run, name = self._project.trained_run, self._project.name
        self.neurons.setEnabled(size is not None)
        self._text = ""
        if not known:
            self.cost.hide()
            self.preview.clear()

        def work(progress: Progress) -> tuple[ExportContext, str]:
            context = known or (
                export_context(run, name) if size is None else simplified_context(run, name, size or None, progress)
            )
            return context, kind.preview(context)

        doing = tr("Preparing the preview…") if known or size is None else tr("Simplifying…")
        self._start(work, partial(self._show, size), doing)

    def _show(self, size: int | None, result: tuple[ExportContext, str]) -> None:
        self._contexts[size], self._text = result
        lines = self._text.split("\n", _PREVIEW_LINES)
        if len(lines) > _PREVIEW_LINES:
            lines[-1] = tr("… The file goes on.")
        self.preview.setPlainText("\n".join(lines))
        self.cost.say_all(self._contexts[size].cost, "info")
        if size is None and self._format.suffix == ".txt" and self._contexts[size].weight_count > _MANY_WEIGHTS:
            self.cost.say(tr("These equations run to many pages."), "info", [(tr("Simplify"), self.simplify.click)])
        self._set_busy(False)
        try:
            self._format.check()
        except BpdeskError as error:
            self.problem.say(error.message, "warning")
            self.save_button.setEnabled(False)

    def _failed(self, message: Message) -> None:
        self._set_busy(False)
        self.problem.say(message)
        if not self._text:
            self.save_button.setEnabled(False)
            self.copy_button.setEnabled(False)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text)
        self._summary.setText(tr("Copied."))

    def _save(self) -> None:
        kind, context = self._format, self._contexts[self._size]
        kinds = {kind.suffix: str(kind.title)}
        if path := file_dialogs.ask_to_save(self, self.windowTitle(), kind.file_name(context), kinds):
            work = partial(export_model, context, path)
            self._start(work, lambda _: self._saved(path), tr("Writing {name}", name=path.name))

    def _saved(self, path: Path) -> None:
        self._jobs.wrote.emit(path)
        self.accept()

    def done(self, result: int) -> None:
        self._jobs.cancel(self)
        super().done(result)


def _hint(text: object) -> QWidget:
    hint = label(text, "muted", wrap=True)
    hint.setContentsMargins(SPACE.xl - 2, 0, 0, 0)
    return hint


def _summary(context: ExportContext | None) -> str:
    if context is None:
        return ""
    return tr(
        "{networks} [network|networks] · {weights} weights", networks=context.networks, weights=context.weight_count
    )

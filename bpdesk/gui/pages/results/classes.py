"""The results of predicting a class."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from bpdesk.analysis.sought_class import sought_class
from bpdesk.charts.base import Chart
from bpdesk.charts.classes import confusion_figure, roc_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.results.view import ResultsView
from bpdesk.gui.widgets.basics import Chooser, boxed, button, column, label, row, tooltip
from bpdesk.gui.widgets.readouts import Readout
from bpdesk.model.run import Run
from bpdesk.model.validation.metrics import Roc
from bpdesk.model.validation.row_sets import RowSet, class_scores, class_scores_of, roc_curves
from bpdesk.results.tables import class_scores_table

_STEPS = 100


class ClassResults(ResultsView):
    """`threshold` is None while the model's own rule decides. It changes what is shown here, not the model."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.threshold: float | None = None
        self._curves: tuple[RowSet, list[Roc | None]] | None = None
        self.per_class = self._add_table(tr("Classes"))
        self.tables.tabBar().moveTab(self.tables.indexOf(self.per_class), 1)
        self.confusion, self.roc = Chart(), Chart(draggable=True)
        self.roc.dragged.connect(self._drag_threshold)
        self.positive = Chooser(tr("Positive class"))
        self.positive.activated.connect(self._show_threshold)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Threshold"))
        self.slider.setRange(0, _STEPS)
        self.slider.setFixedSize(150, SPACE.xl)
        self.slider.setToolTip(
            tooltip(tr("See what calling this class at a lower or higher output would do. The model is not changed."))
        )
        self.slider.valueChanged.connect(self._slide_threshold)
        self.reset = button(tr("Reset"), lambda: self.set_threshold(None), "link")
        choices = row(
            self.row_set,
            None,
            label(tr("Positive class"), "muted"),
            self.positive,
            label(tr("Threshold"), "muted"),
            self.slider,
            self.reset,
        )
        choices.setContentsMargins(0, SPACE.xs, 0, 0)
        self._lay_out(boxed(column(choices, (row((self.confusion, 1), (self.roc, 1)), 1))))

    def set_threshold(self, threshold: float | None) -> None:
        self.threshold = threshold
        self._show_threshold()

    def _slide_threshold(self, step: int) -> None:
        self.set_threshold(step / _STEPS)

    def _drag_threshold(self, _panel: int, x: float, y: float) -> None:
        if self._curves and (curve := self._curves[1][self.positive.value]):
            self.set_threshold(curve.threshold_near(x, y))

    def _offer_choices(self, run: Run) -> None:
        self.threshold = self._curves = None
        self.positive.set_choices(enumerate(run.model.output_names))
        self.positive.set_value(sought_class(run.model.output_names, self.sets[0].baseline))
        crossed = run.cross_validated is not None
        self._offer_sets(
            [(each.key, each.label) for each in self.sets], "cross_validation" if crossed else self.sets[-1].key
        )

    def _draw(self) -> None:
        rows = next(each for each in self.sets if each.key == self.row_set.value)
        self.document.jobs.start(self, "curves", lambda _: (rows, roc_curves(rows)), self._take_curves)

    def _take_curves(self, curves: tuple[RowSet, list[Roc | None]]) -> None:
        self._curves = curves
        self._show_threshold()

    def _show_threshold(self) -> None:
        if self.run is None or self._curves is None:
            return
        (rows, curves), model, positive = self._curves, self.run.model, self.positive.value
        scores, commonest = class_scores(self.run, rows)
        if self.threshold is not None:
            scores = class_scores_of(model, rows, (positive, self.threshold))
        shown = 0.5 if self.threshold is None else self.threshold
        self.slider.blockSignals(True)
        self.slider.setValue(round(_STEPS * shown))
        self.slider.blockSignals(False)
        self.reset.setEnabled(self.threshold is not None)
        self.confusion.show_figure(confusion_figure(model, scores, rows.label))
        self.roc.show_figure(roc_figure(model.output_names, curves, positive, shown))
        self.per_class.set_table(class_scores_table(model.output_names, scores))
        at = "" if self.threshold is None else tr("at threshold {threshold}", threshold=round(shown, 3))
        readouts = [
            Readout(str(rows.label), f"{len(rows.rows):,}", tr("rows")),
            Readout(tr("Accuracy"), f"{scores.accuracy:.1%}", at),
            Readout(tr("Always the commonest class"), f"{commonest:.1%}"),
        ]
        if (curve := curves[positive]) is not None:
            readouts.append(Readout(tr("AUC · {name}", name=model.output_names[positive]), f"{curve.area:.3f}"))
        if model.coding == "binary":
            readouts.append(Readout(tr("Invalid outputs"), str(scores.invalid)))
        self.readouts.show_readouts(readouts)

"""The results of predicting a class."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from bpdesk.charts.base import Chart
from bpdesk.charts.classes import confusion_figure, roc_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.classes import sought_class
from bpdesk.gui.document import Document
from bpdesk.gui.pages.results.view import TabularResults
from bpdesk.gui.widgets.basics import Chooser, button, label, named, row, tooltip
from bpdesk.gui.widgets.readouts import Readout
from bpdesk.model.run import Run
from bpdesk.model.validation.metrics import Roc
from bpdesk.model.validation.row_sets import RowSet, class_scores, class_scores_of, roc_curves
from bpdesk.results.tables import class_scores_table

_SLIDER_STEPS = 100
_DEFAULT_THRESHOLD = 0.5


class ClassResults(TabularResults):
    """`threshold` is None while the model's own rule decides. It changes what is shown here, not the model."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.threshold: float | None = None
        self._curves: tuple[RowSet, list[Roc | None]] | None = None
        self.per_class = self._add_table(tr("Classes"), place=1)
        self.confusion, self.roc = Chart(), Chart(draggable=True)
        self.roc.dragged.connect(self._drag_threshold)
        self.positive = Chooser(tr("Positive class"))
        self.positive.activated.connect(self._show_threshold)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Threshold"))
        self.slider.setRange(0, _SLIDER_STEPS)
        self.slider.setFixedSize(150, SPACE.xl)
        self.slider.setToolTip(
            tooltip(tr("See what calling this class at a lower or higher output would do. The model is not changed."))
        )
        self.slider.valueChanged.connect(self._slide_threshold)
        self.reset = button(tr("Reset"), lambda: self.set_threshold(None), "link")
        positive = label(tr("Positive class"), "muted"), self.positive
        threshold = label(tr("Threshold"), "muted"), self.slider, self.reset
        choices = row(self.row_set, None, *positive, *threshold, margin=(0, SPACE.xs, 0, 0))
        self._lay_out(choices, row((self.confusion, 1), (self.roc, 1)), spacing=SPACE.s)

    def set_threshold(self, threshold: float | None) -> None:
        self.threshold = threshold
        self._show_threshold()

    def _slide_threshold(self, step: int) -> None:
        self.set_threshold(step / _SLIDER_STEPS)

    def _drag_threshold(self, _panel: int, x: float, y: float) -> None:
        if self._curves and (curve := self._curves[1][self.positive.value]):
            self.set_threshold(curve.threshold_near(x, y))

    def _begin(self, run: Run, sets: list[RowSet]) -> None:
        self.sets = sets
        self.threshold = self._curves = None
        self.positive.set_choices(enumerate(run.model.output_names))
        self.positive.set_value(sought_class(run.model.output_names, sets[0].baseline))
        first = sets[-1].key if run.cross_validated is None else "cross_validation"
        self._offer_sets([(each.key, each.label) for each in sets], first)

    def _draw(self) -> None:
        rows = next(each for each in self.sets if each.key == self.row_set.value)
        self.document.jobs.start(self, "curves", lambda _: (rows, roc_curves(rows)), self._take_curves)

    def _take_curves(self, curves: tuple[RowSet, list[Roc | None]]) -> None:
        self._curves = curves
        self._show_threshold()

    def _show_threshold(self) -> None:
        if self.run is None or self._curves is None:
            return
        rows, curves = self._curves
        model = self.run.model
        positive = self.positive.value
        scores, commonest = class_scores(self.run, rows)
        if self.threshold is not None:
            scores = class_scores_of(model, rows, (positive, self.threshold))
        shown = _DEFAULT_THRESHOLD if self.threshold is None else self.threshold
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(_SLIDER_STEPS * shown))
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

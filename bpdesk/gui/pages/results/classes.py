"""The results of predicting a class, and the rule that picks it."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSlider

from bpdesk.charts.base import Chart
from bpdesk.charts.classes import calibration_figure, confusion_figure, cost_figure, precision_figure, roc_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import format_number, tr
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.gui.document import Document
from bpdesk.gui.pages.results.decision_dialog import DecisionDialog, set_rule
from bpdesk.gui.pages.results.view import TabularResults
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, column, label, named, row, tab_bar, tooltip
from bpdesk.gui.widgets.readouts import Readout
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Run
from bpdesk.model.validation.class_curves import ClassCurves
from bpdesk.model.validation.metrics import ClassScores, Roc
from bpdesk.model.validation.row_sets import RowSet, class_scores_of, roc_curves
from bpdesk.results.tables import class_scores_table, curves_of

_SLIDER_STEPS = 100
_DEFAULT_THRESHOLD = 0.5
_LEAST_THRESHOLD = 1e-6
_ROC, _PRECISION, _CALIBRATION, _COST = range(4)


@dataclass(frozen=True, eq=False)
class _Shown:
    """One set of a run's rows, with every class's ROC curve and all the curves of the class `positive`."""

    run: Run
    rows: RowSet
    positive: int
    rocs: list[Roc | None]
    curves: ClassCurves | None


class _ThresholdChart(Chart):
    """Tells when a drag ends, so that the whole drag is one step to undo."""

    released = Signal()
    is_held = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.is_held = True
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.is_held = False
        super().mouseReleaseEvent(event)
        self.released.emit()


class ClassResults(TabularResults):
    """While a threshold is dragged, only this page follows it. On release it becomes the model's rule."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._shown: _Shown | None = None
        self._dragged: float | None = None
        self._event: tuple[tuple[str, ...], int] | None = None
        self.per_class = self._add_table(tr("Classes"), place=1)
        self.confusion, self.roc = Chart(), _ThresholdChart(draggable=True)
        self.roc.dragged.connect(self._drag_threshold)
        self.roc.released.connect(self._keep_threshold)
        self.curve = tab_bar(tr("ROC"), tr("Precision-recall"), tr("Calibration"), tr("Cost"), name=tr("Curve"))
        self.curve.currentChanged.connect(self._show_decisions)
        self.positive = Chooser(tr("Positive class"), letters=10)
        self.positive.activated.connect(self._draw)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Decision threshold"))
        self.slider.setRange(1, _SLIDER_STEPS - 1)
        self.slider.setFixedSize(120, SPACE.xl)
        self.slider.setToolTip(
            tooltip(
                tr("This class is predicted once its probability reaches this value, in every prediction and export.")
            )
        )
        self.slider.valueChanged.connect(self._slide_threshold)
        self.slider.sliderReleased.connect(self._keep_threshold)
        self.rule = ElidedLabel(look="muted")
        self.edit_rule = button(tr("Decision rule…"), self._ask_for_rule, "link")
        self.reset = button(tr("Reset"), self._reset, "link")
        self.reset.setToolTip(
            tooltip(tr("Remove the threshold, and decide by the costs if any, or else by the most probable class."))
        )
        positive = label(tr("Positive class"), "muted"), self.positive
        threshold = label(tr("Decision threshold"), "muted"), self.slider, self.reset, self.edit_rule
        choices = row(self.row_set, None, *positive, *threshold, margin=(0, SPACE.xs, 0, 0))
        left = column(self.rule, (self.confusion, 1), spacing=SPACE.xs)
        right = column(self.curve, (self.roc, 1), spacing=SPACE.xs)
        self.rule.setFixedHeight(self.curve.sizeHint().height())
        self._lay_out(choices, row((left, 1), (right, 1)))

    def set_threshold(self, threshold: float) -> None:
        self._dragged = min(max(threshold, _LEAST_THRESHOLD), 1 - _LEAST_THRESHOLD)
        self._show_decisions()
        if not (self.slider.isSliderDown() or self.roc.is_held):
            self._keep_threshold()

    def _slide_threshold(self, step: int) -> None:
        self.set_threshold(step / _SLIDER_STEPS)

    def _drag_threshold(self, _panel: int, x: float, y: float) -> None:
        if not (self._shown and (curves := self._shown.curves)):
            return
        if self.curve.currentIndex() == _ROC:
            self.set_threshold(curves.roc.threshold_near(x, y))
        elif self.curve.currentIndex() == _PRECISION:
            self.set_threshold(curves.roc.threshold_for(x))
        elif self.curve.currentIndex() == _COST:
            self.set_threshold(float(f"{x:.3g}"))

    def _keep_threshold(self) -> None:
        shown, run = self._shown, self.document.project.run
        # The page may still show the run before this one.
        if shown and run and self._dragged is not None and run.model.parts is shown.run.model.parts:
            event = run.model.output_names[shown.positive]
            set_rule(self.document, replace(run.model.decision.rule, event=event, catch=None, threshold=self._dragged))
        self._dragged = None

    def _reset(self) -> None:
        """The true shares are facts and no part of the choice, so they stay."""
        rule = self.document.project.model.decision.rule
        set_rule(self.document, DecisionRule({} if rule.event is None else rule.costs, true_shares=rule.true_shares))

    def _ask_for_rule(self) -> None:
        DecisionDialog(self.document, self).open()

    def _begin(self, run: Run, sets: list[RowSet]) -> None:
        self.sets = sets
        self.positive.set_choices(enumerate(run.model.output_names))
        if self._event != (event := (run.model.output_names, run.model.event_class)):
            self._event = event
            self.positive.set_value(run.model.event_class)
        first = sets[-1].key if run.cross_validated is None else "cross_validation"
        self._offer_sets([(each.key, each.label) for each in sets], first)

    def _draw(self) -> None:
        run, positive = self.run, self.positive.value
        rows = next(each for each in self.sets if each.key == self.row_set.value)

        def work(_progress: object) -> _Shown:
            assert run is not None
            return _Shown(run, rows, positive, roc_curves(rows), curves_of(run, rows, positive))

        self.document.jobs.start(self, "curves", work, self._take_curves)

    def _take_curves(self, shown: _Shown) -> None:
        self._shown = shown
        self._show_decisions()

    def _show_decisions(self) -> None:
        if (shown := self._shown) is None:
            return
        model, rows = shown.run.model, shown.rows
        if self._dragged is not None:
            rule = replace(model.decision.rule, catch=None, threshold=self._dragged)
            decision = replace(model.decision, rule=rule, event=shown.positive, threshold=self._dragged)
            model, rows = replace(model, decision=decision), replace(rows, called=None)
        threshold = model.threshold_of(shown.positive)
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(_SLIDER_STEPS * (_DEFAULT_THRESHOLD if threshold is None else threshold)))
        decision = model.decision
        self.reset.setEnabled(bool(decision.rule.costs) or decision.rule.event is not None)
        said = " ".join(map(str, decision.describe(model.output_names)))
        self.rule.setText(said or tr("The most probable class is predicted."))
        scores = class_scores_of(model, rows)
        self.confusion.show_figure(confusion_figure(model, scores, rows.label))
        self.per_class.set_table(class_scores_table(model.output_names, scores))
        self._show_curve(shown, threshold)
        self.readouts.show_readouts(_readouts(model, shown, scores))

    def _show_curve(self, shown: _Shown, threshold: float | None) -> None:
        levels, tab = shown.run.model.output_names, self.curve.currentIndex()
        level = levels[shown.positive]
        self.roc.draggable = tab != _CALIBRATION
        if tab == _ROC:
            figure = roc_figure(levels, shown.rocs, shown.positive, threshold)
        elif tab == _CALIBRATION:
            figure = calibration_figure(level, shown.curves)
        else:
            figure = (precision_figure if tab == _PRECISION else cost_figure)(level, shown.curves, threshold)
        self.roc.show_figure(figure)


def _readouts(model: Model, shown: _Shown, scores: ClassScores) -> list[Readout]:
    positive, name = shown.positive, model.output_names[shown.positive]
    present = scores.confusion[positive].sum()
    missed = tr("{missed} of {count} missed", missed=present - scores.confusion[positive, positive], count=present)
    if model.decision.stated_costs:
        remark = tr("{cost} without a model", cost=format_number(scores.constant_cost, 3))
        overall = Readout(tr("Cost per row"), format_number(scores.cost, 3), remark)
    else:
        remark = tr("{share} without a model", share=_percent(1 - scores.constant_cost))
        overall = Readout(tr("Accuracy"), _percent(scores.accuracy), remark)
    readouts = [
        overall,
        Readout(tr("Detection rate · {name}", name=name), _percent(scores.recall[positive]), missed),
        Readout(tr("False alarm rate"), _percent(scores.false_alarms[positive])),
    ]
    if shown.curves:
        area, low, high = (f"{value:.3f}" for value in shown.curves.auc)
        readouts.append(Readout(tr("AUC · {name}", name=name), area, tr("95%: {low} to {high}", low=low, high=high)))
    if model.coding == "binary":
        readouts.append(Readout(tr("Invalid outputs"), str(scores.invalid)))
    return readouts


def _percent(share: float) -> str:
    return f"{share:.1%}" if share == share else ""

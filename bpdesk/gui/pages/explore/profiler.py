"""The profiler: drag an input or type its value, and every curve follows."""

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.profiles import Trace, profile
from bpdesk.analysis.recipes.ranges import snapped
from bpdesk.charts.base import Chart
from bpdesk.charts.profiles import profile_figure
from bpdesk.charts.theme import text_scale
from bpdesk.core.messages import format_number, tr, width_in_digits
from bpdesk.gui.document import Document
from bpdesk.gui.pages.explore.case import Case, CaseView
from bpdesk.gui.pages.explore.pager import Pager
from bpdesk.gui.pages.explore.value_field import ValueField
from bpdesk.gui.widgets.basics import ElidedLabel, column, row, set_look
from bpdesk.gui.widgets.readouts import Readout, Readouts
from bpdesk.model.predictor.assessment import Assessment

_MOST_INPUTS, _MOST_LONG_INPUTS = 8, 5
_LONG_NAME = 20
_MOST_TARGETS, _MOST_TARGETS_IN_LARGE_TEXT = 3, 2
_MOST_CLASSES = 10
_LIKELIEST = 3
_MOST_COMPUTED = 3
_FIELD_HEIGHT = 21
_DIGITS = 4


class _Curves(Chart):
    laid_out = Signal()

    def drawBackground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        super().drawBackground(painter, exposed)
        self.laid_out.emit()


class Profiler(CaseView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.chart = _Curves(draggable=True)
        self.chart.dragged.connect(self._drag)
        self.chart.laid_out.connect(self._place_fields, Qt.ConnectionType.QueuedConnection)
        self.fields: dict[int, ValueField] = {}
        self.readouts = Readouts(tr("Prediction for this case"))
        self.status = ElidedLabel()
        self.input_pages, self.target_pages = Pager(tr("Inputs")), Pager(tr("Targets"))
        self.input_pages.turned.connect(self._redraw)
        self.target_pages.turned.connect(self._redraw)
        footer = row((self.status, 1), self.target_pages, self.input_pages)
        self.setLayout(column(self.readouts, (self.chart, 1), footer))

    def display(self, case: Case, before: Case | None) -> None:
        context = case.context
        per_page = _inputs_per_page(context)
        order = case.ranking if len(context.free) > per_page else context.free
        inputs = self.input_pages.page_of(order, per_page)
        rows = _MOST_TARGETS_IN_LARGE_TEXT if text_scale() > 1 else _MOST_TARGETS
        most = _MOST_CLASSES if context.classifies else rows
        responses = self.target_pages.page_of(range(len(context.responses)), most)
        if before is None or before.context is not context or inputs != list(self.fields):
            self._make_fields(context, inputs)
        curves = profile(context, case.point, inputs)
        self.chart.show_figure(profile_figure(context, curves, responses, _FIELD_HEIGHT + 1))
        for index, field in self.fields.items():
            field.show_value(case.point[index])
        assessment = context.model.assess(case.point[None])
        standing = _standing(assessment)
        self.readouts.show_readouts(
            [*_readouts(context, curves.here, responses), standing, *_computed(context, case.point)]
        )
        hint = tr("Drag in a chart, or type a value above it. Grey areas are outside the data.")
        self.status.setText(str(assessment.remark(0) or hint))
        set_look(self.status, {"danger": "error", "warning": "strong", "good": "muted"}[standing.colour])

    def _redraw(self) -> None:
        if self.shown:
            self.display(self.shown, self.shown)

    def _make_fields(self, context: AnalysisContext, inputs: list[int]) -> None:
        for field in self.fields.values():
            field.hide()
            field.deleteLater()
        self.fields = {index: ValueField(self.chart, index, context.inputs[index]) for index in inputs}
        for field in self.fields.values():
            field.entered.connect(self._set)

    def _place_fields(self) -> None:
        for field, plane in zip(self.fields.values(), self.chart.painted.planes, strict=False):
            area = plane.rect
            place = QRectF(area.left() - 1, area.top() - _FIELD_HEIGHT - 1, area.width() + 2, _FIELD_HEIGHT)
            field.setGeometry(self.chart.widget_rect(place))
            field.show()

    def _drag(self, panel: int, x: float, _y: float) -> None:
        if self.shown:
            index = list(self.fields)[panel % len(self.fields)]
            self._set(index, snapped(self.shown.context, index, x))

    def _set(self, index: int, value: float) -> None:
        if self.shown:
            self.moved.emit(self.shown.context.with_values(self.shown.point, {index: value}))


def _inputs_per_page(context: AnalysisContext) -> int:
    """A single response has its row folded in two. With more, long names need wider panels."""
    folded = context.classifies or len(context.responses) == 1
    longest = max((width_in_digits(context.names[index]) for index in context.free), default=0)
    return _MOST_INPUTS if folded or longest <= _LONG_NAME else _MOST_LONG_INPUTS


def _computed(context: AnalysisContext, point: np.ndarray) -> list[Readout]:
    """The inputs that follow the others."""
    values = context.model.derived.completed(point)
    indices = sorted(context.model.derived.order)[:_MOST_COMPUTED]
    return [Readout(context.names[index], format_number(values[index]), tr("computed")) for index in indices]


def _readouts(context: AnalysisContext, here: Trace, responses: list[int]) -> list[Readout]:
    outputs, low, high = here.outputs[0], here.low[0], here.high[0]
    if context.classifies:
        likeliest = sorted(np.argsort(-outputs)[:_LIKELIEST])
        shares = [Readout(context.responses[code], f"{outputs[code]:.1%}") for code in likeliest]
        return [Readout(tr("Predicted"), context.model.class_name(outputs)), *shares]
    return [Readout(context.responses[i], format_number(outputs[i]), _interval(low[i], high[i])) for i in responses]


def _interval(low: float, high: float) -> str:
    """Exponents take room, so ends that have one keep only the digits that show the interval's width."""
    if not low < high:
        return ""
    digits = _DIGITS
    if "e" in format_number(low) + format_number(high):
        digits = min(digits, 2 + int(np.log10(2 * max(abs(low), abs(high)) / (high - low))))
    return tr("90%: {low} to {high}", low=format_number(low, digits), high=format_number(high, digits))


def _standing(assessment: Assessment) -> Readout:
    if assessment.distance[0] > 1:
        return Readout(tr("This case is"), tr("outside the data"), colour="danger")
    if any(assessment.clips()):
        return Readout(tr("This case is"), tr("clipped at a limit"), colour="warning")
    return Readout(tr("This case is"), tr("within the data"), colour="good")

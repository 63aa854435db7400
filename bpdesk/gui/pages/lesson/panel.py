"""The eight steps of standard BP on the topology, with the working beside it."""

from collections import deque
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.landscape import curve_figure, has_landscape, map_figure
from bpdesk.charts.lesson import lesson_topology, weight_figure
from bpdesk.charts.topology import TopologyView, Weight
from bpdesk.core.messages import Message, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.lesson.weights_dialog import WeightsDialog
from bpdesk.gui.pages.lesson.working_card import WorkingCard
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import ElidedLabel, boxed, button, column, row, split, tab_bar
from bpdesk.lesson.lesson import Lesson, Stage, as_text, start_lesson
from bpdesk.lesson.weights_text import read_weights
from bpdesk.lesson.working import STAGE_NAMES, working

_STEPS_BACK = 200
_MANY_EPOCHS = 50


class LessonPanel(QWidget):
    """Steps through a network of its own, which follows the table and the settings. No run is touched."""

    closed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._source: tuple[object, ...] = ()
        self._earlier: deque[Lesson] = deque(maxlen=_STEPS_BACK)
        self.lesson: Lesson | None = None
        self.chosen = Weight(0, 0, 0)
        self.problem = Banner()
        self.view = TopologyView()
        self.working = WorkingCard()
        self.chart = Chart()
        self.view.weight_clicked.connect(self.choose)
        self.working.weight_picked.connect(self.choose)
        self.stages = tab_bar(*(f"{stage.value}  {name}" for stage, name in STAGE_NAMES.items()), name=tr("Steps"))
        self.stages.currentChanged.connect(self._go_to_stage)
        self.charts = tab_bar(tr("One weight"), tr("Fit"), name=tr("Chart to watch"))
        self.charts.currentChanged.connect(self._draw_chart)
        self.next = button(tr("Next step"), self.step, "primary", "debug-step-over")
        self.back = button(tr("Previous step"), self.step_back)
        self._onward = [
            self.next,
            button(tr("Finish the row"), self.finish_row),
            button(tr("Finish the epoch"), lambda: self.finish_epochs(1)),
            button(tr("{count} [epoch|epochs]", count=_MANY_EPOCHS), lambda: self.finish_epochs(_MANY_EPOCHS)),
        ]
        self.counts = ElidedLabel(look="muted")
        again = button(tr("Start again"), self.restart)
        close = button(tr("Close"), self.closed.emit)
        self.type_weights = button(tr("Type or paste weights…"), self._ask_for_weights, "link", "keyboard-outline")
        self.random_start = button(tr("Back to random initial weights"), self._forget_weights, "link")
        controls = row(self.back, *self._onward, None, close)
        start = row(again, self.type_weights, self.random_start, (self.counts, 1))
        self.counts.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        charts = boxed(column((self.chart, 1), self.charts, spacing=0))
        self._body = split(self.view, split(self.working, charts, [5300, 4700], vertical=True), [5200, 4800])
        self.setLayout(column(controls, self.problem, self.stages, (self._body, 100), None, start))
        document.changed.connect(self._follow_project)

    def showEvent(self, _event: QShowEvent) -> None:
        self._follow_project()

    def _follow_project(self) -> None:
        project = self._document.project
        source = (project.table, project.roles, project.settings, project.typed_weights)
        if self.isVisible() and self._source != source:
            self._source = source
            self.restart()

    def restart(self) -> None:
        project = self._document.project

        def work(_progress: object) -> Lesson:
            typed = read_weights(project.typed_weights) if project.typed_weights else None
            return start_lesson(project.table, project.roles, project.settings, typed)

        self._set_lesson(None)
        self.random_start.setVisible(bool(project.typed_weights))
        self._document.jobs.start(self, "lesson", work, self._begin, self._refuse)

    def _ask_for_weights(self) -> None:
        text = self._document.project.typed_weights or (as_text(self.lesson) if self.lesson else "")
        WeightsDialog(self.window(), self._document, text).open()

    def _forget_weights(self) -> None:
        self._document.edit(tr("Back to random initial weights"), typed_weights="")

    def _begin(self, lesson: Lesson) -> None:
        self._earlier.clear()
        self.chosen = Weight(len(lesson.before.architecture.sizes) - 2, 0, 0)
        self._refuse(None)
        self._set_lesson(lesson)

    def _refuse(self, message: Message | None) -> None:
        self.problem.say(message, "warning")
        self._body.setHidden(bool(message))
        self.stages.setHidden(bool(message))

    def step(self) -> None:
        if self.lesson:
            self._move_to(self.lesson.following())

    def finish_row(self) -> None:
        if self.lesson:
            self._move_to(self.lesson.row_finished())

    def finish_epochs(self, count: int) -> None:
        if self.lesson:
            work = partial(self.lesson.epochs_finished, count)
            self._document.jobs.start(self, "lesson", work, self._move_to, label=tr("Drawing rows"))

    def step_back(self) -> None:
        if self._earlier:
            self._set_lesson(self._earlier.pop())

    def choose(self, weight: Weight) -> None:
        self.chosen = weight
        self.charts.setCurrentIndex(0)
        self._set_lesson(self.lesson)

    def _go_to_stage(self, index: int) -> None:
        if self.lesson and index + 1 != self.lesson.stage:
            self._move_to(self.lesson.at(Stage(index + 1)))

    def _move_to(self, lesson: Lesson) -> None:
        if self.lesson:
            self._earlier.append(self.lesson)
        self._set_lesson(lesson)

    def _set_lesson(self, lesson: Lesson | None) -> None:
        self._document.jobs.cancel(self)
        self.lesson = lesson
        self.back.setEnabled(lesson is not None and bool(self._earlier))
        for onward in self._onward:
            onward.setEnabled(lesson is not None and lesson.stop_reason is None)
        if lesson is None:
            return
        self.stages.setCurrentIndex(lesson.stage - 1)
        self.stages.setTabEnabled(0, lesson.draws == 0)
        epoch, draw = divmod(lesson.draws, len(lesson.rows))
        rows = len(lesson.rows)
        self.counts.setText(tr("Epoch {epoch} · draw {draw} of {rows}", epoch=epoch + 1, draw=draw + 1, rows=rows))
        self.view.show_topology(lesson_topology(lesson, self.chosen))
        self.working.show_working(working(lesson), self.chosen)
        self.charts.setVisible(has_landscape(lesson.start, 1) or has_landscape(lesson.start, 2))
        self._draw_chart()

    def _draw_chart(self) -> None:
        if (lesson := self.lesson) is None:
            return
        if self.charts.isHidden() or self.charts.currentIndex() == 0:
            self.chart.show_figure(weight_figure(lesson, self.chosen))
        else:
            self.chart.show_figure((curve_figure if len(lesson.start.inputs) == 1 else map_figure)(lesson.snapshot()))

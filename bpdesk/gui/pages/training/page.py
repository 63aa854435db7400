"""The topology, the error and the fit: live while training, and afterwards those of the current run."""

from bisect import bisect

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout

from bpdesk.charts.base import Chart
from bpdesk.charts.training import error_figure, fitness_figure
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import format_number, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.lesson.panel import LessonPanel
from bpdesk.gui.pages.page import Page
from bpdesk.gui.pages.training.live_views import LiveViews
from bpdesk.gui.pages.training.network_card import NetworkCard
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, button, column, split
from bpdesk.gui.widgets.readouts import Readout, Readouts
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.manual import MEASURE_NAMES
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.project.campaign import awaits_results
from bpdesk.results.tables import final_snapshot

# Past each of these numbers of weights, the network and its fit are drawn half as often while it trains.
_WEIGHTS_THAT_HALVE_THE_RATE = (150, 50_000)


class TrainingPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._final: tuple[Run, Snapshot] | None = None
        self._frames = 0
        self.banner, self.notes = Banner(), Banner(closable=True)
        self.readouts = Readouts(tr("Training figures"))
        self.network = NetworkCard(document)
        self.error = Chart()
        self.views = LiveViews()
        body = split(self.network, split(self.error, self.views, [4800, 5200], vertical=True), [5300, 4700])
        self.lesson = LessonPanel(document)
        self.lesson.closed.connect(self._leave_lesson)
        self.step = button(tr("Step by step"), self._enter_lesson, icon_name="debug-step-over")
        self.network.controls.addWidget(self.step)
        self._states = QStackedLayout(self)
        self._states.addWidget(boxed(column(self.banner, self.notes, self.readouts, (body, 1))))
        self._states.addWidget(self.lesson)
        document.trainer.progressed.connect(self._show_live)
        document.trainer.state_changed.connect(self._follow_state)

    def showEvent(self, event: QShowEvent) -> None:
        self._shown = None  # training may have begun or gone on meanwhile, with the project unchanged
        super().showEvent(event)

    def refresh(self) -> None:
        trainer = self.document.trainer
        self.network.follow_table()
        if trainer.state != "idle":
            self._show_banner(None)
            if trainer.snapshot is not None:
                self._show_live(trainer.snapshot)
            return
        run = self.project.run
        self._show_run(run)
        self._show_banner(run)
        if run is None or self.project.is_stale:
            self._show_plan(run)

    def _show_banner(self, run: Run | None) -> None:
        to_results = tr("See the results"), lambda: self.document.page_requested.emit("results", None)
        if awaits_results(self.project):
            to_plan = tr("Show the plan"), lambda: self.document.page_requested.emit("data", "plan")
            self.banner.say(tr("Make the planned runs and enter their results. Then train."), "info", [to_plan])
        elif run is None:
            self.banner.say(self.project.about, "info")
        elif self.project.is_stale:
            text = tr("The settings or the data have changed. The curves are still those of {run}.", run=run.name)
            self.banner.say(text, "warning", [(tr("Train again"), self.document.trainer.train)])
        elif run.verdict.targets:
            # The fit drawn here is to the training rows, so it looks better than the verdict may be.
            self.banner.say(run.verdict.headline, run.verdict.tone, [to_results])
        else:
            level = {"diverged": "danger", "goal": "good"}.get(run.outcome.stop_reason, "info")
            self.banner.say(run.outcome.explanation, level, [to_results])

    def _enter_lesson(self) -> None:
        self._states.setCurrentWidget(self.lesson)
        self.lesson.next.setFocus()

    def _leave_lesson(self) -> None:
        self._states.setCurrentIndex(0)

    def _follow_state(self) -> None:
        if self.document.trainer.state == "running":
            self._leave_lesson()
        if self.isVisible():
            self.refresh()

    def _show_run(self, run: Run | None) -> None:
        if run is None:
            self._final = None
            self.notes.hide()
        elif self._final is None or self._final[0] is not run:
            self._final = run, final_snapshot(run)
            self.notes.say_all(run.notes, "warning")
        self._show(self._final[1] if self._final else None, run)

    def _show_plan(self, run: Run | None) -> None:
        """Follow the panel, but keep the trained weights in view while they belong to a network of that shape."""
        project = self.project
        try:
            plan = task_of(project.settings).plan(project.table, project.roles, project.settings)
        except BpdeskError as error:
            self.network.show_plan(None, str(error.message))
            return
        if project.settings.algorithm == "auto":
            same_shape = run is not None and run.settings.algorithm == "auto"
        else:
            same_shape = plan.architecture == self.network.view.drawing.architecture
        if run is None or run.roles.columns != project.roles.columns or not same_shape:
            self.network.show_plan(plan)

    def _show_live(self, snapshot: Snapshot) -> None:
        if self.isVisible():
            self._show(snapshot, None)

    def _show(self, snapshot: Snapshot | None, run: Run | None) -> None:
        self.readouts.show_readouts(_readouts(snapshot, run))
        history = snapshot.history if snapshot else None
        if history is not None and len(history.fitness_best) and not len(history.epochs):
            self.error.show_figure(fitness_figure(history))
        else:
            self.error.show_figure(error_figure(history))
        # A large network and its fit take turns, so that the curve stays smooth and training keeps most of the time.
        self._frames += 1
        drawn = self.network.view.drawing.architecture
        is_live = self.document.trainer.state == "running"
        period = 2 ** bisect(_WEIGHTS_THAT_HALVE_THE_RATE, drawn.weight_count) if drawn and is_live else 1
        if self._frames % period == 0:
            self.views.show_snapshot(snapshot)
        if snapshot is not None and self._frames % period == period // 2:
            self.network.show_model(snapshot.model)


def _readouts(snapshot: Snapshot | None, run: Run | None) -> list[Readout]:
    """While training, the latest errors; afterwards, those of the weights that were kept."""
    if snapshot is None or not len(snapshot.history.epochs):
        search = snapshot.history.fitness_best.tolist() if snapshot else []
        count = Readout(tr("Generation"), str(len(search) - 1)) if search else Readout(tr("Epoch"), "0")
        return [count, Readout(tr("Training error"), format_number(search[-1]) if search else "", "", "training")]
    history = snapshot.history
    at = min(int(history.epochs.searchsorted(history.best_epoch)), len(history.epochs) - 1) if run else -1
    measure = str(MEASURE_NAMES[history.measure])
    kept = tr("epoch {epoch} is kept", epoch=history.epochs[at]) if history.epochs[at] != history.epochs[-1] else ""
    readouts = [
        Readout(tr("Epoch"), f"{history.epochs[-1]:,}", kept),
        Readout(tr("Training error"), format_number(history.training[at]), measure, "training"),
    ]
    if len(history.validation):
        readouts.append(Readout(tr("Validation error"), format_number(history.validation[at]), measure, "validation"))
    if history.goal:
        readouts.append(Readout(tr("Error goal"), format_number(history.goal), measure, "goal"))
    if run is not None:
        readouts.append(Readout(tr("Time"), format_number(run.outcome.seconds, 2), tr("seconds")))
    return readouts

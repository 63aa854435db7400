"""The topology, the error and the fit: live while training, and afterwards those of the current run."""

from bisect import bisect

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.training import error_figure, fitness_figure
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import format_number, tr
from bpdesk.engine.history import History
from bpdesk.gui.document import Document
from bpdesk.gui.pages.lesson.panel import LessonPanel
from bpdesk.gui.pages.page import Page
from bpdesk.gui.pages.training.live_views import LiveViews
from bpdesk.gui.pages.training.network_card import NetworkCard
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, button, column, label, split
from bpdesk.gui.widgets.readouts import Readout, Readouts
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.manual import MEASURE_NAMES
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.project.campaign import awaits_results
from bpdesk.results.members import curve_of, member_names
from bpdesk.results.tables import final_snapshot

# Past each of these numbers of weights, the network and its fit are drawn half as often while it trains.
_WEIGHTS_THAT_HALVE_THE_RATE = (150, 50_000)


class TrainingPage(Page):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self._final: tuple[Run, Snapshot] | None = None
        self._frames = 0
        self.banner, self.notes = Banner(), Banner(closable=True)
        self.readouts = Readouts(tr("Training statistics"))
        self.network = NetworkCard(document)
        self.error = Chart()
        self.about_error = label("", "muted", wrap=True)
        self.views = LiveViews()
        error = boxed(column((self.error, 1), self.about_error, spacing=0))
        body = split(self.network, split(error, self.views, [4800, 5200], vertical=True), [5300, 4700])
        self.lesson = LessonPanel(document)
        self.lesson.closed.connect(self._leave_lesson)
        self.step = button(tr("Step by step"), self._enter_lesson, icon_name="debug-step-over")
        self.network.controls.addWidget(self.step)
        self._states = QStackedLayout(self)
        self._states.addWidget(boxed(column(self.banner, self.notes, self.readouts, (body, 1))))
        self._states.addWidget(self.lesson)
        self.network.member.chosen.connect(self._follow_member)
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
            self.banner.say(tr("Do the planned runs and enter their results. Then train."), "info", [to_plan])
        elif run is None:
            self.banner.say(self.project.about, "info")
        elif self.project.is_stale:
            text = tr("The settings or the data have changed. The curves are still those of {run}.", run=run.title)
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

    def _follow_member(self) -> None:
        if self._final and self.document.trainer.state == "idle":
            self._show_curve(self._final[1], self._final[0])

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
        self.network.show_run(run)
        self._show_curve(snapshot, run)
        # A large network and its fit take turns, so that the curve stays smooth and training keeps most of the time.
        self._frames += 1
        drawn = self.network.view.drawing.architecture
        is_live = self.document.trainer.state == "running"
        period = 2 ** bisect(_WEIGHTS_THAT_HALVE_THE_RATE, drawn.weight_count) if drawn and is_live else 1
        if self._frames % period == 0:
            self.views.show_snapshot(snapshot)
        if snapshot is not None and self._frames % period == period // 2:
            self.network.show_model(snapshot.model)

    def _show_curve(self, snapshot: Snapshot | None, run: Run | None) -> None:
        """Auto's models and averages of restarts have a curve for each member, which needs a word of explanation."""
        history = snapshot.history if snapshot else None
        text = ""
        if run and (run.settings.algorithm == "auto" or self.network.member.count() > 1):
            chooser = self.network.member
            history, meaning = curve_of(run, chooser.place)
            text = str(meaning)
            if history and chooser.count() > 1:
                text = tr("{member}. {text}", member=member_names(run)[chooser.place], text=text)
        self.readouts.show_readouts(_readouts(history, run))
        self.about_error.setText(text if history else "")
        self.about_error.setVisible(bool(history and text))
        if history is not None and len(history.fitness_best) and not len(history.epochs):
            self.error.show_figure(fitness_figure(history))
        else:
            self.error.show_figure(error_figure(history, text))


def _readouts(history: History | None, run: Run | None) -> list[Readout]:
    """While training, the latest errors; afterwards, those of the weights that were kept."""
    time = [Readout(tr("Time"), format_number(run.outcome.seconds, 2), tr("seconds"))] if run else []
    if history is None and run:
        return time
    if history is None or not len(history.epochs):
        search = history.fitness_best.tolist() if history else []
        count = Readout(tr("Generation"), str(len(search) - 1)) if search else Readout(tr("Epoch"), "0")
        return [count, Readout(tr("Training error"), format_number(search[-1]) if search else "", "", "training")]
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
    return [*readouts, *time]

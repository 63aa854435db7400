"""Train, Pause, Stop and Continue: drives a training in a thread, and puts its result in the project."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, Signal

from bpdesk.gui.worker import Worker

if TYPE_CHECKING:
    from bpdesk.core.messages import Message
    from bpdesk.data.checks.finding import Finding
    from bpdesk.gui.project_state import ProjectState
    from bpdesk.model.run import Run
    from bpdesk.model.training.lifecycle import Training
    from bpdesk.model.training.snapshot import Snapshot
    from bpdesk.project.project import Project

State = Literal["idle", "running", "paused", "stopping"]
_SLICE_SECONDS = 0.004
_FRAME_SECONDS = 0.03
# Training gets at least this many times as long as a frame takes, so a heavy drawing cannot starve it.
_WORK_PER_FRAME = 1.4
_LONGEST_FRAME_SECONDS = 0.1  # a slower frame counts as this long, so that the next one is not put off further
_SECONDS_BEFORE_ESTIMATING = 0.5


class _TrainingThread(Worker):
    """Advances a training, and reports a snapshot of it for each frame. `begin` may give giveaways instead."""

    def __init__(self, begin: Callable[[], Training | list[Finding]], pace: float) -> None:
        super().__init__()
        self._begin, self.pace = begin, pace
        self.training: Training | None = None
        self.result: Run | None = None
        self.giveaways: list[Finding] = []
        self.stop_requested = False
        self.may_run = threading.Event()
        self.may_run.set()
        self._step_started = time.monotonic()
        self._next_frame = self._last_frame_seconds = 0.0

    @property
    def _ending(self) -> bool:
        return self.stop_requested or self.isInterruptionRequested()

    @property
    def _slice(self) -> float:
        return _SLICE_SECONDS if self.pace == 1 else self.pace * _FRAME_SECONDS

    def work(self) -> None:
        from bpdesk.engine.fit import slice_seconds

        training = self._begin()
        if isinstance(training, list):
            self.giveaways = training
            return
        self.training = training
        slice_seconds.set(self._slice)
        for _ in training.advance():
            if not self._ending and self._frame_is_due():
                self._show_frame(training)
                self.may_run.wait()
            # Asked again, so that Stop after Pause keeps the very network that is on show.
            if self._ending:
                training.stop()
            slice_seconds.set(self._slice)
        if not self.isInterruptionRequested():
            self.report(training.snapshot())
            self.result = training.result()

    def _frame_is_due(self) -> bool:
        """At the step that ends nearest to the frame's time; in slow motion, or on Pause, at every step."""
        now = time.monotonic()
        step_seconds = now - self._step_started
        self._step_started = now
        return now + step_seconds / 2 >= self._next_frame or self.pace < 1 or not self.may_run.is_set()

    def _show_frame(self, training: Training) -> None:
        if self.pace < 1:
            time.sleep(max(self._next_frame - time.monotonic(), 0))
        started = time.monotonic()
        self.report(training.snapshot())
        self._step_started = now = time.monotonic()
        # The quicker of two frames, so that one hiccup does not hold up the next.
        cost = min(now - started, self._last_frame_seconds, _LONGEST_FRAME_SECONDS)
        self._last_frame_seconds = now - started
        work_seconds = max(_FRAME_SECONDS - cost, _WORK_PER_FRAME * cost)
        self._next_frame = now + work_seconds if self.pace == 1 else started + _FRAME_SECONDS


def unsettled_giveaways(project: Project, accepted: frozenset[Message]) -> list[Finding]:
    """One that a run of the project was trained with is settled too, so a saved project does not ask again."""
    from bpdesk.data.checks.giveaways import giveaways
    from bpdesk.model.tasks.registry import task_of

    found = [
        finding
        for finding in giveaways(project.table, project.roles)
        if finding.message not in accepted and not any(_was_trained_with(run, project, finding) for run in project.runs)
    ]
    warnings = task_of(project.settings).warnings(project.table, project.roles) if found else []
    return [finding for finding in found if finding.message in warnings]


def _was_trained_with(run: Run, project: Project, giveaway: Finding) -> bool:
    """Columns are compared by their places, since they may have been renamed."""
    if not any(finding.code == giveaway.message.code for finding in run.verdict.findings):
        return False
    then = dict(zip(project.table.names, run.roles.columns.values(), strict=False))
    had_inputs = all(then.get(name) == "input" for name in giveaway.columns)
    return had_inputs and then.get(giveaway.message.arguments["target"]) == "target"


class Trainer(QObject):
    """`progressed` carries a `Snapshot`. `ended` carries the new `Run`, which is in the project by then.

    `giveaways_found` carries the findings that the user must settle first; no training has then begun.
    """

    state_changed = Signal()
    progressed = Signal(object)
    ended = Signal(object)
    giveaways_found = Signal(object)
    failed = Signal(object)  # the `Message` that says why there is no run

    def __init__(self, document: ProjectState) -> None:
        super().__init__(document)
        self._document = document
        self.state: State = "idle"
        self.snapshot: Snapshot | None = None
        self._thread: _TrainingThread | None = None
        self._discarded: list[_TrainingThread] = []
        self._last: tuple[Training, Run] | None = None  # what Continue would train further
        self.accepted: frozenset[Message] = frozenset()  # the giveaways that the user says are known beforehand
        self._restart_estimate()
        self.pace = 1.0

    @property
    def can_continue(self) -> bool:
        if self.state != "idle" or self._last is None:
            return self.state == "paused"
        training, run = self._last
        project = self._document.project
        return (
            training.can_extend
            and project.run is not None
            and project.run is self._listed(run)
            and not project.is_stale
        )

    def _listed(self, run: Run) -> Run | None:
        """The project's copy of the run, which may since have had another name or decision rule."""
        return next((own for own in self._document.project.runs if own.history is run.history), None)

    @property
    def can_slow(self) -> bool:
        """Whether slow motion is offered. Auto is slow enough to watch without it."""
        return self._document.project.settings.algorithm != "auto"

    @property
    def seconds_left(self) -> float | None:
        """An estimate from the pace so far; a goal or the validation stop may end it sooner."""
        if self.snapshot is None or self.state != "running":
            return None
        elapsed = time.monotonic() - self._start_time
        advanced = self.snapshot.progress - self._start_progress
        if elapsed > _SECONDS_BEFORE_ESTIMATING and advanced > 0:
            return elapsed * (1 - self.snapshot.progress) / advanced
        return None

    def _restart_estimate(self) -> None:
        self._start_time = time.monotonic()
        self._start_progress = self.snapshot.progress if self.snapshot else 0.0

    def train(self) -> None:
        if self.state != "idle":
            return
        project, accepted = self._document.project, self.accepted

        def begin() -> Training | list[Finding]:
            from bpdesk.model.tasks.registry import start_training
            from bpdesk.project.additions import check_test_files

            check_test_files(project)
            training = start_training(project.table, project.roles, project.settings)
            return unsettled_giveaways(project, accepted) or training

        self._last = None
        self._launch(begin)

    def accept_giveaways(self, findings: Iterable[Finding]) -> None:
        self.accepted |= {finding.message for finding in findings}

    def set_pace(self, pace: float) -> None:
        """Below 1, slow motion: training works for only that share of the time. The result is the same."""
        self.pace = pace
        if self._thread:
            self._thread.pace = pace
            self._restart_estimate()

    def pause(self) -> None:
        if self._thread and self.state == "running":
            self._thread.may_run.clear()
            self._set_state("paused")

    def resume(self) -> None:
        """Go on after a pause, or train the last run further."""
        if self._thread and self.state == "paused":
            self._restart_estimate()
            self._thread.may_run.set()
            self._set_state("running")
        elif self._last and self.can_continue:
            training = self._last[0]
            training.extend()
            self._launch(lambda: training)

    def stop(self) -> None:
        if self._thread:
            self._thread.stop_requested = True
            self._thread.may_run.set()
            self._set_state("stopping")

    def discard(self) -> None:
        """End any training and keep nothing of it, without waiting."""
        if self._thread:
            self._thread.interrupt()
            self._thread.may_run.set()
            self._discarded.append(self._thread)
        self._thread = self._last = self.snapshot = None
        self.accepted = frozenset()
        self.pace = 1.0
        self._set_state("idle")

    def shut_down(self) -> None:
        self.discard()
        for thread in self._discarded:
            thread.wait()

    def _launch(self, begin: Callable[[], Training | list[Finding]]) -> None:
        self.snapshot = None
        self._thread = _TrainingThread(begin, self.pace if self.can_slow else 1.0)
        self._thread.reported.connect(self._show)
        self._thread.finished.connect(self._collect)
        self._set_state("running")
        self._thread.start()

    def _set_state(self, state: State) -> None:
        self.state = state
        self.state_changed.emit()

    def _show(self, snapshot: Snapshot | None) -> None:
        if snapshot is None or self.sender() is not self._thread:
            return
        is_first = self.snapshot is None
        self.snapshot = snapshot
        if is_first:
            self._restart_estimate()
        self.progressed.emit(snapshot)

    def _collect(self) -> None:
        thread = self.sender()
        if not isinstance(thread, _TrainingThread):
            return
        thread.wait()
        thread.deleteLater()
        if thread is not self._thread:
            self._discarded.remove(thread)
            return
        self._thread = None
        if thread.training is None or thread.result is None:
            self._last = self.snapshot = None
            self._set_state("idle")
            if not thread.giveaways:
                self.failed.emit(thread.error)
            elif not thread.stop_requested:
                self.giveaways_found.emit(thread.giveaways)
            return
        from bpdesk.project.decisions import following

        project = self._document.project
        earlier = self._listed(self._last[1]) if self._last else None
        project = project.with_run(following(project, thread.result), replacing=earlier)
        self._last = thread.training, project.trained_run
        self.state = "idle"
        self._document.update(project)
        self.state_changed.emit()
        self.ended.emit(project.run)

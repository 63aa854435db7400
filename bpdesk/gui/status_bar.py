"""The bottom line: how training stands, and any job that the user is waiting for."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.basics import ElidedLabel, boxed, button, label, named, row

_STEPS = 1000
# A job that ends sooner than this would only flicker.
_TASK_DELAY_MILLISECONDS = 150
_NEWS_MILLISECONDS = 5000
_MOST_SECONDS_SHOWN = 90  # a longer wait is given in minutes


class StatusBar(QStatusBar):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setSizeGripEnabled(False)
        self.status = ElidedLabel()
        self._time_left, self._job_label, self._news = (label(look="muted") for _ in range(3))
        self._training_bar, self._job_bar = _bar(tr("Training progress")), _bar(tr("Progress"))
        self._cancel = button(tr("Cancel"), document.jobs.cancel_shown, "link")
        self._job = boxed(row(self._job_label, self._job_bar, self._cancel))
        self._job.hide()
        parts = self._news, self._job, self._time_left, self._training_bar
        whole = boxed(row((self.status, 1), *parts, spacing=SPACE.m, margin=(SPACE.s, 0, SPACE.s, 0)))
        whole.setFixedHeight(self._cancel.sizeHint().height())
        self.addPermanentWidget(whole, 1)
        self._job_delay = QTimer(self, singleShot=True, interval=_TASK_DELAY_MILLISECONDS)
        self._job_delay.timeout.connect(self._job.show)
        self._news_delay = QTimer(self, singleShot=True, interval=_NEWS_MILLISECONDS)
        self._news_delay.timeout.connect(self._news.clear)
        for signal in (document.changed, document.trainer.state_changed, document.trainer.progressed):
            signal.connect(self._show_training)
        document.jobs.changed.connect(self._show_job)
        document.jobs.wrote.connect(self._show_written)
        document.undo_stack.indexChanged.connect(self._news.clear)  # After an edit, “Saved” is no longer true.
        self._show_training()

    def _show_training(self) -> None:
        trainer = self._document.trainer
        snapshot, left = trainer.snapshot, trainer.seconds_left
        self.status.setText(self._training_text())
        self._training_bar.setVisible(trainer.state != "idle")
        _set_progress(self._training_bar, snapshot.progress if snapshot else None)
        if left is None:
            self._time_left.clear()
        elif left < _MOST_SECONDS_SHOWN:
            self._time_left.setText(tr("up to {seconds} s left", seconds=int(left) + 1))
        else:
            self._time_left.setText(tr("up to {minutes} min left", minutes=round(left / 60)))

    def _training_text(self) -> str:
        document, trainer = self._document, self._document.trainer
        if not document.is_open:
            return ""
        if trainer.state == "idle":
            from bpdesk.project.campaign import awaits_results

            run = document.project.run
            if awaits_results(document.project):
                return tr("No results yet")
            return str(run.outcome.explanation) if run else tr("Ready. Press Train (F5).")
        if trainer.state == "stopping":
            return tr("Stopping…")
        status = trainer.snapshot.status if trainer.snapshot else tr("Preparing…")
        return tr("Paused · {status}", status=status) if trainer.state == "paused" else str(status)

    def _show_job(self) -> None:
        job = self._document.jobs.shown
        if job is None:
            self._job_delay.stop()
            self._job.hide()
            return
        self._job_label.setText(job.label)
        self._cancel.setVisible(job.cancellable)
        _set_progress(self._job_bar, job.fraction)
        if self._job.isHidden() and not self._job_delay.isActive():
            self._job_delay.start()

    def _show_written(self, path: Path) -> None:
        self._news.setText(tr("Saved {name}", name=path.name))
        self._news_delay.start()


def _bar(name: str) -> QProgressBar:
    bar = named(QProgressBar(textVisible=False), name)
    bar.setFixedWidth(160)
    return bar


def _set_progress(bar: QProgressBar, fraction: float | None) -> None:
    bar.setMaximum(0 if fraction is None else _STEPS)
    bar.setValue(round(_STEPS * (fraction or 0)))

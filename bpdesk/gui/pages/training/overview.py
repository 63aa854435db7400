"""What an ensemble holds, in plain words."""

from PySide6.QtWidgets import QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.widgets.basics import boxed, card, clear, column, label, scrolled
from bpdesk.model.run import Run
from bpdesk.results.members import overview, summary

_MOST_TARGETS = 24


class Overview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._run: Run | None = None
        self._lines = column()
        self.setLayout(column(card(scrolled(boxed(column(self._lines, None, margin=SPACE.m))), margin=2)))

    def show_run(self, run: Run) -> None:
        if run is self._run:
            return
        self._run = run
        clear(self._lines)
        self._lines.addWidget(label(summary(run), "strong", wrap=True))
        targets = overview(run)
        for name, lines in list(targets.items())[:_MOST_TARGETS]:
            self._lines.addSpacing(SPACE.xs)
            self._lines.addWidget(label(tr("“{name}” comes from", name=name), "strong", wrap=True))
            for line in lines:
                self._lines.addWidget(label(line, wrap=True))
        hints = [tr("Choose a member below to see its neurons, weights and error.")]
        if len(targets) > _MOST_TARGETS:
            hints.insert(0, tr("{count} more [target is|targets are] not listed.", count=len(targets) - _MOST_TARGETS))
        if run.settings.uses("model"):
            hints.append(tr("For a network that can be printed and published, choose “One network” beside Train."))
        self._lines.addSpacing(SPACE.xs)
        for hint in hints:
            self._lines.addWidget(label(hint, "muted", wrap=True))

"""What the checks found, each with its remedy, and what reading did."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QLayout, QPushButton, QTabBar, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.checks import Finding, find_problems
from bpdesk.gui.pages.data.editor import Editor
from bpdesk.gui.style import icon
from bpdesk.gui.widgets.basics import boxed, button, clear, column, label, row, scrolled

_MOST_LINES = 40


class Findings(QWidget):
    """`remedies` has the button of each finding that has one, by the code of its message."""

    pointed_at = Signal(object, object)
    conversion_requested = Signal(str)

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.findings: list[Finding] | None = None
        self.remedies: dict[str, QPushButton] = {}
        self.tabs = QTabBar(expanding=False)
        self.tabs.addTab("")
        self.tabs.addTab("")
        self.tabs.currentChanged.connect(self._fill)
        self._lines = column(spacing=2, margin=SPACE.xs)
        self._list = scrolled(boxed(self._lines))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(row(self.tabs, None), (self._list, 1), spacing=SPACE.xs))

    def check(self) -> None:
        project = self._editor.document.project
        # Until the new findings are in, the old ones' rows may be other rows.
        self._list.setEnabled(False)
        self._editor.document.tasks.start(
            self, "checks", partial(find_problems, project.table, project.roles), self._take
        )
        if self.findings is None:
            self._fill()

    def _take(self, findings: list[Finding]) -> None:
        self.findings = findings
        self._list.setEnabled(True)
        self._fill()

    def _fill(self) -> None:
        notes, findings = self._editor.document.project.table.notes, self.findings or []
        self.tabs.setTabText(0, tr("Checks ({count})", count=len(findings)) if findings else tr("Checks"))
        self.tabs.setTabText(1, tr("How it was read ({count})", count=len(notes)) if notes else tr("How it was read"))
        clear(self._lines)
        self.remedies = {}
        if self.tabs.currentIndex():
            count = len(notes)
            lines = [_line("information-outline", "accent", note) for note in notes[:_MOST_LINES]]
            nothing = tr("Every cell was taken as it stood.")
        else:
            count = len(findings)
            lines = [self._finding_line(finding) for finding in findings[:_MOST_LINES]]
            nothing = (
                tr("Checking…")
                if self.findings is None
                else tr("No constants, repeats, suspect values or giveaways were found.")
            )
        if count > _MOST_LINES:
            lines.append(_line("dots-horizontal", "muted", tr("{count} more", count=count - _MOST_LINES)))
        for line in lines or [_line("check-circle-outline", "good", nothing)]:
            self._lines.addLayout(line)
        self._lines.addStretch(1)

    def _finding_line(self, finding: Finding) -> QLayout:
        buttons = [button(tr("Show"), partial(self.pointed_at.emit, finding.columns, finding.rows), "link")]
        if remedy := finding.remedy:
            buttons.insert(0, button(remedy.label, partial(self._editor.change, remedy.label, remedy.apply), "link"))
        elif finding.converts:
            buttons.insert(
                0, button(tr("Convert…"), partial(self.conversion_requested.emit, finding.columns[0]), "link")
            )
        if len(buttons) > 1:
            self.remedies.setdefault(finding.message.code, buttons[0])
        look = ("alert-outline", "warning") if finding.serious else ("information-outline", "muted")
        return _line(*look, finding.message, *buttons)


def _line(icon_name: str, colour: str, text: object, *buttons: QPushButton) -> QLayout:
    picture, words = QLabel(), label(text, wrap=True)
    picture.setPixmap(icon(icon_name, colour).pixmap(16, 16))
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    words.setMinimumWidth(SPACE.xxl)
    return row(picture, (words, 1), *buttons)

"""What the checks found, each with its remedy, and what reading did."""

from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.checks.finding import Finding
from bpdesk.data.checks.problems import find_problems
from bpdesk.data.formulas.checks import formula_findings
from bpdesk.gui.jobs import Progress
from bpdesk.gui.pages.data.editor import TableEditor
from bpdesk.gui.widgets.basics import boxed, button, clear, column, icon_label, label, row, scrolled, tab_bar
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.project import Project

_MOST_LINES = 40
_CHECKS, _READING, _NOTES = range(3)


class Findings(QWidget):
    """Tabs of remarks. `pointed_at` gives the columns and rows of the finding that the user wants to see."""

    pointed_at = Signal(object, object)
    conversion_requested = Signal(str)

    def __init__(self, editor: TableEditor) -> None:
        super().__init__()
        self._editor = editor
        self.findings: list[Finding] | None = None
        self.tabs = tab_bar("", "", "")
        self.tabs.currentChanged.connect(self._fill)
        self._lines = column(spacing=2, margin=SPACE.xs)
        self._list = scrolled(boxed(self._lines))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table_size = label(look="muted")
        self.setLayout(column(row(self.tabs, None, self.table_size), (self._list, 1), spacing=SPACE.xs))

    def check(self) -> None:
        project = self._editor.document.project
        # Until the new findings are in, the old ones' rows may be other rows.
        self._list.setEnabled(False)
        work = partial(_findings, project)
        self._editor.document.jobs.start(self, "checks", work, self._take)
        if self.findings is None:
            self._fill()

    def _take(self, findings: list[Finding]) -> None:
        self.findings = findings
        self._list.setEnabled(True)
        self._fill()

    def _fill(self) -> None:
        notes, findings = self._editor.document.project.table.notes, self.findings or []
        self.tabs.setTabText(_CHECKS, tr("Checks ({count})", count=len(findings)) if findings else tr("Checks"))
        self.tabs.setTabText(
            _READING, tr("How it was read ({count})", count=len(notes)) if notes else tr("How it was read")
        )
        comments = self._editor.document.project.table.comments
        self.tabs.setTabText(_NOTES, tr("Notes ({count})", count=len(comments)))
        self.tabs.setTabVisible(_NOTES, bool(comments))
        clear(self._lines)
        if self.tabs.currentIndex() == _NOTES:
            count, nothing = len(comments), ""
            lines = [self._comment_line(*each) for each in islice(comments.items(), _MOST_LINES)]
        elif self.tabs.currentIndex() == _READING:
            count = len(notes)
            lines = [_line("information-outline", "accent", note) for note in notes[:_MOST_LINES]]
            nothing = tr("Every cell was read exactly as written.")
        else:
            count = len(findings)
            lines = [self._finding_line(finding) for finding in findings[:_MOST_LINES]]
            nothing = tr("No constant columns, duplicates, suspect values or inputs that reveal the target were found.")
            if self.findings is None:
                nothing = tr("Checking…")
        if count > _MOST_LINES:
            lines.append(_line("dots-horizontal", "muted", tr("{count} more", count=count - _MOST_LINES)))
        for line in lines or [_line("check-circle-outline", "good", nothing)]:
            self._lines.addLayout(line)
        self._lines.addStretch(1)

    def _comment_line(self, row: int, text: str) -> QLayout:
        show = button(tr("Show"), partial(self.pointed_at.emit, (), np.array([row])), "link")
        return _line("note-text-outline", "accent", tr("Row {row}: {note}", row=row + 1, note=text), show)

    def _finding_line(self, finding: Finding) -> QLayout:
        actions: dict[str, Callable[[], None]] = {}
        if remedy := finding.remedy:
            actions[str(remedy.label)] = partial(self._editor.change, remedy.label, remedy.apply)
        elif finding.converts:
            actions[tr("Convert…")] = partial(self.conversion_requested.emit, finding.columns[0])
        actions[tr("Show")] = partial(self.pointed_at.emit, finding.columns, finding.rows)
        buttons = [button(text, act, "link") for text, act in actions.items()]
        look = ("alert-outline", "warning") if finding.serious else ("information-outline", "muted")
        return _line(*look, finding.message, *buttons)


def _findings(project: Project, progress: Progress) -> list[Finding]:
    findings = find_problems(project.table, project.roles, progress)
    if task_of(project.settings).allows("optimize"):  # These are the models that compute formulas.
        findings += formula_findings(project.table, project.roles)
    return sorted(findings, key=lambda finding: not finding.serious)


def _line(icon_name: str, colour: str, text: object, *buttons: QPushButton) -> QLayout:
    words = label(text, wrap=True)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    words.setMinimumWidth(SPACE.xxl)
    return row(icon_label(icon_name, colour, 16), (words, 1), *buttons)

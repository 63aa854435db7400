"""States the decision rule: costs, a share to catch or a threshold, and the true shares of the classes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLineEdit, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import format_number, tr
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.splits import Split
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, boxed, column, label, named, row, scrolled
from bpdesk.model.validation.deciding import rule_of
from bpdesk.project.decisions import with_decision_rule
from bpdesk.project.project import Project

_Button = QDialogButtonBox.StandardButton
_WIDTH, _BOX_WIDTH, _MOST_LIST_HEIGHT = 560, 120, 260
_DIGITS = 12


def set_rule(document: Document, rule: DecisionRule) -> None:
    """For the current run's target, as one step that can be undone. Every run is scored again, in the background."""
    before, opening = document.project, document.openings
    target, old = before.model.targets[0].name, rule_of(before.trained_run)

    def done(after: Project) -> None:
        if document.openings == opening:
            ahead = dict(zip(before.runs, after.runs, strict=True))
            back = dict(zip(after.runs, before.runs, strict=True))
            document.apply(
                tr("Decision rule"),
                lambda project: with_decision_rule(project, target, rule, ahead),
                lambda project: with_decision_rule(project, target, old, back),
            )

    document.jobs.cancel(document, "rule")
    if rule != old:
        document.jobs.start(document, "rule", lambda _: with_decision_rule(before, target, rule), done)


class DecisionDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        run = document.project.trained_run
        self._levels, rule = run.model.output_names, run.model.decision.rule
        self.setWindowTitle(tr("Decision rule"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(_WIDTH)
        forms = {
            "costs": tr("Misclassification costs"),
            "catch": tr("A required detection rate"),
            "threshold": tr("A probability threshold"),
        }
        self.form = Chooser(tr("Decide by"), forms.items(), letters=26)
        self.form.set_value("catch" if rule.catch else "threshold" if rule.threshold else "costs")
        self.form.currentIndexChanged.connect(self._show_form)
        self.level = Chooser(tr("Class"), ((level, level) for level in self._levels))
        self.level.set_value(self._levels[run.model.event_class])
        self.percent = _box(tr("Percent"), _as_percent(rule.catch or rule.threshold), "")
        self._asked = label()
        self._limit = boxed(row(self.level, self._asked, self.percent, label("%"), None))
        counts = run.answers[run.rows(Split.TRAINING)].sum(axis=0)
        self.costs = [_box(tr("Cost of a miss"), _as_number(rule.costs.get(name)), "1") for name in self._levels]
        self.shares = [
            _box(tr("True proportion %"), _as_percent(rule.true_shares.get(name)), format_number(100 * share, 3))
            for name, share in zip(self._levels, counts / counts.sum(), strict=True)
        ]
        self.problem = Banner()
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        advice = tr(
            "A cost of 10 means that one miss is as bad as ten false alarms. Enter a true proportion only if a class "
            "is more common in the table than in reality. No retraining is needed."
        )
        parts = row(label(tr("Decide by")), self.form, None), self._limit, self._class_list()
        layout = column(*parts, label(advice, "muted", wrap=True), self.problem, None, buttons, spacing=SPACE.m)
        self.setLayout(column(layout, margin=SPACE.l))
        self._show_form()

    def _class_list(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for place, heading in enumerate((tr("Class"), tr("Cost of a miss"), tr("True proportion %"))):
            grid.addWidget(label(heading, "strong"), 0, place)
        for line, widgets in enumerate(zip(map(ElidedLabel, self._levels), self.costs, self.shares, strict=True), 1):
            for place, widget in enumerate(widgets):
                grid.addWidget(widget, line, place)
        content = boxed(grid)
        area = scrolled(content)
        area.setFixedHeight(min(content.sizeHint().height() + SPACE.l, _MOST_LIST_HEIGHT))
        return area

    def _show_form(self) -> None:
        self._limit.setVisible(self.form.value != "costs")
        catches = self.form.value == "catch"
        self._asked.setText(
            tr("must be detected in at least") if catches else tr("is predicted when its probability reaches")
        )

    def _apply(self) -> None:
        def filled(boxes: list[QLineEdit]) -> dict[str, str]:
            return {name: text for name, box in zip(self._levels, boxes, strict=True) if (text := box.text().strip())}

        parts = {"costs": filled(self.costs), "true_shares": {n: _signed(t) for n, t in filled(self.shares).items()}}
        if self.form.value != "costs":
            parts[self.form.value] = {self.level.value: _signed(self.percent.text())}
        try:
            rule = DecisionRule().changed(self._levels, **parts)
        except BpdeskError as error:
            self.problem.say(error.message)
            return
        set_rule(self._document, rule)
        self.accept()


def _box(name: str, text: str, otherwise: str) -> QLineEdit:
    box = named(QLineEdit(text, placeholderText=otherwise), name)
    box.setFixedWidth(_BOX_WIDTH)
    return box


def _as_number(value: float | None) -> str:
    return "" if value is None else f"{value:.{_DIGITS}g}"


def _as_percent(share: float | None) -> str:
    return _as_number(share and 100 * share)


def _signed(percent: str) -> str:
    """Here a bare number is a percentage."""
    return percent.strip().rstrip("%％") + "%"

"""One typed case and its prediction, which follows each key."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import format_number, tr
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import ElidedLabel, button, clear, column, label, row, set_look
from bpdesk.gui.widgets.case_editor import CaseEditor
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.prediction import Prediction

_MOST_CLASSES = 5


class OneCase(QFrame):
    def __init__(self) -> None:
        super().__init__()
        set_look(self, "card")
        self._model: Model | None = None
        self.prediction: Prediction | None = None
        self.editor = CaseEditor()
        self.editor.changed.connect(self._predict)
        self.problem = Banner()
        self.rule = label(look="muted", wrap=True)
        self._answers = column(spacing=SPACE.xs)
        typical = button(tr("Typical values"), self.editor.set_typical, "link")
        heading = row(label(tr("One case"), "strong"), None, typical)
        self.setLayout(column(heading, self._answers, self.rule, (self.editor, 1), self.problem, margin=SPACE.m))

    def set_model(self, model: Model) -> None:
        self._model = model
        self.rule.setText(" ".join(map(str, model.decision.describe(model.output_names))))
        self.rule.setVisible(bool(self.rule.text()))
        self.editor.set_variables(model.inputs)

    def _predict(self) -> None:
        if self._model is None:
            return
        self.prediction = prediction = self._model.prediction(self.editor.case[None])
        lines = _class_lines(prediction) if prediction.classes is not None else _number_lines(prediction)
        clear(self._answers)
        for name, value, detail in lines:
            shown = label("–" if self.editor.unread else value, "heading")
            shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            self._answers.addLayout(row((ElidedLabel(name), 1), shown))
            if detail:
                self._answers.addLayout(row(None, label("" if self.editor.unread else detail, "muted")))
        if self.editor.unread:
            self.problem.say(tr("These inputs cannot be read: {names}.", names=self.editor.unread))
        elif np.isnan(prediction.outputs).all():
            self.problem.say(tr("With every input empty there is no class."), "info")
        elif remark := self._model.assess(prediction.raw).remark(0):
            self.problem.say(remark, "warning" if prediction.extrapolation[0] else "info")
        elif np.isnan(self.editor.case).any():
            self.problem.say(tr("An empty input is filled with its typical value."), "info")
        else:
            self.problem.hide()


def _number_lines(prediction: Prediction) -> Iterator[tuple[str, str, str]]:
    """Each target's name, value and interval."""
    rows = zip(prediction.targets, prediction.outputs[0], prediction.low[0], prediction.high[0], strict=True)
    for target, value, low, high in rows:
        interval = "" if np.isnan(low) else tr("90% interval: {low} to {high}", low=low, high=high)
        yield target.name, format_number(value), interval


def _class_lines(prediction: Prediction) -> Iterator[tuple[str, str, str]]:
    """The predicted class, then the outputs of the likeliest."""
    target = prediction.targets[0]
    outputs = prediction.outputs[0]
    yield target.name, prediction.answer_columns()[0].text(0) or "–", ""
    if np.isnan(outputs).all():
        return
    for code in np.argsort(-outputs)[:_MOST_CLASSES]:
        yield target.levels[code], f"{outputs[code]:.1%}", ""

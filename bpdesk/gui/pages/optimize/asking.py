"""What the parts of the form have in common."""

from __future__ import annotations

import math
from dataclasses import dataclass

from PySide6.QtWidgets import QFrame

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext, shown_value, typed_value
from bpdesk.analysis.recipes.names import Names
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.variables import Variable
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import set_look

NUMBER = Variable("", "number", 0, 0, 0)


@dataclass(frozen=True, eq=False)
class Asking:
    """The project's demands, in the names that the subject's model uses."""

    context: AnalysisContext
    names: Names
    constraints: Constraints


class FormCard(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        set_look(self, "card")
        self._document = document
        self.asking: Asking
        self.problem = Banner()

    def show_demands(self, asking: Asking) -> None:
        self.asking = asking
        self.problem.hide()

    def ask(self, constraints: Constraints) -> None:
        self._document.edit(tr("Goals and rules"), constraints=constraints)


def text_of(value: float | None, variable: Variable = NUMBER) -> str:
    if value and variable.kind == "number" and abs(value) >= 1e8 and float(short := f"{value:.4g}") == value:
        return short
    return "" if value is None else shown_value(variable, value, 10)


def value_of(text: str, variable: Variable = NUMBER) -> float | None:
    if not text:
        return None
    if not math.isfinite(value := typed_value(variable, text)):
        raise BpdeskError("not_a_value", "“{text}” cannot be read as a value.", text=text)
    return value

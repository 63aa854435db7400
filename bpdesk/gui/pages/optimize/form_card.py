"""What the parts of the form have in common."""

import math
from dataclasses import dataclass

from PySide6.QtWidgets import QFrame

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext, shown_value, typed_value
from bpdesk.analysis.recipes.names import NameResolver
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.units import split_measure
from bpdesk.data.variables import Variable
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import set_look

_NUMBER = Variable("", "number", 0, 0, 0)
_LONG_NUMBER = 1e8  # from here on, a round number is written with an exponent


@dataclass(frozen=True, eq=False)
class FormState:
    """What the form shows: the project's constraints, in the names that the run's model uses."""

    context: AnalysisContext
    names: NameResolver
    constraints: Constraints


class FormCard(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        set_look(self, "card")
        self._document = document
        self.state: FormState
        self.problem = Banner()

    def show_state(self, state: FormState) -> None:
        self.state = state
        self.problem.hide()

    def set_constraints(self, constraints: Constraints) -> None:
        self._document.edit(tr("Goals and constraints"), constraints=constraints)


def text_of(value: float | None, variable: Variable = _NUMBER) -> str:
    if value and variable.kind == "number" and abs(value) >= _LONG_NUMBER and float(f"{value:.4g}") == value:
        return f"{value:.4g}"
    return "" if value is None else shown_value(variable, value, 10)


def value_of(text: str, variable: Variable = _NUMBER) -> float | None:
    if not text:
        return None
    value = typed_value(variable, text)
    if not math.isfinite(value):
        raise BpdeskError("not_a_value", "“{text}” cannot be read as a value.", text=text)
    return value


def step_of(text: str, variable: Variable) -> float | None:
    """A step is a difference, so 5 K is 5 °C. That of a date is a plain number."""
    value = value_of(text, variable if variable.kind == "number" else _NUMBER)
    if value is None or not (measure := split_measure(text)):
        return value
    return float(f"{value - (value_of(f'0 {measure[1]}', variable) or 0):.10g}")

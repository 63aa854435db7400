"""The factors and the results of a new plan, as tables to type into."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from bpdesk.analysis.constraints import AIM_NAMES, Goal
from bpdesk.analysis.plans.factors import Factor, levels_in
from bpdesk.analysis.plans.plan import MOST_FACTORS
from bpdesk.core.messages import tr
from bpdesk.data.units import split_heading, split_measure
from bpdesk.data.variables import Variable
from bpdesk.gui.pages.optimize.form_card import step_of, text_of, value_of
from bpdesk.gui.widgets.basics import column, popup_menu
from bpdesk.gui.widgets.form_table import Cell, FormTable

Line = TypeVar("Line", bound="_FactorLine | Goal")


@dataclass(frozen=True)
class _FactorLine:
    name: str
    low: float | None = None
    high: float | None = None
    step: float | None = None
    levels: tuple[str, ...] = ()
    is_part: bool = False


class _Form(QWidget, Generic[Line]):
    """Typing a name into the first empty line adds one, and clearing a name removes its line."""

    changed = Signal()

    def __init__(self, name: str, headings: list[str], widths: tuple[int, ...], invitation: str) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.units: dict[str, str] = {}  # For a name that states none, the first that was typed with a number.
        self._invitation, self._width = invitation, len(headings)
        self.table = FormTable(name, headings, widths, self._cells)
        self.table.setTabKeyNavigation(True)
        self.table.form.renew(MOST_FACTORS)
        self.setLayout(column(self.table))

    def new_line(self, name: str) -> Line:
        raise NotImplementedError

    def value_cells(self, place: int) -> list[Cell]:
        raise NotImplementedError

    def change(self, place: int, **values: Any) -> None:
        self.lines[place] = replace(self.lines[place], **values)
        self._renew()

    def number_cell(self, place: int, field: str, hint: str = "", **others: Any) -> Cell:
        line = self.lines[place]
        text = text_of(getattr(line, field))
        shown = text and f"{text} {self.units.get(line.name, '')}".strip()
        return Cell(shown, hint, partial(self._set_number, place, field, others))

    def _set_number(self, place: int, field: str, others: dict[str, Any], text: str) -> None:
        line, measure = self.lines[place], split_measure(text)
        has_others = any(getattr(line, other, None) is not None for other in {"low", "high", "step"} - {field})
        unit = self.units.get(line.name, "")
        if not (unit and has_others):
            unit = measure[1] if measure and not split_heading(line.name).unit else ""
        value = (step_of if field == "step" else value_of)(text, Variable(line.name, "number", 0, 0, 0, unit=unit))
        self.units[line.name] = unit
        self.change(place, **{field: value}, **others)

    def _cells(self, place: int) -> list[Cell]:
        if place > len(self.lines):
            return [Cell()] * self._width
        if place == len(self.lines):
            return [Cell("", self._invitation, self._add), *[Cell()] * (self._width - 1)]
        return [Cell(self.lines[place].name, enter=partial(self._rename, place)), *self.value_cells(place)]

    def _add(self, name: str) -> None:
        self.lines.append(self.new_line(name))
        self._renew()

    def _rename(self, place: int, name: str) -> None:
        unit = self.units.pop(self.lines[place].name, "")
        if name:
            if unit and not split_heading(name).unit:
                self.units[name] = unit
            self.change(place, name=name)
        else:
            del self.lines[place]
            self._renew()

    def _renew(self) -> None:
        self.table.form.renew(MOST_FACTORS)
        self.changed.emit()


class FactorForm(_Form[_FactorLine]):
    def __init__(self) -> None:
        headings = [tr("Factor"), tr("Minimum"), tr("Maximum"), tr("Step"), tr("Or these levels"), tr("Mixture")]
        super().__init__(tr("Factors"), headings, (70, 70, 80, 110, 60), tr("Add a factor…"))

    @property
    def factors(self) -> list[Factor]:
        def given(value: float | None) -> float:
            return math.nan if value is None else value

        return [Factor(line.name, given(line.low), given(line.high), line.step, line.levels) for line in self.lines]

    @property
    def parts(self) -> list[str]:
        return [line.name for line in self.lines if line.is_part]

    def new_line(self, name: str) -> _FactorLine:
        return _FactorLine(name)

    def value_cells(self, place: int) -> list[Cell]:
        line = self.lines[place]
        return [
            self.number_cell(place, "low", levels=()),
            self.number_cell(place, "high", levels=()),
            self.number_cell(place, "step", "" if line.levels else tr("automatic"), levels=()),
            Cell(", ".join(line.levels), enter=partial(self._set_levels, place)),
            Cell(click=partial(self.change, place, is_part=not line.is_part), ticked=line.is_part),
        ]

    def _set_levels(self, place: int, text: str) -> None:
        self.units.pop(self.lines[place].name, None)
        self.change(place, levels=levels_in(text), low=None, high=None, step=None)


class ResultForm(_Form[Goal]):
    def __init__(self) -> None:
        headings = [tr("Result"), tr("Aim"), tr("At least"), tr("At most")]
        super().__init__(tr("Results"), headings, (110, 80, 80), tr("Add a result…"))

    def new_line(self, name: str) -> Goal:
        return Goal(name)

    def value_cells(self, place: int) -> list[Cell]:
        aim = Cell(f"{AIM_NAMES[self.lines[place].aim]} ▾", click=partial(self._choose_aim, place))
        return [aim, self.number_cell(place, "low"), self.number_cell(place, "high")]

    def _choose_aim(self, place: int) -> None:
        menu = popup_menu(self)
        for aim in ("none", "maximize", "minimize"):
            menu.addAction(str(AIM_NAMES[aim]), partial(self.change, place, aim=aim))
        cell = self.table.visualRect(self.table.form.index(place, 1))
        menu.popup(self.table.viewport().mapToGlobal(cell.bottomLeft()))

"""A model's predictions for some rows, and their columns in a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.table import Column, Table, distinct_names
from bpdesk.data.variables import Variable

NO_CLASS = -2  # The code of a row that has no input at all.
INVALID_CLASS = phrase("(invalid)")


@dataclass(frozen=True, eq=False)
class Prediction:
    """`outputs`, `low` and `high` (the 90% interval) are rows x targets; for a class, `outputs` is rows x classes.

    `prediction["strength_low"]` gives a column of `table()`, and `numpy.asarray(prediction)` the predicted values.
    """

    inputs: tuple[Variable, ...]
    targets: tuple[Variable, ...]
    raw: np.ndarray
    outputs: np.ndarray
    low: np.ndarray
    high: np.ndarray
    classes: np.ndarray | None
    extrapolation: np.ndarray
    notes: tuple[Message, ...] = ()

    def answer_columns(self, in_words: bool = False) -> tuple[Column, ...]:
        """Per target the prediction with its interval or its class probabilities, then the extrapolation flag.

        They have the names that scripts rely on or, `in_words`, headings for people.
        """

        def heading(part: str, name: str = "", level: str = "") -> str:
            return _in_words(part, name, level) if in_words else "_".join(filter(None, (name, part, level)))

        if self.classes is not None:
            target = self.targets[0]
            columns = [class_column(heading("predicted", target.name), target, self.classes)]
            columns += [
                Column(heading("probability", target.name, level), "number", self.outputs[:, index])
                for index, level in enumerate(target.levels)
            ]
        else:
            columns = [
                Column(heading(part, target.name), "number", values[:, index])
                for index, target in enumerate(self.targets)
                for part, values in (("predicted", self.outputs), ("low", self.low), ("high", self.high))
            ]
        return (*columns, Column(heading("extrapolation"), "number", self.extrapolation.astype(float)))

    def table(self, source: Table | None = None) -> Table:
        """The inputs, then the answers. Given the `source` table, the inputs are as the user wrote them there."""
        inputs = [
            replace(given, name=variable.name)
            if source and (given := source.find(variable.name))
            else variable.column(self.raw[:, index])
            for index, variable in enumerate(self.inputs)
        ]
        return with_answers(inputs, self.answer_columns())

    def __len__(self) -> int:
        return len(self.outputs)

    def __getitem__(self, name: str) -> np.ndarray:
        column = self.table()[name]
        if column.kind == "category":
            return np.array([column.text(row) for row in range(len(self))])
        return column.values

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        values = self.outputs if self.classes is None else self[f"{self.targets[0].name}_predicted"]
        return np.array(values, dtype=dtype, copy=copy)


def with_answers(columns: Sequence[Column], answers: Sequence[Column]) -> Table:
    """The user's columns, then the answers. One that is named like an answer is renamed, since scripts go by name."""
    names = distinct_names(column.name for column in (*answers, *columns))[len(answers) :]
    return Table((*(replace(column, name=name) for column, name in zip(columns, names, strict=True)), *answers))


def class_column(name: str, target: Variable, codes: np.ndarray) -> Column:
    """Class codes as text; the code -1 reads as invalid, and `NO_CLASS` is left empty."""
    levels = (*target.levels, str(INVALID_CLASS))
    return Column(name, "category", np.where(codes == NO_CLASS, np.nan, codes % len(levels)), levels)


def _in_words(part: str, name: str, level: str) -> str:
    return {
        "predicted": tr("{name}: predicted", name=name),
        "low": tr("{name} low", name=name),
        "high": tr("{name} high", name=name),
        "probability": tr("Probability of {level}", level=level),
        "extrapolation": tr("Outside the data"),
    }[part]

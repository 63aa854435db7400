"""A workspace's matrices: what their names say, which way round they lie, and their columns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

import numpy as np

Orientation = Literal["rows", "columns"]
_FEW_VARIABLES = 20  # A wide matrix with fewer rows than this has a variable in each.
_INPUT = re.compile(r"inputs?|in|features?|data|^[px]|(?<=[._])[px]$", re.IGNORECASE)
_OUTPUT = re.compile(
    r"outputs?|out(?![a-z])|targets?|labels?|class(es)?|(^|(?<=[._]))[ty](?=$|[_\d]|t$|n$)", re.IGNORECASE
)
_HEADINGS = re.compile(r"name|head|col|var|feature|field|title|te?xt", re.IGNORECASE)
_SET = re.compile(
    r"(?P<training>(?i:train(ing)?|trn))|(?P<test>(?<!la)(?i:test(ing)?|tst))|"
    r"(?P<validation>(?i:valid(ation)?)|(?i:(^|(?<=_)|(?<=^[pxty]))val($|(?=_))))"
)


@dataclass(frozen=True, eq=False)
class Matrix:
    """`values` is a 2-D array. A table has `fields`, its named columns, instead."""

    name: str
    values: np.ndarray | None = None
    fields: Sequence[tuple[str, np.ndarray]] = ()

    @classmethod
    def of(cls, name: str, content: Any) -> Matrix:
        """A cell array with a row of texts above its numbers, as `xlsread` gives, is a table."""
        if not isinstance(content, np.ndarray):
            return cls(name, fields=content)
        if content.dtype == object and min(content.shape) > 1:
            has_names = all(isinstance(cell, str) for cell in content[0])
            if has_names and not all(isinstance(cell, str) for cell in content[1]):
                return cls(name, fields=list(zip(content[0], content[1:].T, strict=True)))
        return cls(name, content)

    @property
    def shape(self) -> tuple[int, int]:
        if self.values is None:
            return len(self.fields[0][1]), len(self.fields)
        return self.values.shape[0], self.values.shape[1]

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def label(self) -> str:
        return f"{self.name} ({self.shape[0]} × {self.shape[1]})"

    @property
    def subset(self) -> str | None:
        """Training, validation or test, if the name says so."""
        return found.lastgroup if (found := _SET.search(self.name)) else None

    @property
    def stem(self) -> str:
        """The name without its subset: P for P_train and P_test."""
        return re.sub(r"(?<=\.)_|_(?=[._])", "", _SET.sub("", self.name, 1)).strip("_")

    @property
    def is_output(self) -> bool:
        """By its name. A t that rises evenly is the time."""
        if self.stem == "t" and self.values is not None and min(self.shape) == 1 and self.values.dtype.kind in "fiu":
            steps = np.diff(self.values.ravel())
            if steps[0] > 0 and np.allclose(steps, steps[0], 1e-3):
                return False
        return bool(_OUTPUT.search(self.stem))

    @property
    def is_headings(self) -> bool:
        """Whether it may be a list of the columns' names."""
        if self.values is None or min(self.shape) > 1 or self.is_output or not _HEADINGS.search(self.name):
            return False
        return all(isinstance(cell, str) for cell in self.values.flat)

    def pairs_with(self, output: Matrix) -> bool:
        """P goes with T, input_train with output_train, and Pn with Tn."""
        if self.is_output or not output.is_output or not _INPUT.search(self.stem) or self.subset != output.subset:
            return False
        return _INPUT.sub("", self.stem, 1).lower() == _OUTPUT.sub("", output.stem, 1).lower()

    def extent(self, orientation: Orientation) -> tuple[int, int]:
        """The numbers of samples and of columns. A vector may lie either way, and a table only one."""
        rows, columns = self.shape
        is_turned = self.values is not None and (rows == 1 or (orientation == "columns" and columns > 1))
        return (columns, rows) if is_turned else (rows, columns)

    def columns(self, orientation: Orientation) -> list[tuple[str, np.ndarray]]:
        if self.values is None:
            return list(self.fields)
        samples, count = self.extent(orientation)
        is_turned = self.shape != (samples, count) or (samples == count and orientation == "columns")
        name = re.sub(r"\{(\d+)\}", r"_\1", self.name)
        stem = f"{name}_" if name[-1].isdigit() else name
        names = [name] if count == 1 else [f"{stem}{number + 1}" for number in range(count)]
        return list(zip(names, self.values if is_turned else self.values.T, strict=True))


# The matrices that lie side by side, each as a list of its subsets, which lie one below another.
Stacks = list[list[Matrix]]


def stacks_of(matrices: Sequence[Matrix]) -> Stacks:
    """Each matrix for validation or test goes below the one of its name that is for training, if there is one."""
    stacks = {matrix: [matrix] for matrix in matrices}
    for subset, any_case in product(("validation", "test"), (False, True)):
        for extra in [matrix for matrix in stacks if matrix.subset == subset]:
            bases = [base for base in stacks if base.subset in ("training", None)]
            bases = [base for base in bases if base.stem.casefold() == extra.stem.casefold()]
            bases = [base for base in bases if any_case or base.stem == extra.stem]
            bases = [base for base in bases if all(each.subset != subset for each in stacks[base])]
            if bases:
                stacks[min(bases, key=lambda base: base.subset is None)] += stacks.pop(extra)
    return list(stacks.values())


def agree(stacks: Stacks, orientation: Orientation) -> bool:
    """Whether matrices side by side have as many samples, and those one below another as many columns."""
    extents = [[matrix.extent(orientation) for matrix in stack] for stack in stacks]
    samples = {tuple(count for count, _ in stack) for stack in extents}
    return len(samples) == 1 and all(len({columns for _, columns in stack}) == 1 for stack in extents)


def orientation_of(stacks: Stacks) -> Orientation:
    """The way in which the counts agree; if both do, rows, unless the columns are many times more."""
    if not agree(stacks, "rows"):
        return "columns"
    shapes = [stack[0].shape for stack in stacks]
    rows, columns = max(shapes, key=min)
    is_wide = rows < _FEW_VARIABLES and columns > 2 * rows
    all_as_wide = all(shape[1] == columns or shape == (columns, 1) for shape in shapes)
    return "columns" if is_wide and all_as_wide and agree(stacks, "columns") else "rows"

"""A run made ready for analysis: its rows as raw matrices, its mixtures, and its predictions for any row."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property

import numpy as np

from bpdesk.analysis.constraints import Constraints
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, format_number
from bpdesk.data.matching import in_variable_unit
from bpdesk.data.result_texts import censored_cells
from bpdesk.data.sparse_columns import without_inputs
from bpdesk.data.splits import Split, subsample
from bpdesk.data.variables import Variable, raw_values
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.uncertainty.sums import Relation, find_relations

Progress = Callable[[float], None]

_SAMPLE_ROWS = 2000
_BLOCK_CELLS = 1 << 21
_WILD_SPAN = 10  # An input has wild values if its range is this many times that of its middle 90%.
MOST_LEVELS = 8  # an input with no more values than this was set at levels, as in a designed experiment


def no_progress(_fraction: float) -> None:
    """The callback for work whose progress is not shown."""


def part_of(progress: Progress, part: int, parts: int) -> Progress:
    """The callback for one of several equal parts of the work."""
    return lambda fraction: progress((part + fraction) / parts)


def shown_value(variable: Variable, value: float, digits: int = 4) -> str:
    """A raw value as the user knows it."""
    return format_number(value, digits) if variable.kind == "number" else variable.column(np.array([value])).text(0)


def typed_value(variable: Variable, text: str) -> float:
    """The raw value of a text, read as a table's cell would be. NaN if it is no value of this variable."""
    from bpdesk.data.reading import typed_column

    typed = typed_column(variable.name, [text], variable.kind)
    try:
        return float(raw_values(in_variable_unit(typed, variable), variable)[0][0])
    except BpdeskError:  # A unit that cannot be converted.
        return np.nan


class AnalysisContext:
    """What every analysis of a run shares. `responses` names the model's outputs.

    A mixture is a set of inputs with a fixed sum. Unless `constraints` declare the mixtures, the data shows them.
    Only the `free` inputs can be set. The model computes the others from them.
    """

    def __init__(self, run: Run, constraints: Constraints | None = None) -> None:
        task = task_of(run.settings)
        task.require("explore")
        self.model_note = task.model_note
        self.table = run.model_table
        self.run = run
        self.model = run.model
        self.inputs = run.model.inputs
        self.names = tuple(variable.name for variable in self.inputs)
        self.free = run.model.derived.free
        target = self.model.targets[0]
        self.classifies = self.model.coding is not None
        self.responses = tuple(f"{target.name} = {level}" for level in target.levels) or self.model.output_names
        self.low, self.high, self.typical = np.array([(v.low, v.high, v.typical) for v in self.inputs]).T
        self.is_category = np.array([variable.kind == "category" for variable in self.inputs])
        self.spans = np.where(self.is_category | (self.high == self.low), 1.0, self.high - self.low)
        ranges = [(0.0, 1.0)] * len(target.levels) or [(t.low, t.high) for t in self.model.targets]
        self.response_low, self.response_high = np.array(ranges).T
        self.response_spans = self.response_high - self.response_low
        self._declared = constraints.in_terms_of(self.names).mixtures if constraints else None

    def prepare(self) -> None:
        """Work out now, perhaps in another thread, what is otherwise worked out when it is first needed."""
        _ = self.relations, self.mixtures, self.bulk, self.run.answers

    @cached_property
    def measured(self) -> np.ndarray:
        """The table's rows that have an answer and are not excluded."""
        return np.flatnonzero(self.run.split != Split.UNUSED)

    @cached_property
    def sample_rows(self) -> np.ndarray:
        return subsample(self.measured, _SAMPLE_ROWS)

    @cached_property
    def raw_sample(self) -> np.ndarray:
        """The raw matrix of `sample_rows`, with NaN for an empty cell."""
        return self.run.raw(self.sample_rows)

    @cached_property
    def sample(self) -> np.ndarray:
        return np.where(np.isnan(self.raw_sample), self.typical, self.raw_sample)

    @cached_property
    def bulk(self) -> tuple[np.ndarray, np.ndarray]:
        """Each input's lowest and highest value, less the few so wild that the rest would shrink to a point."""
        low, high = np.quantile(self.sample, [0.05, 0.95], axis=0)
        width = high - low
        wild = (width > 0) & (self.spans > _WILD_SPAN * width) & ~self.is_category
        return (
            np.where(wild, np.maximum(self.low, low - width), self.low),
            np.where(wild, np.minimum(self.high, high + width), self.high),
        )

    @cached_property
    def relations(self) -> tuple[Relation, ...]:
        return self.model.domain.sums if self.model.domain else find_relations(self.raw_sample, self.inputs)

    @cached_property
    def mixtures(self) -> tuple[list[int], ...]:
        """Each as the indices of its inputs. A declared column that is not a number among them is passed over."""
        if self._declared is None:
            mixtures = [list(relation.columns) for relation in self.relations if relation.is_mixture]
        else:
            numbers = {v.name: index for index, v in enumerate(self.inputs) if v.kind == "number" and not v.derivation}
            mixtures = [[numbers[name] for name in parts if name in numbers] for parts in self._declared]
        return tuple(parts for parts in mixtures if len(parts) > 1)

    def unit_of(self, name: str) -> str:
        """Of an input or a target. A formula has none."""
        return next((each.unit for each in (*self.inputs, *self.model.targets) if each.name == name), "")

    def verdict_on(self, targets: Collection[str]) -> Message:
        """The verdict on the weakest of these targets; with none, on the weakest of all."""
        return self.run.verdict.about(targets).headline

    def mixture_sum(self, parts: list[int]) -> float:
        """Its constant value in the data, or else its median."""
        exact = (r.low for r in self.relations if r.is_mixture and set(r.columns) == set(parts))
        return next(exact, float(f"{np.median(self.sample[:, parts].sum(axis=1)):.4g}"))

    def raw(self, rows: np.ndarray) -> np.ndarray:
        """Rows of the table. An empty cell gets its input's typical value."""
        values = self.run.raw(rows)
        return np.where(np.isnan(values), self.typical, values)

    def measured_blocks(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Every measured row, though it only reads <0.01, and its raw values. Empty cells stay empty."""
        censored = {row for target in self.model.targets for row in censored_cells(self.table[target.name])}
        roles = self.run.model_roles
        censored -= {*roles.excluded, *without_inputs([self.table[name] for name in roles.inputs]).tolist()}
        measured = np.union1d(self.measured, np.array(list(censored), int))
        size = _BLOCK_CELLS // len(self.inputs)
        for start in range(0, len(measured), size):
            rows = measured[start : start + size]
            yield rows, self.run.raw(rows)

    def assess(self, raw: np.ndarray, targets: Collection[str] = ()) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Outputs, their standard deviations (0 where unknown), and how far each row is outside the data (over 1).

        If some `targets` are named, it does not matter where the others were measured.
        """
        assessment = self.model.assess(raw)
        distance = assessment.distance_for(targets) if targets else assessment.distance
        return assessment.outputs, np.nan_to_num(assessment.spread), distance

    def distances(self, raw: np.ndarray, point: np.ndarray) -> np.ndarray:
        """Each row's distance from `point`. An input's whole range counts as 1, and so does another category."""
        steps = raw - point
        steps /= self.spans
        np.copyto(steps, 0.5, where=np.isnan(steps))
        steps[:, self.is_category] = steps[:, self.is_category] != 0
        steps[:, list(self.model.derived.order)] = 0
        return np.sqrt(np.vecdot(steps, steps))

    def moved(self, raw: np.ndarray, changes: dict[int, np.ndarray]) -> np.ndarray:
        """Rows with some inputs set, by index. A mixture's other parts make room, keeping their proportions.

        Where they cannot, because the parts set exceed the sum, they stop at zero and the sum is broken.
        """
        rows = np.array(np.broadcast_to(raw, (len(next(iter(changes.values()))), raw.shape[-1])))
        for index, values in changes.items():
            rows[:, index] = values
        for parts in self.mixtures:
            others = [part for part in parts if part not in changes]
            if 0 < len(others) < len(parts):
                room = raw[..., parts].sum(axis=-1) - rows[:, [part for part in parts if part in changes]].sum(axis=1)
                shares = np.maximum(rows[:, others], 0)
                shares[shares.sum(axis=1) == 0] = self.spans[others]
                rows[:, others] = shares * (np.maximum(room, 0) / shares.sum(axis=1))[:, None]
        return self.model.derived.completed(rows)

    def with_values(self, point: np.ndarray, values: dict[int, float]) -> np.ndarray:
        """The point with some inputs set. The parts of a mixture cannot exceed the whole."""
        changes = {index: np.array([value], dtype=float) for index, value in values.items()}
        for parts in self.mixtures:
            room = point[parts].sum()
            for index in (index for index in changes if index in parts):
                changes[index] = np.minimum(changes[index], room)
                room -= changes[index][0]
        return self.moved(point, changes)[0]

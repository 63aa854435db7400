"""A model's outputs for some rows, how far each row is outside the data, and why."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.table import Table, list_cells
from bpdesk.data.variables import Variable
from bpdesk.model.predictor.bounds import held_at
from bpdesk.model.uncertainty.extrapolation import TrainingDomain
from bpdesk.model.uncertainty.missing_regions import MissingRegion
from bpdesk.model.uncertainty.safeguards import beyond_targets, failing, unmeasured

_MOST_ROWS_NAMED = 8
_MOST_REASONS_A_ROW = 3
_UNDEFINED_DISTANCE = 2.0  # A row in which a formula has no value is outside the data.
_Reasons = Iterator[tuple[Message, np.ndarray]]


@dataclass(frozen=True, eq=False)
class Assessment:
    """`outputs`, their values before clipping, and their standard deviation (NaN without intervals) are rows x outputs.

    The measures are over 1 where a row is outside the data. `input_measures` are the domain's, measures x rows.
    `excess` (over the targets seen) and `disagreement` (between the parts) are rows x targets, or have no columns.
    `unmeasured` has a measure for each target that was not measured everywhere, and `failing` for each region of
    failed runs.
    `undefined` marks, for each derived input, the rows where its formula has no value.
    """

    inputs: tuple[Variable, ...]
    targets: tuple[Variable, ...]
    domain: TrainingDomain | None
    raw: np.ndarray
    outputs: np.ndarray
    unbounded: np.ndarray
    spread: np.ndarray
    input_measures: np.ndarray
    unmeasured: dict[int, np.ndarray]
    failing: dict[MissingRegion, np.ndarray]
    excess: np.ndarray
    disagreement: np.ndarray
    undefined: dict[int, np.ndarray]

    @cached_property
    def distance(self) -> np.ndarray:
        """Each row's largest measure: over 1 is extrapolation."""
        return self.distance_for([target.name for target in self.targets])

    def distance_for(self, names: Collection[str]) -> np.ndarray:
        """The same, wherever targets other than these were measured."""
        undefined = [_UNDEFINED_DISTANCE * rows for rows in self.undefined.values()]
        outputs = {output for output, target in enumerate(self.targets) if target.name in names}
        own = [measure for output, measure in self.unmeasured.items() if output in outputs]
        own += [measure for region, measure in self.failing.items() if outputs.intersection(region.outputs)]
        return np.fmax.reduce(np.vstack([self.input_measures, self.excess.T, self.disagreement.T, *undefined, *own]))

    def reasons(self) -> _Reasons:
        """Each reason for a flag, in a few words, with a mask of the rows that it holds for."""
        return ((reason, rows) for reason, rows in self._possible_reasons() if rows.any())

    def remark(self, row: int) -> Message | None:
        """A sentence on one row, if it is flagged or was clipped."""
        if reasons := [reason for reason, rows in self.reasons() if rows[row]]:
            first, *others = reasons[:_MOST_REASONS_A_ROW]
            for other in others:
                first = Message("part.two_reasons", "{first}; {second}", first=first, second=other)
            return Message("outside.case", "This case is outside the training data: {reasons}.", reasons=first)
        clips = [clip for clip, rows in self.clips() if rows[row]]
        return Message("at_limit.case", "Clipped: {clips}.", clips=clips) if clips else None

    def notes(self, table: Table) -> Iterator[Message]:
        """A note for each reason and each limit that was met, naming those rows of `table`."""
        for reason, rows in self.reasons():
            yield Message(
                "outside.rows", "Outside the data ({rows}): {reason}.", rows=_name(table, rows), reason=reason
            )
        for clip, rows in self.clips():
            yield Message("at_limit.rows", "Clipped ({rows}): {clip}.", clip=clip, rows=_name(table, rows))

    def _possible_reasons(self) -> _Reasons:
        for index, rows in self.undefined.items():
            yield Message("outside.undefined", "“{name}” cannot be computed", name=self.inputs[index].name), rows
        if self.domain:
            yield from self.domain.reasons(self.raw, self.input_measures, self.inputs)
        for region, measure in self.failing.items():
            yield failing(region, self.targets), measure > 1
        for output, measure in self.unmeasured.items():
            yield unmeasured(self.targets[output]), (measure > 1) & ~(self.input_measures > 1).any(axis=0)
        yield from beyond_targets(self.targets, self.excess > 1)
        for target, rows in zip(self.targets, self.disagreement.T > 1, strict=False):
            yield Message("outside.disagreement", "the model's networks disagree on “{name}”", name=target.name), rows

    def clips(self) -> _Reasons:
        """Each bound that changed an output. Only outputs that are checked against their targets count."""
        for index, target in enumerate(self.targets[: self.excess.shape[1]]):
            outputs, unbounded = self.outputs[:, index], self.unbounded[:, index]
            for rows in (unbounded < outputs, unbounded > outputs):
                if rows.any():
                    yield held_at(target.name, outputs[rows.argmax()]), rows


def _name(table: Table, marked: np.ndarray) -> Message:
    """The first few marked rows, numbered as in the table's file if it has one."""
    rows = np.flatnonzero(marked)
    first = rows[:_MOST_ROWS_NAMED]
    if table.source_rows is not None and (table.source_rows[first] >= 0).all():
        first = table.source_rows[first]
    if len(rows) == 1:
        return Message("part.row_number", "row {row}", row=first[0] + 1)
    return list_cells([Message("part.row_numbers", "[row|rows] {rows}", rows=first + 1)], len(rows) - len(first) + 1)

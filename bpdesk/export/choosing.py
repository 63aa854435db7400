"""What a run exports: its model, a forecast's single step, or a compression's codes; in full or simplified."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from bpdesk.core.messages import Message, phrase
from bpdesk.distillation import simplify, simplify_codes, simplify_forecast
from bpdesk.export.context import ExportContext
from bpdesk.export.forecasting import TimedStep, timed
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.step import single_step
from bpdesk.results.tables import number_scores, row_sets

_GROWTH_NOTE = phrase(
    "The model works on changes, so a series that has grown past its range is flagged but may still be forecast well."
)


def export_context(run: Run, name: str) -> ExportContext:
    # The file is made to be passed on, so it does not quote cells of the table.
    verdict = tuple(line for line in run.verdict.lines() if line.code != "suspect_rows")
    if run.forecast:
        step = single_step(run)
        carries_values = len(step.model.parts) > len(run.model.parts)
        notes = (*step.notes, _GROWTH_NOTE) if carries_values else step.notes
        return _stepping(ExportContext(name, step.model, verdict, notes=notes), timed(step, run.forecast))
    units = {column.name: column.unit for column in run.table.columns}
    if run.compression:
        note = phrase("The outputs are the codes to which a row is compressed.")
        return ExportContext(name, run.compression.coder, verdict, notes=(note,), units=units)
    return ExportContext(name, run.model, verdict, errors=_unseen_errors(run), units=units)


def simplified_context(
    run: Run, name: str, neurons: int | None = None, progress: Callable[[float], None] = lambda _: None
) -> ExportContext:
    full = export_context(run, name)
    headline = Message(
        "unchecked", "This is a simplified copy of a model. Of the full one: {verdict}", verdict=full.verdict[0]
    )
    copy = replace(full, verdict=(headline, *full.verdict[1:]))
    if run.forecast:
        step, cost = simplify_forecast(run, neurons, progress)
        return _stepping(replace(copy, cost=cost), timed(step, run.forecast))
    if run.compression:
        coder, cost = simplify_codes(run.compression.coder, run, neurons, progress)
        return replace(copy, model=coder, cost=cost)
    simple = simplify(run, neurons, progress)
    errors = {cost.name: cost.simple for cost in simple.costs if simple.unseen and cost.name in full.errors}
    return replace(copy, model=simple.model, cost=simple.lines, errors=errors)


def _stepping(context: ExportContext, step: TimedStep) -> ExportContext:
    return replace(context, model=replace(step.step.model, inputs=step.inputs), single_step=step)


def _unseen_errors(run: Run) -> dict[str, float]:
    """From the cross-validation, as the verdict is, or else from the test rows."""
    unseen = [rows for rows in row_sets(run) if rows.key in ("cross_validation", "test")]
    if run.model.coding or not unseen:
        return {}
    errors = {target.name: number_scores(unseen[0], index)[0].rmse for index, target in enumerate(run.model.targets)}
    return {name: error for name, error in errors.items() if math.isfinite(error)}

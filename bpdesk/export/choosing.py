"""What a run exports, in full or simplified."""

from __future__ import annotations

from functools import partial

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.distillation import MOST_NEURONS, Progress, distil
from bpdesk.export.context import ExportContext
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Exported
from bpdesk.model.tasks.registry import task_of


def export_context(run: Run, name: str) -> ExportContext:
    return _context(run, name, task_of(run.settings).export(run), run.verdict.headline, run.verdict.code)


def simplified_context(
    run: Run, name: str, neurons: int | None = None, progress: Progress = lambda _: None
) -> ExportContext:
    if neurons is not None and not 1 <= neurons <= MOST_NEURONS:
        raise BpdeskError("bad_size", "A simplified network has from 1 to {most} hidden neurons.", most=MOST_NEURONS)
    imitate = partial(distil, neurons=neurons, seed=run.settings.seed, progress=progress)
    headline = Message(
        "unchecked.simplified",
        "This is a simplified copy of a model. Of the full one: {verdict}",
        verdict=run.verdict.headline,
    )
    return _context(run, name, task_of(run.settings).simplify(run, imitate), headline, headline.code)


def _context(run: Run, name: str, exported: Exported, headline: Message, code: str) -> ExportContext:
    # The file is made to be passed on, so it does not quote cells of the table.
    lines = [line for line in run.verdict.lines()[1:] if line.code != "suspect_rows"]
    units = {column.name: column.unit for column in run.model_table.columns}
    return ExportContext(**vars(exported), name=name, verdict=(headline, *lines), verdict_code=code, units=units)

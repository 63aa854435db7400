"""Runs in a few words, and side by side."""

import math
from collections.abc import Sequence

from bpdesk.core.messages import Message, format_number, phrase, tr
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.values import as_typed
from bpdesk.data.table import Column, Table
from bpdesk.engine.defaults import resolved
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.results.differences import data_lines
from bpdesk.results.members import is_direct


def shape_of(run: Run) -> Message:
    """3-8-2, or how many members there are. Those that Auto solved as linear fits are not called networks."""
    parts = run.model.parts
    networks = sum(part.stack.networks for part in parts)
    if networks > 1 and any(is_direct(run, part) for part in parts):
        return phrase("{count} members", count=networks)
    if networks > 1:
        return phrase("{count} networks", count=networks)
    return phrase("{sizes}", sizes="-".join(map(str, parts[0].stack.architecture.sizes)))


def settings_in_words(settings: Settings) -> dict[str, str]:
    """Each setting that has an effect, by key, as the panel shows it."""
    return {
        key: str(phrase("automatic") if value is None else about(key).choices.get(value) or as_typed(value))
        for key, value in resolved(settings)
        if settings.uses(key)
    }


def side_by_side(runs: Sequence[Run]) -> Table:
    """A column for each run: its note and scores, the rows, columns and settings that differ, and how it ended."""
    settings = [settings_in_words(run.settings) for run in runs]
    differing = [key for key in Settings.model_fields if len({chosen[key] for chosen in settings if key in chosen}) > 1]
    scores = [task_of(run.settings).main_scores(run) for run in runs]
    lines = {tr("Note"): [run.comment for run in runs]} if any(run.comment for run in runs) else {}
    lines |= {name: [format_number(one.get(name, math.nan)) for one in scores] for one in scores for name in one}
    lines |= data_lines(runs)
    lines |= {str(about(key).label): [chosen.get(key, "") for chosen in settings] for key in differing}
    lines[tr("Network")] = [str(shape_of(run)) for run in runs]
    lines[tr("Epochs")] = [str(run.outcome.epochs) for run in runs]
    lines[tr("Seconds")] = [format_number(run.outcome.seconds, 2) for run in runs]
    columns = [Column.of_texts(run.title, [cells[index] for cells in lines.values()]) for index, run in enumerate(runs)]
    return Table((Column.of_texts(tr("Run"), lines), *columns))

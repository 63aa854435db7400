"""A sweep or a comparison as a table."""

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.core.settings import Settings
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.studies.comparison import ComparisonResult, Contender
from bpdesk.model.studies.study import START_NAMES
from bpdesk.model.studies.sweep import SweepResult


def short_name(contender: Contender) -> str:
    return str(START_NAMES.get(contender.key, contender.key))


def sweep_table(sweep: SweepResult) -> Table:
    names, unit = _error_names(sweep.targets, sweep.settings)
    lines = [[size, *unit * sweep.held_out[row], *unit * sweep.training[row]] for row, size in enumerate(sweep.sizes)]
    return table_of_lines([phrase("Hidden neurons"), *names], lines)


def comparison_table(comparison: ComparisonResult) -> Table:
    """Means over the seeds, which is what the summary goes by."""
    names, unit = _error_names(comparison.targets, comparison.contenders[0].settings)
    lines = []
    for each in comparison.contenders:
        by_seed = np.column_stack([unit * each.held_out, unit * each.training, each.epochs, each.work, each.seconds])
        lines.append([str(each.label), *np.mean(by_seed, axis=0)])
    return table_of_lines(
        [
            phrase("Algorithm (means over seeds)"),
            *names,
            phrase("Epochs"),
            phrase("Passes over the data"),
            phrase("Time (s)"),
        ],
        lines,
    )


def _error_names(targets: tuple[str, ...], settings: Settings) -> tuple[list[Message], int]:
    """The headings of the error columns, and the factor that puts the errors in their unit."""
    if settings.classifies:
        return [phrase("Held-out error rate %"), phrase("Training error rate %")], 100
    if len(targets) == 1:
        return [phrase("Held-out RMSE"), phrase("Training RMSE")], 1
    held_out = [phrase("Held-out RMSE: {name}", name=name) for name in targets]
    return [*held_out, *(phrase("Training RMSE: {name}", name=name) for name in targets)], 1

"""The verdict's scores as a table."""

from __future__ import annotations

from typing import Any

from bpdesk.core.messages import tr
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.validation.verdict import METHOD_NAMES, Verdict


def verdict_table(verdict: Verdict) -> Table:
    """A line per target and method, and where mixes recur, per kind of mix."""
    classes = any(score.method == "commonest" for target in verdict.targets for score in target.scores)
    mixes = any(target.new_mix for target in verdict.targets)
    lines: list[list[Any]] = []
    for target in verdict.targets:
        for case, own in ((tr("Known mix"), target), (tr("New mix"), target.new_mix)):
            naming = [target.name, case] if mixes else [target.name]
            for score in own.scores if own else ():
                figures = [100 * score.error, 100 * score.spread] if classes else [score.error, score.spread, score.r2]
                lines.append([*naming, str(METHOD_NAMES[score.method]), *figures])
    names = [tr("Target"), tr("Case"), tr("Method")] if mixes else [tr("Target"), tr("Method")]
    names += [tr("Wrong %"), tr("± standard error")] if classes else [tr("RMSE"), tr("± standard error"), tr("R²")]
    return table_of_lines(names, lines)

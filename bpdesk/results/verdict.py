"""The verdict's scores as a table."""

from __future__ import annotations

from typing import Any

from bpdesk.core.messages import phrase
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.validation.verdict import METHOD_NAMES, Verdict

_KNOWN_MIX, _NEW_MIX = phrase("Known mix"), phrase("New mix")


def verdict_table(verdict: Verdict) -> Table:
    """A line per target and method, and where mixes recur, per kind of mix."""
    classes = any(score.method == "commonest" for target in verdict.targets for score in target.scores)
    mixes = any(target.new_mix for target in verdict.targets)
    lines: list[list[Any]] = []
    for target in verdict.targets:
        for case, own in ((_KNOWN_MIX, target), (_NEW_MIX, target.new_mix)):
            for score in own.scores if own else ():
                figures = [100 * score.error, 100 * score.spread] if classes else [score.error, score.spread, score.r2]
                lines.append([target.name, *[str(case)] * mixes, str(METHOD_NAMES[score.method]), *figures])
    spread = phrase("± standard error")
    names = [phrase("Wrong %"), spread] if classes else [phrase("RMSE"), spread, phrase("R²")]
    return table_of_lines([phrase("Target"), *[phrase("Case")] * mixes, phrase("Method"), *names], lines)

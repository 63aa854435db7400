"""The verdict as a table, and in a few words."""

from typing import Any

from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.validation.verdict import METHOD_NAMES, WEAKEST_FIRST, Verdict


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


def verdict_summary(verdict: Verdict) -> str:
    """The headline and any input that gives a target away; then, on a line of its own, how the other targets stand."""
    others = [target for target in verdict.targets if target.sentence != verdict.headline]
    standings = []
    for code in WEAKEST_FIRST:
        names = [target.name for target in others if target.code == code]
        if names and len(verdict.targets) > 1:
            standings.append(_standing(code, names))
    return "\n".join(" ".join(map(str, line)) for line in ([verdict.headline, *verdict.caveats], standings) if line)


def _standing(code: str, names: list[str]) -> Message:
    return {
        "no_signal": phrase("No signal for {names}.", names=names),
        "too_few_rows": phrase("Too few rows to tell for {names}.", names=names),
        "worse_than_simple": phrase("Worse than a simple method for {names}.", names=names),
        "same_as_simple": phrase("Level with a simple method for {names}.", names=names),
        "better": phrase("Better than simple methods for {names}.", names=names),
    }[code]

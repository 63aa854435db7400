"""The verdict as a table, and in a few words."""

from typing import Any

from bpdesk.core.messages import phrase, tr
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.predictor.scales import name_on_scale
from bpdesk.model.validation.metrics import interval_text
from bpdesk.model.validation.verdict import GRADES, Verdict


def verdict_table(verdict: Verdict) -> Table:
    """A line per target and method and, where the rows come in groups, for new groups and for known ones."""
    classes = any(target.classifies for target in verdict.targets)
    priced = any(score.cost >= 0 for target in verdict.targets for score in target.scores)
    grouped = any(target.other for target in verdict.targets)
    cases = {"new": tr("New groups"), "known": tr("Known groups"), None: ""}
    lines: list[list[Any]] = []
    for target in verdict.targets:
        for own in filter(None, (target, target.other)):
            name = name_on_scale(target.name, target.logarithmic)
            naming = [name, cases[own.reading]] if grouped else [name]
            for score in own.scores:
                figures: list[Any] = [score.error, score.spread, score.r2]
                if classes:
                    interval = interval_text(score.auc_low, score.auc_high)
                    figures = [100 * score.error, 100 * score.spread, score.auc, interval, score.log_loss]
                if priced:
                    figures.append(score.cost)
                lines.append([*naming, str(own.method_name(score.method)), *figures])
    names = [tr("Target"), tr("Scores are for"), tr("Method")] if grouped else [tr("Target"), tr("Method")]
    if classes:
        names += [tr("Error rate %"), tr("± standard error"), tr("AUC"), tr("AUC, 95% interval"), tr("Log loss")]
        return table_of_lines([*names, tr("Cost per row")] if priced else names, lines)
    return table_of_lines([*names, tr("RMSE"), tr("± standard error"), tr("R²")], lines)


def verdict_summary(verdict: Verdict, advice: bool = False) -> str:
    """The headline; then, on a line of its own, the other targets' grades and, with `advice`, what to do."""
    unsaid = [caveat for caveat in verdict.caveats if caveat not in verdict.parts]
    more = []
    for grade, word in GRADES.items():
        names = [target.name for target in verdict.targets if target is not verdict.weakest and target.grade == grade]
        if names and len(verdict.targets) > 1:
            more.append(phrase("{grade}: {names}.", grade=word, names=names))
    if advice:
        keys = (
            ("mistyped", "decimal_slip", "drift")
            if verdict.weakest and verdict.weakest.has_signal
            else ("mistyped", "decimal_slip")
        )
        warnings = [finding for finding in verdict.findings if finding.key in keys]
        more += [*warnings[:1], *verdict.advice]
    return "\n".join(" ".join(map(str, line)) for line in ([*unsaid, verdict.headline], more) if line)

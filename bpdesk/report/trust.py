"""The verdict with no jargon. It is read from the verdict's own grades, scores and caveats, so it is never rosier."""

import math
from collections.abc import Iterator

from bpdesk.core.messages import Message, phrase, tr
from bpdesk.core.rewording import Wordings, reworded
from bpdesk.model.run import Run
from bpdesk.model.validation.sentences import error_in
from bpdesk.model.validation.verdict import GRADES, Grade, TargetVerdict
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets
from bpdesk.report.results import sections_of
from bpdesk.report.wording import joined, within

_MOST_TARGETS, _MOST_WARNINGS = 4, 4
_GRADES: dict[Grade, Message] = {
    "good": phrase("Good: the model did well on cases that were not used for training."),
    "rough": phrase("Rough: use the model as a guide, and confirm what matters by measurement."),
    "unusable": phrase("Unusable: do not rely on this model."),
}
_DESPITE_CAVEATS = phrase("Until that is settled, the figures below may be too optimistic.")
_UNTESTED = phrase("Unproven: this model has not been properly tested, so nobody knows yet how far off it may be.")
_STANDINGS = {
    "no_signal": phrase("That is no better than a blind guess."),
    "too_few_rows": phrase("There are too few cases to rule out luck."),
    "worse_than_simple": phrase("A simpler method does better."),
    "same_as_simple": phrase("A simpler method does about as well."),
}
_DRIFTS = ("part.level_shifts", "part.only_drift", "part.short_drift")
# The findings that bear on a decision, most urgent first. The rest are about the method.
_WARNINGS = ("fell_short", "mistyped", "decimal_slip", "drift", "suspect_rows", "rough_intervals")
_PLAIN: Wordings = {
    "fell_short": phrase("This model was stopped early or had poor initial weights, and could do better."),
    "drift": phrase("The errors of “{name}” drift over time, so later predictions may be worse."),
    "mistyped": phrase("“{name}” is almost surely mistyped, and those rows were left out: {cells}."),
    "misfit": phrase("On this table it predicts {names} no better than a constant value."),
    "contradicted": phrase("The data contradict the assumption that {directions}."),
    "decision_unsure.few": phrase(
        "Only {count} [case|cases] of “{level}” could be tested, too few to be sure of detecting {percent}%."
    ),
    "next_step.inputs": phrase("To do better, look for a cause of “{name}” that has not been recorded."),
}


def trust(run: Run, is_stale: bool) -> Iterator[Block]:
    verdict = run.verdict
    yield Heading(tr("How far to trust it"))
    weakest = verdict.weakest
    caveats = [reworded(caveat, _PLAIN) for caveat in verdict.caveats]
    grade = _GRADES[weakest.grade] if weakest else _UNTESTED
    if caveats and weakest and weakest.grade == "good":
        grade = _DESPITE_CAVEATS
    yield Paragraph(joined([*caveats, grade]), verdict.tone if weakest else "warning")
    targets = sorted(verdict.targets, key=lambda target: (target is not weakest, target.strength))
    graded = len({target.grade for target in targets}) > 1
    lines: list[object] = [_about(run, target, graded) for target in targets[:_MOST_TARGETS]]
    if rest := [target.name for target in targets[_MOST_TARGETS:]]:
        lines.append(phrase("These are graded no worse: {names}.", names=rest))
    warnings = [finding for key in _WARNINGS for finding in verdict.findings if finding.key == key]
    warnings[:0] = run.model.safeguards.advice
    lines += [reworded(warning, _PLAIN) for warning in warnings[:_MOST_WARNINGS]]
    if len(warnings) > _MOST_WARNINGS:
        lines.append(
            phrase("The full report has {count} more [warning|warnings].", count=len(warnings) - _MOST_WARNINGS)
        )
    lines += [reworded(advice, _PLAIN) for advice in verdict.advice[:1]]
    if is_stale:
        lines.append(phrase("The data or the settings have changed since this model was made."))
    yield from bullets(lines)


def _about(run: Run, target: TargetVerdict, graded: bool) -> str:
    parts = list(within(target.sentence))
    # The first that is named is the other reading's, if there is one.
    cases = [part.arguments["cases"] for part in parts if isinstance(part.arguments.get("cases"), Message)]
    other_cases = cases.pop(0) if target.other and cases else None
    said: list[object] = [_error(run, target, cases[0] if cases else None)]
    said += [part for part in parts if part.key in _DRIFTS] or [_STANDINGS.get(target.code)]
    if target.other and target.other.scores and other_cases:
        said.append(_error(run, target.other, other_cases))
    text = joined(said)
    return tr("{grade}. {sentence}", grade=GRADES[target.grade], sentence=text) if graded else text


def _error(run: Run, target: TargetVerdict, cases: Message | None) -> Message:
    name = target.name
    if not target.scores:
        return phrase("“{name}” could not be tested.", name=name)
    score = target.scores[0]
    if run.model.inputs == run.model.targets:
        return phrase("About {percent}% of the variation in the data is lost.", percent=_percent(1 - score.r2))
    cases = cases if cases and cases.key != "part.new_rows" else phrase("new cases")
    if math.isfinite(score.caught + score.false_alarms):
        return phrase(
            "For {cases}, expect {caught}% of “{level}” to be detected, with false alarms on {alarms}% of the rest.",
            cases=cases,
            level=run.model.output_names[run.model.event_class],
            caught=_percent(score.caught),
            alarms=_percent(score.false_alarms),
        )
    if target.classifies:
        # The share wrong alone would flatter a model of a rare class.
        blind = next(each.error for each in target.scores if each.method == "commonest")
        return phrase(
            "For {cases}, expect “{name}” to be misclassified {percent}% of the time, against {blind}% for always "
            "predicting the largest class.",
            cases=cases,
            name=name,
            percent=_percent(score.error),
            blind=_percent(blind),
        )
    if factor := target.expected_factor:
        facts = {"cases": cases, "name": name, "factor": factor}
        return phrase("For {cases}, expect “{name}” to be off by a factor of about {factor}.", **facts)
    column = run.table.find(name)
    return phrase(
        "For {cases}, “{name}” is typically off by about {error}.",
        cases=sections_of(run).cases or cases,
        name=name,
        error=error_in(column.unit if column else "", target.expected_error),
    )


def _percent(share: float) -> float:
    return round(100 * share, 1)

"""A target's verdict in words: how wrong a new prediction will be, and then how a simple fit compares."""

import math

from bpdesk.core.messages import Message
from bpdesk.data.units import is_percent
from bpdesk.data.variables import Variable
from bpdesk.model.validation.verdict import Score, factor_of, is_rare_class

_R2_FOR_FOUR_DIGITS = 0.99
_FAR_BEHIND = 1.5
_SIMPLE_NAMES = {
    "linear": Message("part.linear_fit", "a linear fit"),
    "quadratic": Message("part.quadratic_fit", "a quadratic fit"),
}
_LOGISTIC_NAMES = {
    "linear": Message("part.logistic_fit", "logistic regression"),
    "quadratic": Message("part.quadratic_logistic_fit", "quadratic logistic regression"),
}
NEW_ROWS = Message("part.new_rows", "new rows")


def sentence_of(
    code: str,
    target: Variable,
    scores: dict[str, Score],
    simple: str,
    count: int,
    cases: Message | None,
    drift: str | None = None,
    event: str | None = None,
) -> Message:
    """`count` is the number of independent cases, and `cases` says what kind of row was held out.

    With no signal in a record in time, `drift` says whether its level "shifts", or a trend is only "shared".
    It is "rounds" if the model only tells the rounds of a campaign apart.
    Under a decision rule, `event` is the class that is looked for.
    """
    name = target.name
    too_few = Message(
        "too_few_rows",
        "“{name}”: with only {cases} distinct [case|cases], it is not possible to tell whether the network has learnt "
        "anything.",
        name=name,
        cases=count,
    )
    if not scores:
        return too_few
    # A rule trades one kind of error for another, so methods are then compared by their probabilities too.
    rare = event is not None or is_rare_class(list(scores.values()))
    if event is not None and math.isfinite(scores["network"].caught + scores["network"].false_alarms):
        expected = _expected_decisions(target, event, scores["network"], cases or NEW_ROWS)
    else:
        expected = _expected(target, scores["network"], rare, cases or NEW_ROWS)
    if drift == "shifts":
        standing = Message(
            "part.level_shifts",
            "The inputs explain its rises and falls, but its overall level shifts for another reason, such as a "
            "recalibration. Leave out the rows before the shift, or add its cause as an input.",
        )
    elif drift == "rounds":
        standing = Message(
            "part.only_rounds",
            "But the model only tells the rounds apart, not the runs within a round. A change of materials or "
            "equipment would look the same, so the inputs may have no effect. Repeat an early run to find out.",
        )
    elif drift and code == "no_signal":
        standing = Message(
            "part.only_drift",
            "No relationship was found: it happens to drift along with the inputs, but they do not explain its rises "
            "and falls.",
        )
    elif drift:
        standing = Message(
            "part.short_drift", "The record is too short to tell a real relationship from a shared trend."
        )
    elif code == "too_few_rows":
        standing = Message(
            "part.too_few_cases",
            "With only {count} independent [case|cases], a real relationship cannot be told from luck.",
            count=count,
        )
    elif code == "no_signal":
        return Message(
            "no_signal.expected",
            "“{name}”: no relationship was found. For {cases}, nothing does clearly better than ignoring the inputs "
            "(the network: {error}; ignoring them: {other}). Do not rely on its predictions.",
            name=name,
            cases=cases or NEW_ROWS,
            error=describe_score(scores["network"], target, rare),
            other=describe_score(scores["mean"], target, rare),
        )
    elif simple not in scores:
        return expected
    else:
        names = _LOGISTIC_NAMES if target.kind == "category" else _SIMPLE_NAMES
        facts = {"simple": names[simple], "other": describe_score(scores[simple], target, rare)}
        standing = {
            "better": Message("part.better", "That is significantly better than {simple} ({other}).", **facts),
            "same_as_simple": Message("part.same", "That is not clearly better than {simple} ({other}).", **facts),
            "worse_than_simple": Message("part.worse", "That is worse than {simple} ({other}).", **facts),
        }[code]
        if code == "same_as_simple" and scores["network"].error > _FAR_BEHIND * scores[simple].error and not rare:
            standing = Message("part.behind", "That is behind {simple} ({other}), though perhaps by chance.", **facts)
    return Message("part.two_sentences", "{first} {second}", first=expected, second=standing)


def describe_error(error: float, target: Variable) -> Message:
    """`error` is on the target's scale."""
    if target.kind == "category":
        return Message("part.percent_wrong", "{percent}% error rate", percent=round(100 * error, 1))
    if target.logarithmic:
        return Message("part.factor", "a factor of {factor}", factor=factor_of(error))
    return Message("part.rmse", "RMSE {error}", error=float(f"{error:.3g}"))


def error_in(unit: str, error: float) -> Message | float:
    """An error with its unit. For a target in percent, "3 %" would be read as a relative error."""
    amount = float(f"{error:.3g}")
    if is_percent(unit):
        return Message("part.percentage_points", "{amount} percentage [point|points]", amount=amount)
    return Message("part.amount", "{amount} {unit}", amount=amount, unit=unit) if unit else amount


def describe_score(score: Score, target: Variable, rare: bool) -> Message:
    if rare:
        loss = float(f"{score.log_loss:.3g}")
        return Message("part.auc", "AUC {auc}, log loss {loss}", auc=f"{score.auc:.2f}", loss=loss)
    if math.isfinite(score.caught + score.false_alarms):
        caught, alarms = round(100 * score.caught, 1), round(100 * score.false_alarms, 1)
        return Message("part.caught", "{caught}% detected, {alarms}% false alarms", caught=caught, alarms=alarms)
    return describe_error(score.error, target)


def _expected_decisions(target: Variable, event: str, score: Score, cases: Message) -> Message:
    auc: Message | str = f"{score.auc:.2f}"
    if len(target.levels) > 2:  # It would pass for that of the one class.
        auc = Message("part.mean_auc", "{auc} over all classes", auc=auc)
    return Message(
        "part.expected_decisions",
        "For {cases}, expect {caught}% of “{level}” to be detected, with false alarms on {alarms}% of the rest (AUC "
        "{auc}).",
        cases=cases,
        level=event,
        caught=round(100 * score.caught, 1),
        alarms=round(100 * score.false_alarms, 1),
        auc=auc,
    )


def _expected(target: Variable, score: Score, rare: bool, cases: Message) -> Message:
    facts = {"name": target.name, "cases": cases}
    if rare:
        return Message(
            "part.expected_rare",
            "For {cases}, the probabilities of “{name}” score {score}. Rely on the probabilities, since nearly all "
            "rows are of one class.",
            **facts,
            score=describe_score(score, target, rare),
        )
    if target.kind == "category":
        return Message(
            "part.expected_class",
            "For {cases}, expect “{name}” to be misclassified {percent}% of the time (AUC {auc}).",
            **facts,
            percent=round(100 * score.error, 1),
            auc=f"{score.auc:.2f}" if math.isfinite(score.auc) else "–",
        )
    digits = 2 if score.r2 < _R2_FOR_FOUR_DIGITS else 4
    r2 = f"{min(score.r2, 0.9999):.{digits}f}" if math.isfinite(score.r2) else "–"
    if target.logarithmic:
        return Message(
            "part.expected_factor",
            "For {cases}, expect “{name}” to be off by a factor of about {factor} (R² {r2} on a log scale).",
            **facts,
            factor=factor_of(score.error),
            r2=r2,
        )
    return Message(
        "part.expected_number",
        "For {cases}, expect “{name}” to be off by about {error} (RMSE; R² {r2}).",
        **facts,
        error=error_in(target.unit, score.error),
        r2=r2,
    )

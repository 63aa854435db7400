"""Putting a decision rule into a trained run: its model, its outputs and its verdict. Nothing is trained again.

Training and its verdict know nothing of the rule. Whether there is a signal, and how the network stands against
simple fits, are questions about the probabilities. The rule then changes the classes, and every score of those.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.splits import Split
from bpdesk.model.predictor.decision import Decision
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Run
from bpdesk.model.validation.class_scoring import CONSTANT_METHODS, class_score
from bpdesk.model.validation.readings import with_other
from bpdesk.model.validation.sentences import NEW_ROWS, sentence_of
from bpdesk.model.validation.thresholds import cross_fitted_classes, events_needed, fitted, sections_of
from bpdesk.model.validation.verdict import HeldClasses, Score, TargetVerdict, Verdict


def rule_of(run: Run) -> DecisionRule:
    return run.roles.decisions.get(run.model.targets[0].name, DecisionRule())


def with_rule(run: Run, rule: DecisionRule) -> Run:
    name = run.model.targets[0].name
    return decided(replace(run, roles=run.roles.deciding(name, rule), model_roles=run.model_roles.deciding(name, rule)))


def decided(run: Run) -> Run:
    """The run under the rule in its roles. One that predicts no class stays as it is."""
    model = run.model
    if not model.coding:
        return run
    run = undecided(run)
    counts = run.answers[run.rows(Split.TRAINING)].sum(axis=0)
    decision = Decision.of(
        rule_of(run), model.output_names, counts, model.coding, run.settings.balances_classes, model.targets[0].name
    )
    run = _with_outputs(run, decision, undo=False)
    rows, outputs = choosing_rows(run)
    decision = fitted(decision, outputs, run.answers[rows].argmax(axis=1))
    run = replace(run, model=replace(model, decision=decision))
    notes = (*decision.describe(model.output_names), *_cautions(run, rows))
    if decision.is_plain and not notes:
        return run
    # The simple fits were not balanced, and have no invalid answers.
    simple = replace(decision, odds=decision.row_weights)
    other = run.other_reading
    if other:
        other = replace(other, verdict=_verdict(run, other.verdict, simple, notes))
    return replace(run, verdict=_verdict(run, run.verdict, simple, notes), other_reading=other)


def undecided(run: Run) -> Run:
    """The run as training left it. Its roles keep the rule."""
    run = _with_outputs(run, run.model.decision, undo=True)
    other = run.other_reading
    other = other and replace(other, verdict=other.verdict.plain or other.verdict)
    return replace(run, model=run.model.undecided, verdict=run.verdict.plain or run.verdict, other_reading=other)


def choosing_rows(run: Run) -> tuple[np.ndarray, np.ndarray]:
    """The rows from which a threshold is chosen, and their outputs. They are never the test rows."""
    if run.cross_validated is not None:
        rows = np.flatnonzero(~np.isnan(run.cross_validated[:, 0]))
        return rows, run.cross_validated[rows]
    rows = run.rows(Split.VALIDATION)
    if not run.answers[rows, run.model.decision.event].any():
        rows = run.rows(Split.TRAINING)
    return rows, run.predicted[rows]


def unbiased_classes(run: Run, key: str) -> np.ndarray | None:
    """If the set of rows with this key chose the threshold, the classes that it is scored by."""
    if key != ("validation" if run.cross_validated is None else "cross_validation"):
        return None
    rows, outputs = choosing_rows(run)
    if run.cross_validated is None and not np.array_equal(rows, run.rows(Split.VALIDATION)):
        return None
    held = held_classes(run)
    actual = run.answers[rows].argmax(axis=1)
    return cross_fitted_classes(run.model.decision, outputs, actual, run.model.coding, held.sections if held else None)


def units_of(run: Run, key: str) -> np.ndarray | None:
    """Which rows of the set with this key are related, if that is known."""
    held = held_classes(run)
    return held.units if held and key == "cross_validation" else None


def held_classes(run: Run) -> HeldClasses | None:
    """What the verdict rests on. Its rows are those of `cross_validated`."""
    return run.verdict.targets[0].held if run.verdict.targets else None


def _with_outputs(run: Run, decision: Decision, undo: bool) -> Run:
    """With every output that the run keeps corrected to the true shares, or back."""
    convert, coding = decision.uncorrected if undo else decision.corrected, run.model.coding
    other = run.other_reading
    if other and other.cross_validated is not None:
        other = replace(other, cross_validated=convert(other.cross_validated, coding))
    return replace(
        run,
        model=replace(run.model, decision=decision),
        predicted=convert(run.predicted, coding),
        cross_validated=None if run.cross_validated is None else convert(run.cross_validated, coding),
        other_reading=other,
    )


def _cautions(run: Run, rows: np.ndarray) -> Iterator[Message]:
    """`rows` chose the threshold."""
    model = run.model
    if lost := rule_of(run).among(model.output_names)[1]:
        yield Message(
            "decision_lost_class",
            "The decision rule names classes that these rows lack, and that part of it is left out: {names}.",
            names=lost,
        )
    if model.decision.rule.threshold is not None:
        yield Message(
            "decision.by_eye",
            "If the decision threshold was tuned on these rows, their scores are slightly optimistic. A threshold set "
            "by a required detection rate is scored on other rows.",
        )
    if (catch := model.decision.rule.catch) is None:
        return
    events = int(run.answers[rows, model.event_class].sum())
    if run.cross_validated is None and (run.split[rows] == Split.TRAINING).all():
        yield Message(
            "decision_unsure.seen",
            "No “{level}” was held out, so the decision threshold comes from training rows and will detect fewer new "
            "cases. Check the network to set it from unseen rows.",
            level=model.output_names[model.event_class],
        )
    elif events < events_needed(catch):
        yield Message(
            "decision_unsure.few",
            "Only {count} [row|rows] of “{level}” could be held out, and it takes {needed} to be sure of detecting "
            "{percent}%.",
            count=events,
            level=model.output_names[model.event_class],
            needed=events_needed(catch),
            percent=100 * catch,
        )


def _verdict(run: Run, plain: Verdict, simple: Decision, notes: tuple[Message, ...]) -> Verdict:
    verdict = replace(plain, findings=(*notes, *plain.findings), plain=plain)
    model = run.model
    if model.decision.is_plain or not (plain.targets and plain.targets[0].scores) or run.cross_validated is None:
        return verdict.headed(plain.parts[-1])
    target = plain.targets[0]
    lead = _rescored(model, target, target.held or _held_by_old_run(run), simple)
    if target.other and (held := target.other.held):
        lead = with_other(lead, _rescored(model, target.other, held, simple), model.targets[0], held.cases)
    findings = (*_about_gain(lead), *verdict.findings)
    return replace(verdict, targets=(lead,), findings=findings).headed(lead.sentence)


def _about_gain(target: TargetVerdict) -> Iterator[Message]:
    """Good probabilities are of no use where the costs are so lopsided that one answer always does as well."""
    own = target.scores[0].cost
    constant = min(score.cost for score in target.scores if score.method in CONSTANT_METHODS)
    if target.has_signal and own >= constant:
        yield Message(
            "decision_no_gain",
            "At these costs the model saves nothing: {own} per row, against {constant} for always predicting the same "
            "class.",
            own=float(f"{own:.3g}"),
            constant=float(f"{constant:.3g}"),
        )


def _rescored(model: Model, target: TargetVerdict, held: HeldClasses, simple: Decision) -> TargetVerdict:
    """Every method is scored under the same rule, and each chooses its own threshold for a share to catch."""
    scores: dict[str, Score] = {}
    for method, outputs in held.outputs.items():
        decision, coding = (model.decision, model.coding) if method == "network" else (simple, None)
        outputs = decision.corrected(outputs, coding)
        if method == "mean":
            scores |= _constant_scores(held, outputs, simple)
        else:
            called = cross_fitted_classes(decision, outputs, held.actual, coding, held.sections)
            scores[method] = class_score(method, held, outputs, called, decision)
    event = model.output_names[model.event_class]
    sentence = sentence_of(
        target.code, model.targets[0], scores, held.simple, held.count, held.cases, held.drift, event
    )
    graded = TargetVerdict.graded(target.name, target.code, sentence, list(scores.values()), target.grade)
    return replace(graded, reading=target.reading, held=held)


def _constant_scores(held: HeldClasses, shares: np.ndarray, decision: Decision) -> dict[str, Score]:
    """Of always the commonest class and, if the costs make another answer cheaper, always that."""
    commonest = shares.argmax(axis=1)
    scores = {"mean": class_score("commonest", held, shares, commonest, decision)}
    if decision.stated_costs:
        cheapest = np.full(len(shares), (shares.mean(axis=0) * decision.costs).argmax())
        if (cheapest != commonest).any():
            scores["cheapest"] = class_score("cheapest", held, shares, cheapest, decision)
    return scores


def _held_by_old_run(run: Run) -> HeldClasses:
    """A run of the first release kept only the network's held-out outputs."""
    rows, outputs = choosing_rows(run)
    actual, units = run.answers[rows].argmax(axis=1), np.arange(len(rows))
    network = run.model.decision.uncorrected(outputs, run.model.coding)
    mean = np.tile(run.answers[rows].mean(axis=0), (len(rows), 1))
    folds = sections_of(units, actual)
    return HeldClasses(actual, folds, units, {"network": network, "mean": mean}, "", len(rows), NEW_ROWS)

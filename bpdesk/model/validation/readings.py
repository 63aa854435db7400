"""Rows that come in groups can be read two ways: as a guide to new groups, or to more rows of the same ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import same_rows, subsample
from bpdesk.data.variables import Variable
from bpdesk.model.problem import Problem
from bpdesk.model.run import Reading, Run
from bpdesk.model.uncertainty.intervals import Mixes
from bpdesk.model.validation.folds import Partition
from bpdesk.model.validation.sentences import NEW_ROWS, describe_score
from bpdesk.model.validation.verdict import Question, TargetVerdict, Verdict

# The parts of a mix add up to much the same: their sum varies by under this share of its mean, and of what it would
# if the parts were unrelated.
_STEADY_SUM, _STEADIER_THAN_CHANCE = 0.06, 0.6
_FEWEST_PARTS = 3
_MOST_NAMED = 3
_MORE_OF_THESE = Message("part.answer_known", "More of these")
_LATER_ROWS = Message("part.later_rows", "later rows")


@dataclass(frozen=True)
class Wording:
    """What the held-out rows stand for, in words that fit the table."""

    new: Message
    known: Message = NEW_ROWS
    question: Question | None = None


def wording_of(problem: Problem, partition: Partition) -> Wording:
    dependence = partition.dependence
    groups = dependence.groups
    if dependence.sequence and not dependence.panel:
        return Wording(_LATER_ROWS if partition.drifts else NEW_ROWS)
    if dependence.space:
        text = Message("question.area", "Will you predict a new area, or more rows at the places in the table?")
        new, known = Message("part.new_area", "a new area"), Message("part.known_place", "a place that is in the table")
        return Wording(new, known, Question(text, Message("part.answer_new_area", "A new area"), _MORE_OF_THESE))
    if not dependence.grouped:
        return Wording(NEW_ROWS)
    columns = [problem.table[name] for name in groups.columns]
    count = groups.count if groups.nearly or groups.implied else int(same_rows(columns, dependence.rows).max()) + 1
    facts = {"rows": len(dependence.rows), "count": count}
    if groups.implied:
        text = Message(
            "question.implied",
            "Going by “{name}”, the {rows} rows form {count} groups. Will you predict new ones, or more of these?",
            **facts,
            name=columns[0].name,
        )
        new = Message("part.new_implied", "a new group in “{name}”", name=columns[0].name)
        known = Message("part.known_implied", "a group that is in the table")
        return Wording(new, known, Question(text, Message("part.answer_new", "New ones"), _MORE_OF_THESE))
    if len(columns) == 1:
        name = columns[0].name
        text = Message(
            "question.column",
            "The {rows} rows have {count} values of “{name}”. Will you predict new ones, or more rows of these?",
            **facts,
            name=name,
        )
        new = Message("part.new_value", "a new “{name}”", name=name)
        known = Message("part.known_value", "a “{name}” that is in the table", name=name)
        return Wording(new, known, Question(text, Message("part.answer_new", "New ones"), _MORE_OF_THESE))
    if _is_mix(np.column_stack([column.values[subsample(dependence.rows)] for column in columns])):
        text = Message(
            "question.mixes",
            "The {rows} rows come from {count} mixes. Will you predict new mixes, or more of these?",
            **facts,
        )
        new, known = Message("part.new_mix", "a new mix"), Message("part.known_mix", "a mix that is in the table")
        return Wording(new, known, Question(text, Message("part.answer_new_mixes", "New mixes"), _MORE_OF_THESE))
    text = Message(
        "question.groups",
        "The {rows} rows come from {count} combinations of {names}. Will you predict new combinations, or more of "
        "these?",
        **facts,
        names=groups.columns,
    )
    new = Message("part.new_combination", "a new combination of {count} inputs", count=len(columns))
    if len(columns) <= _MOST_NAMED or not set(groups.columns) <= set(problem.roles.inputs):
        new = Message("part.new_named_combination", "a new combination of {names}", names=groups.columns)
    known = Message("part.known_combination", "a combination that is in the table")
    return Wording(new, known, Question(text, Message("part.answer_new", "New ones"), _MORE_OF_THESE))


def with_other(lead: TargetVerdict, other: TargetVerdict, target: Variable, cases: Message) -> TargetVerdict:
    """The `other` reading's error follows the lead's sentence."""
    if not other.scores:
        return lead
    sentence = Message(
        "with_other_reading",
        "{sentence} For {cases}: {error}.",
        sentence=lead.sentence,
        cases=cases,
        error=describe_score(other.scores[0], target, other.is_rare_class),
    )
    return replace(lead, sentence=sentence, other=other)


def known_mixes(problem: Problem, partition: Partition) -> Mixes | None:
    """The groups that were trained on, if a row's inputs tell whether it is of one."""
    names = partition.dependence.groups.columns
    inputs = [variable.name for variable in problem.inputs]
    if partition.dependence.groups.nearly or problem.roles.named("group") or not set(names) <= set(inputs):
        return None
    return Mixes.of(problem.raw[partition.dependence.rows], tuple(sorted(map(inputs.index, names))))


def read_for(run: Run, answer: str) -> Run:
    """The run with its scores and intervals for "new" or for "known" groups. The networks are the same."""
    other = run.other_reading
    if other and answer != run.settings.predict_for:
        run = replace(
            run,
            verdict=other.verdict,
            cross_validated=other.cross_validated,
            model=replace(run.model, intervals=other.intervals),
            other_reading=Reading(run.verdict, run.cross_validated, run.model.intervals),
        )
    return replace(run, settings=run.settings.changed(predict_for=answer))


def with_findings(run: Run, found: Sequence[Message]) -> Run:
    """The run with these findings first in the verdict of each reading."""

    def told(verdict: Verdict) -> Verdict:
        return replace(verdict, findings=(*found, *verdict.findings)).headed(verdict.parts[-1])

    other = run.other_reading and replace(run.other_reading, verdict=told(run.other_reading.verdict))
    return replace(run, verdict=told(run.verdict), other_reading=other)


def _is_mix(parts: np.ndarray) -> bool:
    total = parts.sum(axis=1)
    steady = total.std() < min(_STEADY_SUM * total.mean(), _STEADIER_THAN_CHANCE * parts.var(axis=0).sum() ** 0.5)
    return bool(parts.shape[1] >= _FEWEST_PARTS and parts.min() >= 0 and steady)

"""`--cost`, `--catch`, `--threshold` and `--true-share`"""

import argparse

from bpdesk.core.errors import BpdeskError
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.project.decisions import classes_to_decide, with_decision_rule
from bpdesk.project.project import Project

# By the part of the rule that each sets: the option, its form, and its help.
_OPTIONS = {
    "costs": ("--cost", "CLASS=N", "missing this class costs N false alarms; repeatable"),
    "catch": ("--catch", "CLASS=SHARE", "catch at least this share of the class, such as 0.9"),
    "threshold": ("--threshold", "CLASS=P", "predict the class from this probability on"),
    "true_shares": ("--true-share", "CLASS=SHARE", "its real share, if the table was balanced on purpose; repeatable"),
}


def add_decision_arguments(parser: argparse.ArgumentParser) -> None:
    for part, (option, form, text) in _OPTIONS.items():
        parser.add_argument(option, dest=part, action="append", default=[], metavar=form, help=text)


def with_declared_decision(
    project: Project, arguments: argparse.Namespace, trained: bool = False, reset: bool = False
) -> Project:
    """The options change the project's rule or, with `reset`, the empty one."""
    parts = {part: _parse(part, texts) for part in _OPTIONS if (texts := getattr(arguments, part))}
    if not (parts or reset):
        return project
    target, levels = classes_to_decide(project, trained)
    rule = DecisionRule() if reset else project.roles.decisions.get(target, DecisionRule())
    return with_decision_rule(project, target, rule.changed(levels, **parts))


def _parse(part: str, texts: list[str]) -> dict[str, str]:
    option, form, _ = _OPTIONS[part]
    values: dict[str, str] = {}
    for text in texts:
        name, _, value = (piece.strip() for piece in text.rpartition("="))
        if not name:
            raise BpdeskError(
                "bad_decision_option", "{option} takes {form}, not “{text}”.", option=option, form=form, text=text
            )
        if values.setdefault(name, value) != value:
            raise BpdeskError("class_twice", "The class “{name}” is given twice. Keep one.", name=name)
    return values

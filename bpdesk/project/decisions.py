"""The project's decision rule. It is a fact about the target, so every run that predicts that target follows it."""

from collections.abc import Mapping
from dataclasses import replace

from bpdesk.core.errors import BpdeskError
from bpdesk.data.decision_rule import ByClass, DecisionRule
from bpdesk.model.run import Run
from bpdesk.model.validation.deciding import rule_of, with_rule
from bpdesk.project.project import Project


def decide(project: Project, **parts: ByClass) -> Project:
    """The project with `costs`, `catch`, `threshold` or `true_shares` in its rule, each a dict by class.

    With none of them the rule is forgotten. Nothing is trained again.
    """
    target, levels = classes_to_decide(project, trained=project.run is not None)
    rule = project.roles.decisions.get(target, DecisionRule()) if parts else DecisionRule()
    return with_decision_rule(project, target, rule.changed(levels, **parts))


def classes_to_decide(project: Project, trained: bool) -> tuple[str, tuple[str, ...]]:
    """The target's name and classes: those of the current run if `trained`, or else of the next training."""
    if trained and project.model.coding:
        return project.model.targets[0].name, project.model.output_names
    if not trained and project.settings.classifies:
        from bpdesk.model.priors import target_variables

        [target] = target_variables(project.table, project.roles, project.settings)
        return target.name, target.levels
    raise BpdeskError(
        "decision_without_classes", "Costs, decision thresholds and true proportions are for predicting a class."
    )


def with_decision_rule(
    project: Project, target: str, rule: DecisionRule, ready: Mapping[Run, Run] | None = None
) -> Project:
    """The rule holds at once in the runs and the recipes, and in every later training.

    `ready` has some of the runs as they are under it, which saves scoring them again.
    """
    roles = project.roles.deciding(target, rule)
    if target not in project.table.names:  # The column was renamed after the run.
        for name in roles.targets[:1]:
            roles = roles.deciding(name, rule)
    project = replace(project, roles=roles)
    project = replace(project, runs=tuple((ready or {}).get(run) or following(project, run) for run in project.runs))
    recipes = project.recipes
    if recipes and recipes.prediction.classes is not None and project.current_recipes:
        prediction = replace(recipes.prediction, classes=project.model.classes(recipes.prediction.outputs))
        project = replace(project, recipes=replace(recipes, prediction=prediction))
    return project


def following(project: Project, run: Run) -> Run:
    """The run under the project's rule, which may have changed while it was trained or checked."""
    rule = project.roles.decisions.get(run.model.targets[0].name, DecisionRule())
    return with_rule(run, rule) if run.model.coding and rule != rule_of(run) else run

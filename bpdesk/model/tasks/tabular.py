"""Regression and classification: each row's inputs predict its targets."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from bpdesk.core.messages import Message, format_number, phrase, tr
from bpdesk.core.settings import Settings
from bpdesk.core.settings.task import TaskName
from bpdesk.data.result_texts import awaits_result
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, subsample
from bpdesk.data.table import Column, Table, table_of_lines
from bpdesk.data.variables import raw_values
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.prediction import Prediction
from bpdesk.model.predictor.scales import name_on_scale, on_scale
from bpdesk.model.problem import MOST_LEVELS, build_problem, target_columns
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import MOST_ROWS_SCORED, Answers, Distil, Exported, Task, rmse_cost, scored_rows
from bpdesk.model.training.plan import Plan, architecture_of
from bpdesk.model.validation.deciding import units_of
from bpdesk.model.validation.metrics import auc_with_interval, for_json, interval_text, score_classes, score_numbers
from bpdesk.model.validation.row_sets import RowSet, class_scores, log_scores, number_scores, row_sets
from bpdesk.model.validation.verdict import GRADES, TargetVerdict, factor_of

if TYPE_CHECKING:
    from bpdesk.model.training.lifecycle import Training


class Tabular(Task):
    """What the two tasks share. They differ in how they are scored."""

    uses = ("rows", "explore", "optimize", "studies", "lesson", "check", "map")
    takes_directions = True

    def for_targets(self, table: Table, targets: Sequence[str]) -> TaskName:
        from bpdesk.data.proposals import propose_task

        return propose_task(table, targets)

    def plan(self, table: Table, roles: Roles, settings: Settings) -> Plan:
        targets = target_columns(table, roles, settings)
        outputs = list(targets[0].levels[:MOST_LEVELS] or roles.targets)
        inputs = [name for column in roles.inputs for name in _input_names(table[column])]
        return Plan(architecture_of(settings, len(inputs), len(outputs)), inputs, outputs)

    def start(self, table: Table, roles: Roles, settings: Settings) -> Training:
        from bpdesk.model.auto.training import AutoTraining
        from bpdesk.model.single.training import SingleTraining
        from bpdesk.model.training.manual import ManualTraining

        problem = build_problem(table, roles, settings)
        if settings.algorithm != "auto":
            return ManualTraining(problem)
        return SingleTraining(problem) if settings.model == "single" else AutoTraining(problem)

    def metrics(self, run: Run) -> dict[str, Any]:
        sets = row_sets(run)
        return {
            target.name: {rows.key: for_json(self._metrics(run, rows, index)) for rows in sets}
            for index, target in enumerate(run.model.targets)
        }

    def brief_score(self, run: Run) -> str:
        if (weakest := run.verdict.weakest) and weakest.scores:
            return self._brief_verdict(weakest)
        rows = row_sets(run)[-1]
        score = self._brief_score(run, rows)
        return tr("{score} (training)", score=score) if rows.key == "training" else score

    def predict(self, run: Run, table: Table, in_words: bool) -> Answers:
        prediction = run.model.predict(table)
        answers = Table(prediction.answer_columns(in_words)) if in_words else prediction.table(table)
        scores = [
            self._score_new_rows(run.model, prediction, index, column)
            for index, target in enumerate(prediction.targets)
            if (column := table.find(target.name))
        ]
        check = None
        if any(scores):
            from bpdesk.model.monitoring.drift import check_new_rows

            check = check_new_rows(run, table, prediction)
        outside = int(prediction.extrapolation.sum())
        return Answers(answers, prediction.notes, tuple(filter(None, scores)), outside, check)

    def unanswered_rows(self, run: Run) -> np.ndarray:
        blank = awaits_result(run.table[name] for name in run.roles.targets)
        return np.flatnonzero(blank & (run.split == Split.UNUSED))

    def simplify(self, run: Run, distil: Distil) -> Exported:
        """The cost is measured by simplifying each model of the cross-validation too, or else on the test rows.

        The small networks learn the probabilities as they were trained, and then take over the decision rule.
        """
        seen = run.rows(Split.TRAINING)
        teachers = [(fold.model, run.raw(np.setdiff1d(seen, fold.held))) for fold in run.fold_models]
        simple, *students = distil([(run.model.undecided, run.raw(seen)), *teachers])
        simple = replace(simple, decision=run.model.decision)
        held = [subsample(fold.held, MOST_ROWS_SCORED) for fold in run.fold_models] or [scored_rows(run)]
        held_raw = [run.raw(rows) for rows in held]

        def outputs(models: list[Model]) -> np.ndarray:
            decided = (replace(model, decision=simple.decision) for model in models)
            return np.vstack([model.predict_raw(raw) for model, raw in zip(decided, held_raw, strict=True)])

        before = outputs([fold.model for fold in run.fold_models] or [run.model])
        after = outputs(students or [simple])
        unseen = bool(run.fold_models) or len(run.rows(Split.TEST)) > 0
        return self._with_cost(simple, run.answers[np.concatenate(held)], before, after, unseen)

    @abstractmethod
    def _metrics(self, run: Run, rows: RowSet, target: int) -> dict[str, Any]: ...

    @abstractmethod
    def _brief_verdict(self, verdict: TargetVerdict) -> str: ...

    @abstractmethod
    def _brief_score(self, run: Run, rows: RowSet) -> str: ...

    @abstractmethod
    def _score_new_rows(self, model: Model, prediction: Prediction, target: int, column: Column) -> Message | None:
        """None if the column holds no answer."""

    @abstractmethod
    def _with_cost(
        self, simple: Model, actual: np.ndarray, before: np.ndarray, after: np.ndarray, unseen: bool
    ) -> Exported: ...


class Regression(Tabular):
    answer = phrase("a number")
    takes_limits = True

    def scores(self, run: Run) -> Table:
        sets = row_sets(run)
        lines = []
        for index, target in enumerate(run.model.targets):
            for rows in sets:
                s, baseline = number_scores(rows, index)
                lines.append([target.name, str(rows.label), s.rows, s.r2, s.rmse, baseline, s.mae, s.mape, s.bias])
                if target.logarithmic:  # Its own scale comes first, as in the verdict.
                    s = log_scores(rows, index)
                    name = name_on_scale(target.name, True)
                    lines.insert(-1, [name, str(rows.label), s.rows, s.r2, s.rmse, np.nan, s.mae, np.nan, s.bias])
        errors = [tr("RMSE"), tr("Baseline RMSE (mean only)"), tr("MAE"), tr("MAPE %"), tr("Mean error")]
        return table_of_lines([tr("Target"), tr("Data set"), tr("Count"), tr("R²"), *errors], lines)

    def main_scores(self, run: Run) -> dict[str, float]:
        return {
            tr("{target}: RMSE, {rows}", target=target.name, rows=rows.label): number_scores(rows, index)[0].rmse
            for rows in reversed(row_sets(run))
            for index, target in enumerate(run.model.targets)
        }

    def export(self, run: Run) -> Exported:
        """Its errors are the verdict's, or else those of the test rows."""
        unseen = [rows for rows in row_sets(run) if rows.key == "test"]
        errors = _rmse_by_name(run.model, unseen[0].actual, unseen[0].predicted) if unseen else {}
        errors |= {target.name: target.expected_error for target in run.verdict.targets}
        return Exported(run.model, errors=_finite(errors))

    def _metrics(self, run: Run, rows: RowSet, target: int) -> dict[str, Any]:
        scores, baseline = number_scores(rows, target)
        logs = {"log": asdict(log_scores(rows, target))} if rows.is_logarithmic(target) else {}
        return asdict(scores) | {"baseline_rmse": baseline} | logs

    def _brief_verdict(self, verdict: TargetVerdict) -> str:
        if factor := verdict.expected_factor:
            return tr("{grade} · ×{factor}", grade=GRADES[verdict.grade], factor=factor)
        return tr("{grade} · ±{error}", grade=GRADES[verdict.grade], error=format_number(verdict.expected_error, 3))

    def _brief_score(self, run: Run, rows: RowSet) -> str:
        lowest = min(
            (log_scores(rows, index) if target.logarithmic else number_scores(rows, index)[0]).r2
            for index, target in enumerate(run.model.targets)
        )
        return tr("R² {value}", value=format_number(round(lowest, 4)) or "–")

    def _score_new_rows(self, model: Model, prediction: Prediction, target: int, column: Column) -> Message | None:
        variable = prediction.targets[target]
        scores = score_numbers(raw_values(column, variable)[0], prediction.outputs[:, target])
        if not scores.rows:
            return None
        if variable.logarithmic:
            pair = np.array([raw_values(column, variable)[0], prediction.outputs[:, target]])
            logs = score_numbers(*on_scale(pair[..., None], [variable])[..., 0])
            return Message(
                "new_rows_error.factor",
                "“{name}”, on the {rows} [row|rows] with a measured value: off by a factor of {factor}; RMSE {rmse}.",
                name=variable.name,
                rows=scores.rows,
                factor=factor_of(logs.rmse),
                rmse=scores.rmse,
            )
        return Message(
            "new_rows_error",
            "“{name}”, on the {rows} [row|rows] with a measured value: RMSE {rmse}, MAE {mae}, R² {r2}.",
            name=variable.name,
            rows=scores.rows,
            rmse=scores.rmse,
            mae=scores.mae,
            r2="–" if np.isnan(scores.r2) else scores.r2,
        )

    def _with_cost(
        self, simple: Model, actual: np.ndarray, before: np.ndarray, after: np.ndarray, unseen: bool
    ) -> Exported:
        scaled = [on_scale(values, simple.targets) for values in (actual, before, after)]
        full, simplified = (_rmse_by_name(simple, scaled[0], outputs) for outputs in scaled[1:])
        cost = tuple(
            (_factor_cost if target.logarithmic else rmse_cost)(name, _where(unseen), full[name], simplified[name])
            for target, name in zip(simple.targets, simple.output_names, strict=True)
        )
        return Exported(simple, errors=_finite(_rmse_by_name(simple, actual, after)) if unseen else {}, cost=cost)


class Classification(Tabular):
    answer = phrase("a class")

    def scores(self, run: Run) -> Table:
        model = run.model
        lines = []
        for rows in row_sets(run):
            scores, baseline = class_scores(run, rows)
            auc, low, high = _auc(run, rows)
            line = {
                tr("Target"): model.targets[0].name,
                tr("Data set"): str(rows.label),
                tr("Count"): scores.rows,
                tr("Accuracy %"): 100 * scores.accuracy,
                tr("Baseline accuracy (largest class) %"): 100 * baseline,
            }
            if model.coding == "binary":
                line[tr("Invalid outputs")] = scores.invalid
            line |= {tr("AUC"): auc, tr("AUC, 95% interval"): interval_text(low, high), tr("Kappa"): scores.kappa}
            if model.decision.stated_costs:
                line[tr("Cost per row")] = scores.cost
            lines.append(line)
        return table_of_lines(list(lines[0]), [list(line.values()) for line in lines])

    def main_scores(self, run: Run) -> dict[str, float]:
        name, found = run.model.targets[0].name, {}
        for rows in reversed(row_sets(run)):
            scores, facts = class_scores(run, rows)[0], {"target": name, "rows": rows.label}
            found[tr("{target}: accuracy %, {rows}", **facts)] = 100 * scores.accuracy
            found[tr("{target}: AUC, {rows}", **facts)] = _auc(run, rows)[0]
            if run.model.decision.stated_costs:
                found[tr("{target}: cost per row, {rows}", **facts)] = scores.cost
        return found

    def facts(self, run: Run) -> dict[str, Any]:
        return {"decision": run.model.decision.summary(run.model.output_names)}

    def export(self, run: Run) -> Exported:
        return Exported(run.model)

    def _metrics(self, run: Run, rows: RowSet, target: int) -> dict[str, Any]:
        scores, baseline = class_scores(run, rows)
        auc = dict(zip(("auc", "auc_low", "auc_high"), _auc(run, rows), strict=True))
        return asdict(scores) | auc | {"classes": run.model.output_names, "baseline_accuracy": baseline}

    def _brief_verdict(self, verdict: TargetVerdict) -> str:
        grade = GRADES[verdict.grade]
        if verdict.scores[0].caught >= 0:
            return tr("{grade} · {percent}% detected", grade=grade, percent=round(100 * verdict.scores[0].caught))
        if verdict.is_rare_class:
            return tr("{grade} · AUC {auc}", grade=grade, auc=f"{verdict.scores[0].auc:.2f}")
        return tr("{grade} · {percent}% wrong", grade=grade, percent=format_number(100 * verdict.expected_error, 2))

    def _brief_score(self, run: Run, rows: RowSet) -> str:
        return tr("{percent}% correct", percent=round(100 * class_scores(run, rows)[0].accuracy, 1))

    def _score_new_rows(self, model: Model, prediction: Prediction, target: int, column: Column) -> Message | None:
        variable = prediction.targets[target]
        actual, unknown_classes = raw_values(column, variable)
        # A class that the model has never seen is an answer too, and one that it gets wrong.
        rows = int((~np.isnan(actual)).sum()) + len(unknown_classes)
        if not rows:
            return None
        accuracy = round(100 * int((actual == prediction.classes).sum()) / rows, 1)
        if model.decision.weighs:
            events, called = actual == model.event_class, prediction.classes == model.event_class
            return Message(
                "new_rows_accuracy.decisions",
                "“{name}”, on the {rows} [row|rows] with a known class: {accuracy}% correct. Detected: {caught} of "
                "{events} “{level}”. False alarms: {alarms}.",
                name=variable.name,
                rows=rows,
                accuracy=accuracy,
                caught=(events & called).sum(),
                events=events.sum(),
                level=variable.levels[model.event_class],
                alarms=(~events & called & ~np.isnan(column.values)).sum(),
            )
        return Message(
            "new_rows_accuracy",
            "“{name}”, on the {rows} [row|rows] with a known class: {accuracy}% correct.",
            name=variable.name,
            rows=rows,
            accuracy=accuracy,
        )

    def _with_cost(
        self, simple: Model, actual: np.ndarray, before: np.ndarray, after: np.ndarray, unseen: bool
    ) -> Exported:
        event, weights = simple.event_class, simple.decision.row_weights
        full, own = (
            score_classes(actual.argmax(axis=1), simple.classes(outputs), actual.shape[1], weights)
            for outputs in (before, after)
        )
        cost = [
            Message(
                "simplified.classes",
                "Simplified, “{name}” is correct {simple}% of the time {where}; the full model, {full}%.",
                name=simple.targets[0].name,
                where=_where(unseen),
                simple=round(100 * own.accuracy, 1),
                full=round(100 * full.accuracy, 1),
            )
        ]
        if simple.decision.weighs and actual[:, event].any():
            caught = Message(
                "simplified.caught",
                "With the same decision rule it detects {simple}% of “{level}”; the full model, {full}%.",
                level=simple.output_names[event],
                simple=round(100 * own.recall[event], 1),
                full=round(100 * full.recall[event], 1),
            )
            cost.append(caught)
        return Exported(simple, cost=tuple(cost))


def _auc(run: Run, rows: RowSet) -> tuple[float, float, float]:
    return auc_with_interval(rows.actual.argmax(axis=1), rows.predicted, units_of(run, rows.key))


def _where(unseen: bool) -> Message:
    return phrase("on unseen rows") if unseen else phrase("on its own training rows, since none were held out")


def _factor_cost(name: str, where: Message, full: float, simple: float) -> Message:
    """The errors are of the target's logarithm."""
    return Message(
        "simplified.factor",
        "Simplified, “{name}” is off by a factor of {simple} {where}; the full model, by {full}.",
        name=name,
        where=where,
        simple=factor_of(simple),
        full=factor_of(full),
    )


def _rmse_by_name(model: Model, actual: np.ndarray, outputs: np.ndarray) -> dict[str, float]:
    return {name: score_numbers(actual[:, i], outputs[:, i]).rmse for i, name in enumerate(model.output_names)}


def _finite(errors: dict[str, float]) -> dict[str, float]:
    return {name: error for name, error in errors.items() if math.isfinite(error)}


def _input_names(column: Column) -> list[str]:
    levels = column.levels[-1:] if len(column.levels) <= 2 else column.levels[:MOST_LEVELS]
    return [f"{column.name} = {level}" for level in levels] or [column.name]

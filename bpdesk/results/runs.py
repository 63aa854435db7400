"""Runs in a few words, and side by side."""

from __future__ import annotations

from collections.abc import Sequence

from bpdesk.core.messages import Message, format_number, phrase
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.values import as_typed
from bpdesk.data.table import Column, Table
from bpdesk.engine.defaults import resolved
from bpdesk.model.run import Run
from bpdesk.results.tables import class_scores, number_scores, row_sets


def shape_of(run: Run) -> Message:
    """3-8-2, or how many networks there are."""
    parts = run.model.parts
    networks = sum(part.stack.networks for part in parts)
    if networks > 1:
        return phrase("{count} networks", count=networks)
    return phrase("{sizes}", sizes="-".join(map(str, parts[0].stack.architecture.sizes)))


def brief_score(run: Run) -> Message:
    """The weakest target's score on the most honest rows that the run has."""
    if run.forecast:
        backtest, targets = run.forecast.backtest, range(len(run.model.targets))
        if backtest is None:
            return phrase("no backtests")
        return phrase("RMSE {values}", values=[backtest.rmse("network", target) for target in targets])
    if run.compression:
        return phrase("MSE {value}", value=run.compression.error("network"))
    rows = row_sets(run)[-1]
    new_mix = [
        target.new_mix.scores[0].r2 for target in run.verdict.targets if target.new_mix and target.new_mix.scores
    ]
    if new_mix and not run.model.coding:
        return phrase("R² {value} (new mix)", value=round(min(new_mix), 3))
    if run.model.coding:
        score = phrase("{percent}% right", percent=round(100 * class_scores(run, rows)[0].accuracy, 1))
    else:
        lowest = min(number_scores(rows, target)[0].r2 for target in range(len(run.model.targets)))
        score = phrase("R² {value}", value=format_number(round(lowest, 4)) or "–")
    return phrase("{score} (training)", score=score) if rows.key == "training" else score


def settings_in_words(settings: Settings) -> dict[str, str]:
    """Each setting that has an effect, by key, as the panel shows it."""
    return {
        key: str(phrase("automatic") if value is None else about(key).choices.get(value) or as_typed(value))
        for key, value in resolved(settings)
        if settings.uses(key)
    }


def side_by_side(runs: Sequence[Run]) -> Table:
    """A column for each run: its scores, how it ended, and the settings in which the runs differ."""
    settings = [settings_in_words(run.settings) for run in runs]
    differing = [key for key in Settings.model_fields if len({chosen[key] for chosen in settings if key in chosen}) > 1]
    scores = [_scores(run) for run in runs]
    lines = {name: [one.get(name, "") for one in scores] for one in scores for name in one}
    lines[str(phrase("Network"))] = [str(shape_of(run)) for run in runs]
    lines[str(phrase("Epochs"))] = [str(run.outcome.epochs) for run in runs]
    lines[str(phrase("Seconds"))] = [format_number(run.outcome.seconds, 2) for run in runs]
    if len({run.source.roles.inputs for run in runs}) > 1:
        lines[str(phrase("Inputs"))] = [str(phrase("{names}", names=run.source.roles.inputs)) for run in runs]
    lines |= {str(about(key).label): [chosen.get(key, "") for chosen in settings] for key in differing}
    columns = [Column.of_texts(run.name, [cells[index] for cells in lines.values()]) for index, run in enumerate(runs)]
    return Table((Column.of_texts(str(phrase("Run")), lines), *columns))


def _scores(run: Run) -> dict[str, str]:
    if run.compression:
        errors = (phrase("Held-out MSE"), "network"), (phrase("MSE of PCA"), "pca")
        return {str(name): format_number(run.compression.error(method)) for name, method in errors}
    if run.forecast:
        backtest, targets = run.forecast.backtest, run.forecast.series.targets
        names = [str(phrase("{target}: RMSE, backtests", target=target.name)) for target in targets]
        return {name: format_number(backtest.rmse("network", i)) for i, name in enumerate(names)} if backtest else {}
    scores = {}
    for rows in reversed(row_sets(run)):
        for index, target in enumerate(run.model.targets):
            if run.model.coding:
                name = phrase("{target}: accuracy %, {rows}", target=target.name, rows=rows.label)
                scores[str(name)] = format_number(100 * class_scores(run, rows)[0].accuracy)
            else:
                name = phrase("{target}: RMSE, {rows}", target=target.name, rows=rows.label)
                scores[str(name)] = format_number(number_scores(rows, index)[0].rmse)
    return scores

"""A comparison of methods as tables, as an account of how it was made, and as JSON."""

import math
import re
from typing import Any

import numpy as np

from bpdesk.core.messages import Message, format_number, phrase, tr
from bpdesk.core.settings import about
from bpdesk.core.settings.network import SEARCH_INITS
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.studies.fold_scores import SCORE_NAMES
from bpdesk.model.studies.ranking import mean_and_deviation
from bpdesk.model.studies.rivals import RIVALS
from bpdesk.model.studies.study import START_NAMES, MethodStudy
from bpdesk.model.validation.metrics import for_json
from bpdesk.model.validation.significance import LEVEL

TEST_NAME = phrase("Nadeau and Bengio's corrected resampled t-test")
_LEAST_P_SHOWN = 0.001
_MOST_DECIMALS = 6
# A study keeps what was tuned under scikit-learn's names, for scripts. These are for people.
_TUNED_NAMES = {
    "alpha": phrase("penalty"),
    "gamma": "γ",
    "epsilon": "ε",
    "max_features": phrase("fraction of inputs"),
    "min_samples_leaf": phrase("rows per leaf"),
    "max_iter": phrase("trees"),
    "max_leaf_nodes": phrase("leaves"),
    "window": phrase("values used"),
}


def scores_table(study: MethodStudy, target: int = 0) -> Table:
    """Mean ± SD over the folds, best first, with the p-values against the best and against plain BP."""
    ranking, names = study.rankings[target], study.names
    columns = {tr("Method"): [str(name) for name in names]}
    for index, key in enumerate(study.score_keys):
        pairs = [mean_and_deviation(method.scores[:, target, index]) for method in study.methods]
        columns[str(SCORE_NAMES[key])] = _plus_minus(pairs, ranking.leader)
    columns[tr("p-value against the best")] = list(map(_p_text, ranking.p_against(ranking.leader)))
    keys = [method.key for method in study.methods]
    if "bp" in keys:
        columns[tr("p-value against BP")] = list(map(_p_text, ranking.p_against(keys.index("bp"))))
    return table_of_lines(list(columns), [[cells[method] for cells in columns.values()] for method in ranking.order])


def details_table(study: MethodStudy, target: int = 0) -> Table:
    """In the same order: the work for one fold, and what tuning chose most often."""
    names = study.names
    lines = [
        [str(names[index]), np.round(method.work), float(f"{method.seconds:.2g}"), _in_words(method.choice)]
        for index in study.rankings[target].order
        for method in [study.methods[index]]
    ]
    return table_of_lines(
        [phrase("Method"), phrase("Passes over the data"), phrase("Time (s)"), phrase("Chosen most often")], lines
    )


def held_back_table(study: MethodStudy, target: int = 0) -> Table | None:
    """In the same order: the scores on the test rows, if there are any."""
    names = study.names
    lines = [
        [str(names[index]), *scores[target]]
        for index in study.rankings[target].order
        if (scores := study.methods[index].test_scores) is not None
    ]
    return table_of_lines([phrase("Method"), *(SCORE_NAMES[key] for key in study.score_keys)], lines) if lines else None


def account(study: MethodStudy) -> list[Message]:
    """How the study was made, for a methods section. Only what it holds is described."""
    keys = {method.key for method in study.methods}
    lines = [*study.about]
    if network := next((method.settings for method in study.methods if method.key in START_NAMES), None):
        lines.append(
            phrase(
                "BP has the same settings in every fold. Neurons in each hidden layer: {hidden}; "
                "activation: {activation}; algorithm: {algorithm}.",
                hidden=network.hidden or phrase("none"),
                activation=about("activation").choices[network.activation],
                algorithm=about("algorithm").choices[network.algorithm],
            )
        )
        if keys & set(SEARCH_INITS):
            lines.append(
                phrase(
                    "Each search for its initial weights had a population of {population} and {generations} "
                    "generations.",
                    population=network.population,
                    generations=network.generations,
                )
            )
    if "restarts" in keys:
        lines.append(
            phrase(
                "BP with restarts spends as much computation on new random initial weights as those methods used on "
                "average."
            )
        )
    if rivals := [name for name, method in zip(study.names, study.methods, strict=True) if method.key in RIVALS]:
        lines.append(phrase("From scikit-learn, tuned within each fold's training rows: {names}.", names=rivals))
    if study.settings.classifies:
        lines.append(phrase("F1 and AUC are macro averages over the classes (one against the rest)."))
    lines.append(
        phrase(
            "Scores are the mean ± SD over {folds} folds, the same for every method. The p-values are for {score}, by "
            "{test}, two-sided, for each pair separately. A p-value below {level} is significant; a winner must be "
            "significantly better than all others.",
            folds=len(study.held),
            score=study.ranking_score,
            test=TEST_NAME,
            level=2 * LEVEL,
        )
    )
    return lines


def study_json(study: MethodStudy) -> dict[str, Any]:
    """What `bpdesk compare --json` prints. docs/comparison.md lists the keys."""
    return for_json(
        {
            "ranked_by": study.ranked_by,
            "test": {"name": str(TEST_NAME), "overlap": study.overlap, "level": 2 * LEVEL},
            "targets": {name: _target_json(study, target) for target, name in enumerate(study.targets)},
            "folds": [rows + 1 for rows in study.held],
            "about": list(map(str, account(study))),
            "notes": list(map(str, study.notes)),
        }
    )


def _target_json(study: MethodStudy, target: int) -> dict[str, Any]:
    ranking, names = study.rankings[target], study.names
    keys = [method.key for method in study.methods]
    adjusted = ranking.adjusted_against(ranking.leader).tolist()
    methods = []
    for index in ranking.order:
        method = study.methods[index]
        entry: dict[str, Any] = {"key": method.key, "name": str(names[index])}
        for place, score in enumerate(study.score_keys):
            by_fold = method.scores[:, target, place]
            mean, deviation = mean_and_deviation(by_fold)
            tested = None if method.test_scores is None else float(method.test_scores[target, place])
            entry[score] = {"mean": mean, "sd": deviation, "by_fold": by_fold, "test": tested}
        p_values = dict(zip(keys, ranking.p_against(index).tolist(), strict=True))
        entry |= {"p_against_best": p_values[keys[ranking.leader]], "p_holm": adjusted[index], "p_against": p_values}
        methods.append(entry | {"passes": method.work, "seconds": method.seconds, "choice": method.choice})
    summary, winner = study.summary(target), study.winner(target)
    return {
        "summary": str(summary),
        "code": summary.code,
        "best": keys[ranking.leader],
        "winner": None if winner is None else keys[winner],
        "within_chance": [keys[index] for index in ranking.level],
        "methods": methods,
    }


def _in_words(choice: str) -> str:
    return re.sub(r"(\w+)=", lambda found: f"{_TUNED_NAMES.get(found[1], found[1])} = ", choice)


def _plus_minus(pairs: list[tuple[float, float]], leader: int) -> list[str]:
    """One number of decimals for the column: four digits of the leader's mean, or three decimals of a share."""
    size = abs(pairs[leader][0])
    decimals = max(0, 3 - math.floor(math.log10(size)) - (0.1 <= size < 1)) if 0 < size < math.inf else 3

    def text(value: float) -> str:
        return f"{value:.{decimals}f}" if decimals <= _MOST_DECIMALS and abs(value) < 1e12 else format_number(value, 3)

    return [" ± ".join(text(value) for value in pair if not math.isnan(value)) for pair in pairs]


def _p_text(p: float) -> str:
    """Rounded down, so that a p-value just under the level does not read as the level."""
    if math.isnan(p):
        return "–"
    return f"< {_LEAST_P_SHOWN}" if p < _LEAST_P_SHOWN else f"{math.floor(1000 * p) / 1000:.3f}"

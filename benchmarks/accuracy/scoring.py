"""Training Auto on a table's training rows, and scoring it on the test rows, which it is never given."""

from __future__ import annotations

import json
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from benchmarks import SHARED_DATA
from bpdesk.core.settings import Settings
from bpdesk.data.reading import read_table
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.model.problem import answers_of
from bpdesk.model.tasks.registry import start_training


def sets_of(group: str) -> dict[str, dict[str, Any]]:
    return json.loads((SHARED_DATA / "peer_scores.json").read_text(encoding="utf-8"))[group]


def score_set(name: str, about: dict[str, Any], task: str, options: Namespace, **changes: str) -> dict[str, np.ndarray]:
    """Each figure of `score`, per split, with these `changes` to the settings."""
    table = read_table(SHARED_DATA / "clean" / f"{name}.csv")
    if "splits" in about:
        stored = json.loads((SHARED_DATA / "splits" / f"{name}.json").read_text(encoding="utf-8"))["test"]
        tests = [np.array(rows) for rows in stored[: about["splits"]]]
    else:
        tests = [np.random.default_rng(0).permutation(table.rows)[fold::5] for fold in range(5)]
    return score_tests(name, table, about, tests, task, options, **changes)


def score_tests(
    name: str,
    table: Table,
    about: dict[str, Any],
    tests: list[np.ndarray],
    task: str,
    options: Namespace,
    **changes: str,
) -> dict[str, np.ndarray]:
    inputs = about.get("inputs") or [column for column in table.names if column != about["target"]]
    roles = Roles(dict.fromkeys(inputs, "input") | {about["target"]: "target"})
    settings = Settings().changed(task=task, effort=options.effort, workers=1, **changes)
    stem = "-".join([name, *changes.values(), options.effort])
    scores = Parallel(n_jobs=-1)(
        delayed(_kept)(options.keep and options.keep / f"{stem}-{split}.json", table, test, roles, settings)
        for split, test in enumerate(tests[: options.splits])
    )
    return {key: np.array([split[key] for split in scores]) for key in scores[0]}


def score(training: Table, test: Table, roles: Roles, settings: Settings) -> dict[str, float]:
    """The RMSE or the share wrong, and how many of the test rows were inside their interval or flagged."""
    started = time.process_time()
    model = start_training(training, roles, settings).finish().result().model
    size = {"seconds": time.process_time() - started, "weights": sum(part.stack.weights.size for part in model.parts)}
    prediction, answers = model.predict(test), answers_of(test, model.targets)
    if prediction.classes is None:
        error = np.sqrt(np.mean((prediction.outputs - answers) ** 2))
    else:
        error = np.mean(answers[np.arange(test.rows), prediction.classes] != 1)
    covered = (prediction.low <= answers) & (answers <= prediction.high)
    flagged = prediction.extrapolation
    counts = {"rows": test.rows, "covered": int(covered.sum()), "flagged": int(flagged.sum())}
    return {"error": float(error), **counts, **size}


def as_table(x: np.ndarray, y: np.ndarray) -> tuple[Table, Roles]:
    """`x` is inputs x rows."""
    table = Table(
        (*(Column(f"x{index}", "number", values) for index, values in enumerate(x)), Column("y", "number", y))
    )
    return table, Roles(dict.fromkeys(table.names, "input")).assign("target", "y")


def percent(scores: list[dict[str, np.ndarray]], key: str) -> str:
    """Of all the test rows together."""
    return f"{sum(each[key].sum() for each in scores) / sum(each['rows'].sum() for each in scores):.1%}"


def _kept(path: Path | None, table: Table, test: np.ndarray, roles: Roles, settings: Settings) -> dict[str, float]:
    if path and path.exists():
        return json.loads(path.read_text(encoding="utf-8"))
    found = score(table.take(np.setdiff1d(np.arange(table.rows), test)), table.take(test), roles, settings)
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(found), encoding="utf-8")
    return found

"""Saves the projects in this folder, and records what bpdesk then said of them.

It is written for the release that defined format 1, and runs only there:

    git worktree add ../released 9c80aa1
    cd ../released && python -c "exec(open('PATH/record.py').read())" PATH

The tables are simulated, or samples. every_task.bpdesk is that release's own kept file.
"""

import json
import sys
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
from bpdesk.analysis.demands import Demands, Freedom, Goal
from bpdesk.analysis.recipes.finding import find_recipes
from bpdesk.analysis.subject import Subject
from bpdesk.model.compression.results import compress
from bpdesk.model.task_scores import metrics
from bpdesk.project.tasks import with_settings
from PySide6.QtGui import QGuiApplication

from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.charts.language import use_language
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.reading import ReadOptions, read_text
from bpdesk.model.training import start_training
from bpdesk.model.validation.check import Check
from bpdesk.project.file import load_project, save_project
from bpdesk.project.project import Source
from bpdesk.project.samples import open_sample
from bpdesk.project.starting import new_project

FOLDER = Path(sys.argv[1])
random = np.random.default_rng(1)


def project_of(lines, targets):
    table = read_text("\n".join(",".join(map(str, line)) for line in lines))
    return new_project(table, None, ReadOptions(), targets)


def trained(project, check=False, **changes):
    project = with_settings(project, project.settings.changed(effort="quick", **changes))
    run = start_training(project.table, project.roles, project.settings).finish().result()
    return project.with_run(Check(run).finish().result() if check else run)


def regression():
    """Recurring mixes in an untidy table, whose columns are named like keys of the file."""
    lines = [["Trial mixes"], [], ["support", "demands", "bend", "code", "供应商", "强度", "loss"]]
    lines.append(["kg", "kg", "kg", "d", "", "MPa", "%"])
    for a, b in random.uniform(10, 40, (14, 2)).round(1):
        for age in (3, 7, 14, 28):
            supplier = "PQR"[int(a) % 3]
            strength = a * np.log(age) / 3 + b**2 / 90 + random.normal(0, 0.4)
            lines.append([a, b, round(100 - a - b, 1), age, supplier, round(strength, 2), round(50 + a - b / 2, 2)])
    lines[17][-2], lines[20][3] = "<0.1", ""
    lines.append([20, 30, 50, 7, "Q", "", ""])
    project = project_of(lines, ["强度", "loss"])
    roles = project.roles.assign("input", "code")
    roles = replace(roles, excluded=frozenset({3}), pinned_training=frozenset({4}), bounds={"loss": (0.0, 100.0)})
    options = ReadOptions("Sheet1", "A3:G61", 2, "utf-8", ",", "rows", ".", "dmy", ("X",), "skip")
    project = replace(project, roles=roles, source=Source("mixes.csv", options))
    project = trained(project, algorithm="gdx", hidden=3, init="ga", generations=4, max_epochs=40, goal=1e-4)
    project = replace(project, roles=replace(roles, pinned_test=frozenset(range(8, 12))))
    project = trained(project, check=True, algorithm="lm", init="glorot", restarts=2, restart_use="average")
    project = trained(replace(project, roles=roles), algorithm="auto")
    demands = Demands(
        (Goal("强度", "maximize", weight=2), Goal("loss", "match", 60, 40, 80), Goal("2*support + demands", high=110)),
        (Freedom("support", 12, 38, 0.5), Freedom("供应商", levels=("P", "Q"))),
        ("support <= 2 * demands",),
        (("support", "demands", "bend"),),
        chance=0.6,
        within_data=False,
        count=3,
        renames=(("cement", "support"),),
    )
    subject = Subject(project.run, demands)
    recipes, experiments = find_recipes(subject, demands), next_experiments(subject, demands, 3)
    return replace(project, demands=demands, recipes=recipes, experiments=experiments)


def classification():
    project = trained(open_sample("landslide"), max_epochs=60)
    project = trained(project, check=True, algorithm="lm", hidden=3, class_coding="softmax", max_epochs=10)
    return trained(project, algorithm="auto")


def forecast():
    """Two monthly series with drivers, a spike, a gap, and the drivers' future values."""
    lines = [["month", "price", "offer", "sales", "returns"]]
    for step in range(78):
        price, offer = 10 + random.normal(), random.choice(["yes", "no"])
        sales = np.exp(0.02 * step + 0.3 * np.sin(step * np.pi / 6) + 0.1 * (offer == "yes") - 0.05 * price) * 100
        answers = [round(sales, 1), round(5 + sales / 20 + random.normal(), 1)] if step < 72 else ["", ""]
        lines.append([f"{2015 + step // 12}-{step % 12 + 1:02}-01", round(price, 2), offer, *answers])
    lines[30][3] = 5000
    del lines[41]
    project = trained(project_of(lines, ["sales", "returns"]), task="forecast", algorithm="lm", hidden=2, backtests=2)
    return trained(project, algorithm="auto")


def compression():
    angles = random.uniform(0, 3, 60)
    values = np.column_stack([np.sin(angles), np.cos(angles), angles, angles**2]) + random.normal(0, 0.02, (60, 4))
    lines = [[*row, "ab"[int(row[2] > 1)], "xy"[index % 2]] for index, row in enumerate(values.round(3))]
    project = project_of([["a", "b", "c", "d", "kind", "shift"], *lines], ["kind"])
    project = trained(project, task="compression", codes=1, algorithm="adam", hidden=3, max_epochs=30)
    return trained(project, algorithm="auto")


def varied():
    """Whatever the other projects leave at one value."""
    lines = [["x", "z", "y", "noise"]]
    for x, z in random.uniform(0, 1, (14, 2)).round(2).repeat(3, axis=0):
        lines.append([x, z, round(3 * x + z + random.normal(0, 0.1), 3), round(random.normal(), 2)])
    project = project_of(lines, ["y", "noise"])
    project = replace(project, table=replace(project.table, marked_targets=("y", "noise")))
    hours = [["time", "load"]]
    hours += [
        [f"2020-01-{1 + n // 4:02} {6 * (n % 4):02}:00", round(9 + n % 4 + random.normal(), 2)] for n in range(60)
    ]
    month_ends = [[np.datetime64("2001-02") + n - np.timedelta64(1, "D"), 50 + 2 * n + n % 3] for n in range(30)]
    series = {"lags": "1,4", "season": 4, "difference": "season", "series_transform": "sqrt", "spikes": "keep"}
    others = (
        trained(project_of(hours, ["load"]), task="forecast", algorithm="lm", hidden=2, backtests=1, **series),
        trained(project_of([["month", "stock"], *month_ends], ["stock"]), task="forecast", backtests=0),
        trained(project, task="compression", codes=1, units="shared", algorithm="adam", hidden=2, max_epochs=5),
    )
    for other in others:
        project = project.with_run(other.run)
    changes = (
        "algorithm=gdm seed=7 learning_rate=0.05 momentum=0.5 rate_basis=sum batch_size=8 rate_schedule=cosine "
        "adapt_steepness=true weight_decay=0.001 loss=huber huber_threshold=0.2 class_weights=balanced activation=relu "
        "output_activation=tanh steepness=1.5 init=uniform init_low=-0.2 init_high=0.3 population=9 crossover=0.5 "
        "mutation=0.3 patience=9 scaling=zscore target_noise=0.01 validation=0.2 test=0.25 split=order workers=1 "
        "max_epochs=20 hidden=3,2 goal_measure=rms"
    )
    project = trained(project, **dict(change.split("=") for change in changes.split()))
    project = trained(replace(project, settings=Settings()))
    demands = Demands((Goal("y", low=50), Goal("noise", "maximize"), Goal("x + 2*z", "minimize")))
    recipes = find_recipes(Subject(project.run, demands), demands)
    unusable = project.predict({"x": ["?"], "z": [1]})
    recipes = replace(recipes, prediction=replace(recipes.prediction, notes=unusable.notes))
    return replace(project, demands=demands, recipes=recipes, settings=project.settings.changed(effort="thorough"))


def messages(value):
    if isinstance(value, Message):
        yield value
    elif is_dataclass(value):
        yield from messages([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from messages(item)


def columns(table):
    return {column.name: column.values.tolist() for column in table.columns}


def answers(run):
    """For some of the table's rows, and for the same rows pushed out of the data."""
    if run.forecast:
        return columns(run.forecast.ahead(15).table())
    rows = run.table.take(np.arange(0, run.table.rows, 7).repeat(2))
    stretch = np.tile([1, 1.6], rows.rows // 2)
    for name in run.roles.inputs:
        if rows[name].kind == "number":
            rows = rows.with_column(replace(rows[name], values=rows[name].values * stretch))
    return columns(compress(run, rows)[0] if run.compression else run.model.predict(rows).table())


for make in (regression, classification, forecast, compression, varied):
    save_project(make(), FOLDER / f"{make.__name__}.bpdesk")
application = QGuiApplication(["", "-platform", "offscreen"])
for path in FOLDER.glob("*.bpdesk"):
    project, texts = load_project(path), {}
    for language in ("zh", "en"):
        use_language(language)
        texts[language] = [str(message) for message in messages(project)]
    runs = [
        {"answers": answers(run), "metrics": metrics(run), "verdict": run.verdict.summary()} for run in project.runs
    ]
    record = {"runs": runs, "texts": dict(zip(texts["en"], texts["zh"], strict=True))}
    path.with_suffix(".json").write_text(json.dumps(record, ensure_ascii=False) + "\n", encoding="utf-8")

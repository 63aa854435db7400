"""The exported flags and intervals beside the app's, on every real table."""

import numpy as np

from benchmarks import SHARED_DATA, print_table
from benchmarks.exports.agreement import described_checks
from bpdesk.core.settings import Settings
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.export.context import export_context, simplified_context
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.starting import new_project

CASES = 5000
HELD_SHARE, MOST_TRAINING_ROWS, MOST_HELD_ROWS = 0.2, 1600, 500


def trained_and_held(path):
    """Quick Auto on most of a table, and the rows left over. A lone series is predicted from its dates."""
    table = read_table(path)
    project = new_project(table, path, ReadOptions())
    targets = project.roles.targets
    inputs = project.roles.inputs or [name for name in table.names if name not in targets]
    table = Table(tuple(table[name] for name in (*targets, *inputs)))
    roles = Roles(dict.fromkeys(table.names, "input")).assign("target", *targets)
    held, seen = np.split(np.random.default_rng(0).permutation(table.rows), [int(HELD_SHARE * table.rows)])
    task = "classification" if project.settings.classifies else "regression"
    settings = Settings().changed(task=task, effort="quick", workers=1, split="random")
    run = start_training(table.take(np.sort(seen[:MOST_TRAINING_ROWS])), roles, settings).finish().result()
    return run, table.take(held[:MOST_HELD_ROWS])


def random_cases(model, count, seed=1):
    """Anywhere in the inputs' ranges, with every computed input in agreement."""
    low, high = np.array([(variable.low, variable.high) for variable in model.inputs]).T
    cases = np.random.default_rng(seed).uniform(low, high, (count, len(low)))
    return model.derived.completed(np.where([bool(v.levels) for v in model.inputs], cases.round(), cases))


def exported(context, raw):
    """The flags, and the intervals' ends."""
    reasons, ends = described_checks(context, raw[:, context.model.derived.given])
    return np.array([bool(row) for row in reasons]), ends


def coverage(actual, low, high):
    return float(np.mean((low <= actual) & (actual <= high)))


def _share(marks):
    return f"{marks.mean():.1%}" if len(marks) else "-"


def main():
    lines, flags, coverages = [], [], []
    for path in sorted((SHARED_DATA / "clean").glob("*.csv")):
        run, held = trained_and_held(path)
        context, cases = export_context(run, path.stem), random_cases(run.model, CASES)
        by_app, by_export = run.model.prediction(cases).extrapolation, exported(context, cases)[0]
        flags.append((by_app, by_export))
        prediction = run.model.predict(held)
        flagged, ends = exported(context, prediction.raw)
        line = [path.stem, str(by_app.sum()), _share(by_export[by_app]), _share(by_export[~by_app])]
        line += [_share(prediction.extrapolation), _share(flagged)]
        if len(ends):
            actual = np.column_stack([held[target.name].values for target in run.model.targets])
            simple = exported(simplified_context(run, path.stem), prediction.raw)[1]
            coverages.append([coverage(actual, *each) for each in ((prediction.low, prediction.high), ends, simple)])
            own = context.model.prediction(prediction.raw)  # With the verdict's bands for known mixes too.
            ratio = np.median((ends[1] - ends[0]) / (own.high - own.low))
            line += [*(f"{share:.0%}" for share in coverages[-1]), f"{ratio:.2f}"]
        lines.append(line + [""] * (10 - len(line)))
    headings = ["Table", "App flags", "Of those", "Of others", "Held: app", "export"]
    print_table([*headings, "Covered: app", "export", "simplified", "Width / app's"], lines)
    by_app, by_export = np.hstack(flags)
    print(f"All tables: {_share(by_export[by_app])} of the app's flags, {_share(by_export[~by_app])} of the others.")
    print("Mean coverage: app {:.1%}, export {:.1%}, simplified {:.1%}.".format(*np.mean(coverages, axis=0)))

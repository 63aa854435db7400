"""What the app says of the rows that an export was given."""

from datetime import UTC, datetime

import numpy as np

from benchmarks.exports.runners import Answer, marked, seconds
from bpdesk.data.table import Column, Table, fold
from bpdesk.data.variables import raw_inputs
from bpdesk.export.expressions import evaluate
from bpdesk.export.safeguards.checks import FLAGS, HIGH, LOW


def app_answer(context, rows):
    """What the app makes of the rows, by its own matching and filling."""
    model, columns = context.model, []
    for variable, cells in zip(model.inputs, zip(*rows, strict=True), strict=True):
        if variable.levels:
            columns.append(Column.of_texts(variable.name, [cell if cell and cell.strip() else "" for cell in cells]))
        else:
            unread = {row: cell for row, cell in enumerate(cells) if isinstance(cell, str)}
            values = np.array([np.nan if isinstance(cell, str) else seconds(cell) for cell in cells])
            columns.append(Column(variable.name, variable.kind, values, unread=unread))
    matched = raw_inputs(Table(tuple(columns)), model.inputs)
    outputs = (context.single_step or model).predict_raw(matched.values)
    low, high = np.array([(variable.low, variable.high) for variable in model.inputs]).T
    outside = matched.unusable | ((matched.values < low) | (matched.values > high)).any(axis=1)
    classes = None
    if model.coding:
        names = [(*model.output_names, "(invalid)")[code] for code in model.classes(outputs)]
        classes = ["" if np.isnan(row).all() else name for row, name in zip(matched.values, names, strict=True)]
    return Answer(outputs, classes, list(outside))


def described_checks(context, raw):
    """The reasons and the intervals' ends that every format must give for the export's raw inputs."""
    values = evaluate((*context.steps, *context.checks.steps), raw)
    ends = np.array([values[LOW], values[HIGH]]) if context.checks.has_intervals else ()
    return marked(context.checks.reasons, values[FLAGS]), ends


def raw_of(variables, rows):
    """Typed rows as an export reads them: what it cannot use is infinite."""

    def read(variable, cell):
        if not variable.levels:
            return seconds(cell)
        codes = {fold(level): code for code, level in enumerate(variable.levels)} | {"": np.nan}
        return variable.levels.index(cell) if cell in variable.levels else codes.get(fold(cell or ""), np.inf)

    return np.array([[read(*pair) for pair in zip(variables, row, strict=True)] for row in rows], float)


def disagreement(context, found, expected):
    """The largest difference, as a share of the target's range."""
    spans = [1.0] if context.model.coding else [target.high - target.low for target in context.model.targets]
    answered = [bool(name) for name in expected.classes] if expected.classes else slice(None)
    return float(np.max(np.abs(found.outputs - expected.outputs)[answered] / spans))


def rows_of(variables, raw):
    """Raw values as a user would type them."""

    def cell(variable, value):
        if value != value:
            return None
        if variable.kind == "date":
            return datetime.fromtimestamp(value, UTC).replace(tzinfo=None)
        return variable.levels[int(value)] if variable.levels else value

    return [[cell(*pair) for pair in zip(variables, row, strict=True)] for row in raw.tolist()]


def telling_rows(variables, table):
    """Ten rows from all over the table, among them some with gaps and one with a text that it never had."""
    raw = raw_inputs(table, variables).values
    chosen = [*np.flatnonzero(np.isnan(raw).any(axis=1))[:2], *np.linspace(0, len(raw) - 1, 10).astype(int)]
    rows = rows_of(variables, raw[chosen[:10]])
    rows[-1] = ["elsewhere" if variable.levels else cell for variable, cell in zip(variables, rows[-1], strict=True)]
    return rows

"""How the columns of a table move together: a correlation map and a scatter."""

import numpy as np

from bpdesk.charts.base import Axis, Cells, ColourScale, Figure, Panel, Points
from bpdesk.core.messages import tr
from bpdesk.data.roles import Roles
from bpdesk.data.splits import subsample
from bpdesk.data.summary import Relations
from bpdesk.data.table import Table

_MOST_LABELLED = 30
_MOST_SERIES = 10
_MOST_POINTS = 100_000


def correlation_map(relations: Relations) -> Figure:
    names, r = relations.names, relations.correlations
    if len(names) < 2:
        advice = tr("To see correlations, make at least two numeric columns inputs or targets.")
        return Figure(tr("Correlation"), empty=advice)
    places = np.arange(len(names))
    texts = []
    if len(names) <= _MOST_LABELLED:
        texts = [["" if np.isnan(value) else f"{value:.2f}" for value in row] for row in r]
    cells = Cells(places, places, r, texts, scale=ColourScale(tr("Correlation"), -1, 1, diverging=True))
    return Figure(tr("Correlation"), [Panel(Axis(categories=names), Axis(categories=names, reverse=True), [cells])])


def scatter(table: Table, roles: Roles, across: str, up: str, colour: str | None = None) -> Figure:
    """Of the rows that are not excluded. Levels are jittered, so that their points do not hide each other."""
    included = roles.included(table.rows)
    rows = subsample(included, _MOST_POINTS)
    random = np.random.default_rng(0)
    x, y = (
        table[name].values[rows] + (random.uniform(-0.2, 0.2, len(rows)) if table[name].kind == "category" else 0)
        for name in (across, up)
    )
    labels = next((table[name] for name in roles.named("label")), None)
    by = table[colour] if colour else None
    if by is None:
        marks = [Points(x, y, rows, labels)]
    elif by.kind == "category" and len(by.levels) <= _MOST_SERIES:
        codes = np.nan_to_num(by.values[rows], nan=len(by.levels))
        marks = []
        for code, level in enumerate((*by.levels, tr("missing"))):
            if (chosen := codes == code).any():
                shade: int | str = code if code < len(by.levels) else "muted"
                marks.append(Points(x[chosen], y[chosen], rows[chosen], labels, name=level, colour=shade))
    else:
        marks = [Points(x, y, rows, labels, by.values[rows], scale=ColourScale.of(by.name, by.values[rows]))]
    title = tr("Scatter")
    if len(rows) < len(included):
        title = tr("Scatter of {count} rows drawn at random", count=f"{len(rows):,}")
    return Figure(title, [Panel(Axis.of(table[across]), Axis.of(table[up]), marks)])

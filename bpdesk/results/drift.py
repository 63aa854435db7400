"""A check of new rows as a table."""

from bpdesk.core.messages import phrase, tr
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.monitoring.result import DriftCheck
from bpdesk.model.predictor.scales import name_on_scale

_STATUSES = {
    "holds": phrase("Still valid"),
    "drifted": phrase("No longer valid"),
    "too_few_rows": phrase("Too few rows"),
}


def drift_table(check: DriftCheck) -> Table:
    """A line for each target."""
    names = [tr("Target"), tr("Verdict"), tr("Count")]
    lines = [
        [name_on_scale(each.target.name, each.target.logarithmic), str(_STATUSES[each.status]), len(each.rows)]
        for each in check.targets
    ]
    if any(each.target.levels for each in check.targets):
        names += [tr("Error rate %"), tr("Expected %")]
        figures = [[100 * each.error, 100 * each.promised] for each in check.targets]
    else:
        names += [tr("RMSE"), tr("Expected"), tr("Actual − predicted"), tr("In interval %")]
        figures = [[each.error, each.promised, -each.bias, 100 * each.coverage] for each in check.targets]
    return table_of_lines(names, [line + own for line, own in zip(lines, figures, strict=True)])

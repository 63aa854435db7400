"""A table of new rows with its predictions, for people to read."""

from __future__ import annotations

from dataclasses import replace

from bpdesk.core.messages import Message
from bpdesk.data.table import Table
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Answers
from bpdesk.model.tasks.registry import task_of


def predict_new_rows(run: Run, table: Table) -> Answers:
    """Labels, answers and then inputs, in that order so that the answers are in sight on a wide table."""
    answers = task_of(run.settings).predict(run, table, in_words=True)
    roles = run.model_roles
    known = [column for name in (*roles.named("label"), *roles.targets) if (column := table.find(name))]
    shown = [column for column in known if column.missing < table.rows]
    inputs = [column for variable in run.model.inputs if (column := table.find(variable.name))]
    notes = answers.notes
    if answers.outside:
        warning = Message(
            "extrapolation",
            "Rows that lie outside the training data, and may be predicted badly: {count} of {rows}.",
            count=answers.outside,
            rows=table.rows,
        )
        notes += (warning,)
    return replace(answers, table=replace(table, columns=(*shown, *answers.table.columns, *inputs)), notes=notes)

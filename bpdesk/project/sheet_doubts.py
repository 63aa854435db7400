"""What a run sheet brought in that may be a slip. It is all taken as written, and named for the user to check."""

from collections.abc import Iterator

import numpy as np

from bpdesk.analysis.plans.batches import NO_ROW, SettingScale, joined, located, place_of
from bpdesk.analysis.plans.rounds import target_records
from bpdesk.core.messages import Message, phrase
from bpdesk.data.formulas.columns import result_names
from bpdesk.data.result_texts import failed_rows
from bpdesk.model.problem import answers_of
from bpdesk.project.campaign import named_batches, renamed
from bpdesk.project.project import Project


def doubts_about(before: Project, after: Project, inputs: tuple[str, ...], rows: np.ndarray) -> Iterator[Message]:
    """Of the `rows` that the sheet filled or added. The experiments of `before` must be `registered`."""
    table, batches = after.table, named_batches(before)
    runs = located(named_batches(after), table)
    if batches:
        scale = SettingScale(table, inputs)
        planned, own = np.vstack([scale.of(batch.settings) for batch in batches]), runs[: len(joined(batches, "rows"))]
        moved = np.isin(own, rows) & (own != NO_ROW) & ~scale.near(planned, scale.of(table)[own])
        if moved.any():
            places = [place_of(row, runs) for row in own[moved]]
            yield phrase(
                "The settings of {places} are far from the plan. Those on the sheet were taken.", places=places
            )
    for name in inputs:
        known = {*before.table[name].levels}
        known.update(
            level for batch in batches if name in batch.settings.names for level in batch.settings[name].levels
        )
        if new := [level for level in table[name].levels if level not in known]:
            yield phrase("New in “{name}”: {levels}. Check the spelling.", levels=new, name=name)
    for name in result_names(table, after.roles):
        if len(failed := np.intersect1d(failed_rows(table[name]), rows)):
            texts = [table[name].text(row) for row in failed]
            yield phrase(
                "“{name}” has words in {places}: {texts}. These count as failed runs.",
                name=name,
                places=[place_of(row, runs) for row in failed],
                texts=list(dict.fromkeys(texts)),
            )
    if (run := after.run) and len(runs):
        names, targets = run.table.names, run.model.targets
        named = renamed(table, after.constraints.synonyms(names))
        if all(target.kind == "number" and target.name in named.names for target in targets):
            for record in target_records(targets, answers_of(named, targets), named_batches(after, names), runs):
                yield from record.about_far_results(runs, rows)

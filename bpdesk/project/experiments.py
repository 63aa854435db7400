"""The results of planned or proposed experiments join the project's table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path

import numpy as np

from bpdesk.analysis.plans.batches import NO_ROW, Batch, joined, located, place_of
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, list_in_full, phrase
from bpdesk.data.edits import with_blank_rows, with_texts
from bpdesk.data.formulas.columns import computed, measured_for, recomputed, result_names
from bpdesk.data.matching import in_model_units, new_notes, quantities_of
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.data.result_texts import has_outcome, mistyped_rows, without_placeholders
from bpdesk.data.table import Column, Table, fold
from bpdesk.data.variables import name_cells
from bpdesk.project.campaign import (
    is_in_no_order,
    named_batches,
    next_round,
    own_headings,
    registered,
    renamed,
    unplanned_batch,
    with_rounds_marked,
)
from bpdesk.project.project import Project
from bpdesk.project.sheet_doubts import doubts_about
from bpdesk.project.sheet_matching import NO_RUN, bare_lines, match_runs

CHANGED_BY_RESULTS = ("table", "roles", "experiments", "batches", "settings")  # fields of the project


def read_results(project: Project, path: Path, options: ReadOptions | None = None) -> Table:
    kinds = {
        name: project.table[name].kind
        for name in measured_for(project.table, (*project.roles.inputs, *project.roles.targets))
    }
    return read_table(path, options or ReadOptions(), expected=kinds)


def check_replaceable(project: Project) -> None:
    """New proposals must not take the place of experiments whose results have not yet joined the table."""
    waiting = _renamed(project, project.experiments or Table(()))
    results = result_names(project.table, project.roles)
    if any(c.missing < waiting.rows or c.unread for c in waiting.columns if c.name in results):
        raise BpdeskError("results_waiting", "First add the results that you typed to the data, or clear them.")


def with_results(project: Project, results: Table) -> tuple[Project, Message]:
    """Each line that has a result fills its run's row, or is appended unless the table has it already.

    Columns are matched by name. Further columns join as ignored ones. An empty cell changes nothing.
    See `CHANGED_BY_RESULTS`.
    """
    # A formula column is computed, from the columns that the results must have instead.
    inputs, targets = measured_for(project.table, project.roles.inputs), result_names(project.table, project.roles)
    used = quantities_of(project.table[name] for name in (*inputs, *targets))
    others = quantities_of(column for column in project.table.columns if column.name not in (*inputs, *targets))
    read = _renamed(project, results)
    converted = in_model_units(read, used, optional=others)
    sheet = _filled_lines(_with_found_columns(project, converted), targets)
    project = registered(project)
    found = {variable.name for variable in project.run.model.inputs if variable.derivation} if project.run else set()
    runs = match_runs(project, sheet, tuple(name for name in inputs if name not in found), targets)
    bare = bare_lines(project, sheet, inputs, runs)
    specimens = {line: first for line, first in bare.items() if first is not None}
    if (runs == NO_RUN).sum() > len(specimens):
        _require(sheet, inputs)
    _refuse_strays(sheet, targets, [line for line in bare if line not in specimens])
    further = _further_columns(project, sheet)
    project = _with_empty_columns(project, further)
    before = project.table
    table, rows = _entered(project, sheet, runs)
    _refuse_unread(sheet, table, rows, inputs, targets)
    if specimens:
        settings = Table(tuple(table[name] for name in inputs)).take(rows[list(specimens.values())])
        table = _typed(table, settings, rows[list(specimens)])
    known = [
        line for line in np.flatnonzero(runs == NO_RUN) if _repeats(table, (*inputs, *targets), rows[line], before)
    ]
    table = recomputed(table.take(np.delete(np.arange(table.rows), rows[known])))
    rows, runs = np.delete(rows - np.searchsorted(rows[known], rows), known), np.delete(runs, known)
    note, replaced = _about_changes(before, table, targets, located(named_batches(project), before))
    for change in new_notes(read, converted):
        note = Message("joined.converted", "{note} {converted}", note=note, converted=change)
    if further:
        names = [column.name for column in further]
        note = Message(
            "joined.further", "{note} Kept in the table, but not used by the model: {names}.", note=note, names=names
        )
    if (runs != NO_RUN).any() and is_in_no_order(project):
        project = replace(project, settings=project.settings.changed(split="random"))
        note = Message(
            "joined.at_random",
            "{note} Rows are now held out at random, since rounds of experiments are not a time series.",
            note=note,
        )
    made = _with_runs_made(project, table, runs, rows)
    for doubt in (*replaced, *doubts_about(project, made, inputs, rows)):
        note = Message("joined.doubtful", "{note} {doubt}", note=note, doubt=doubt)
    return made, note


def is_doubtful(note: Message) -> bool:
    """Whether a note from `with_results` names something that the user should check."""
    return note.key == "joined.doubtful"


def _filled_lines(sheet: Table, targets: tuple[str, ...]) -> Table:
    """Some results may come later than others, so one of their columns is enough."""
    columns = list(filter(None, map(sheet.find, targets)))
    if not columns:
        _require(sheet, targets)
    columns = list(map(without_placeholders, columns))
    sheet = reduce(Table.with_column, columns, sheet)
    filled = [row for row in range(sheet.rows) if any(column.text(row) for column in columns)]
    if not filled:
        raise BpdeskError("no_results", "No result is filled in yet. Type them under {names}.", names=targets)
    return sheet.take(np.array(filled))


def _further_columns(project: Project, sheet: Table) -> list[Column]:
    """What the laboratory added to the sheet, such as remarks."""
    known = {sheet.find(name) for name in (*project.table.names, *own_headings(project))}
    return [column for column in sheet.columns if column not in known and column.missing < sheet.rows]


def _with_empty_columns(project: Project, columns: list[Column]) -> Project:
    table = project.table
    for column in columns:
        table = table.with_column(Column(column.name, column.kind, np.full(table.rows, np.nan), unit=column.unit))
    return replace(project, table=table, roles=project.roles.assign("ignored", *(column.name for column in columns)))


def _require(sheet: Table, names: tuple[str, ...]) -> None:
    if absent := [name for name in names if sheet.find(name) is None]:
        raise BpdeskError("missing_results", "The results lack these columns: {names}.", names=list_in_full(absent))


def _refuse_strays(sheet: Table, targets: tuple[str, ...], lines: list[int]) -> None:
    """As rows of the table, these lines would teach the model results for settings that were never made."""
    for column in filter(None, map(sheet.find, targets)):
        if filled := [line for line in lines if column.text(line)]:
            raise BpdeskError(
                "result_without_run",
                "These results have no settings, and no number of a known run: {cells}. For another specimen of a run, "
                "repeat the run's number.",
                cells=name_cells(sheet, column.name, np.array(filled)),
            )


def _refuse_unread(
    sheet: Table, table: Table, rows: np.ndarray, inputs: tuple[str, ...], targets: tuple[str, ...]
) -> None:
    """The `table` has the sheet's lines in these `rows`. A result may be a word, or off the scale."""
    for name in (*inputs, *targets):
        if given := sheet.find(name):
            slips = mistyped_rows(table[name]) if name in targets else table[name].unread.keys()
            if lines := [line for line, row in enumerate(rows.tolist()) if row in slips and given.text(line)]:
                cells = name_cells(sheet, name, np.array(lines))
                raise BpdeskError("bad_result", "“{name}” needs numbers: {cells}.", name=name, cells=cells)


def _entered(project: Project, sheet: Table, runs: np.ndarray) -> tuple[Table, np.ndarray]:
    """The table with every line typed in, and each line's row. New rows are in the order of their runs."""
    batches = named_batches(project)
    rows = np.append(located(batches, project.table), NO_ROW)[runs]
    new = np.flatnonzero(rows == NO_ROW)
    new = new[np.argsort(np.where(runs[new] == NO_RUN, np.inf, runs[new]), kind="stable")]
    rows[new] = project.table.rows + np.arange(len(new))
    table = with_blank_rows(project.table, len(new))
    # A sheet that has only numbers and results takes the settings that were proposed.
    for batch, lines, places in _by_batch(batches, runs):
        fresh = np.isin(lines, new)
        table = _typed(table, batch.settings.take(places[fresh]), rows[lines[fresh]])
    return _typed(table, sheet, rows), rows


def _typed(table: Table, lines: Table, rows: np.ndarray) -> Table:
    """With the cells of the `lines` that are not empty typed into these rows."""
    for column in table.columns:
        if (given := lines.find(column.name)) is None:
            continue
        spellings = {fold(level): level for level in column.levels} | {level: level for level in column.levels}
        texts = {line: text for line in range(lines.rows) if (text := given.text(line))}
        texts = {line: spellings.get(text, spellings.get(fold(text), text)) for line, text in texts.items()}
        if texts := {line: text for line, text in texts.items() if text != column.text(rows[line])}:
            table = table.with_column(with_texts(column, rows[list(texts)], list(texts.values())))
    return table


def _by_batch(batches: tuple[Batch, ...], runs: np.ndarray) -> Iterator[tuple[Batch, np.ndarray, np.ndarray]]:
    """Each batch, the lines that are its runs, and their places in it."""
    first = 0
    for batch in batches:
        lines = np.flatnonzero((runs >= first) & (runs < first + len(batch.rows)))
        yield batch, lines, runs[lines] - first
        first += len(batch.rows)


def _with_runs_made(project: Project, table: Table, runs: np.ndarray, rows: np.ndarray) -> Project:
    """These runs are now in these rows of the table. Those that were not proposed make a batch of their own."""
    batches = named_batches(project)
    places = located(batches, project.table)
    places[runs[runs != NO_RUN]] = rows[runs != NO_RUN]
    kept = []
    for batch, own, _ in _by_batch(batches, np.arange(len(places))):
        present = np.flatnonzero(places[own] != NO_ROW)
        kept.append(
            replace(batch, rows=places[own], settings=_typed(batch.settings, table.take(places[own][present]), present))
        )
    waiting = project.experiments
    if waiting is not None and waiting.source_rows is not None:
        left = np.flatnonzero(~np.isin(waiting.source_rows, runs))
        waiting = waiting.take(left) if len(left) else None
    made = replace(project, table=table, batches=tuple(kept), experiments=waiting)
    if len(unplanned := rows[runs == NO_RUN]):
        beside = joined(batches, "round")[runs[(runs != NO_RUN) & (rows >= project.table.rows)]]
        batch = unplanned_batch(made, int(beside.max()) if len(beside) else next_round(made), unplanned)
        made = replace(made, batches=(*kept, batch))
    return with_rounds_marked(made)


def _about_changes(
    before: Table, after: Table, targets: tuple[str, ...], runs: np.ndarray
) -> tuple[Message, list[Message]]:
    """What was added, and a warning if anything was replaced."""
    filled, corrected = np.zeros((2, before.rows), dtype=bool)
    for name in targets:
        old, new = before[name], after[name]
        # The codes of a category move when a level goes.
        codes = np.append([old.levels.index(each) if each in old.levels else -1 for each in new.levels], np.nan)
        values = (codes[new.codes] if new.levels else new.values)[: before.rows]
        was, now = (has_outcome(column)[: before.rows] for column in (old, new))
        filled |= ~was & now
        corrected |= np.abs(old.values - values) > 0
        corrected[
            [
                row
                for row in {*old.unread, *new.unread}
                if row < before.rows and was[row] and old.text(row) != new.text(row)
            ]
        ] = True
    count = int(filled.sum()) + after.rows - before.rows
    if not (count or corrected.any()):
        raise BpdeskError("results_known", "The table has all these results already.")
    note = Message(
        "joined", "The results of {count} [run|runs] were added to the data. Train to use them.", count=count
    )
    places = [place_of(row, runs) for row in np.flatnonzero(corrected).tolist()]
    return note, [phrase("Earlier results were replaced in {places}.", places=places)] if places else []


def _renamed(project: Project, table: Table) -> Table:
    """The experiments may have been proposed before a column was renamed."""
    return renamed(table, project.constraints.synonyms(project.table.names))


def _with_found_columns(project: Project, results: Table) -> Table:
    """A column of the file that follows from others does so here too, though an input came out differently."""
    for variable in project.run.model.inputs if project.run else ():
        if variable.derivation and variable.derivation.found:
            column = Column(variable.name, "number", np.empty(0), formula=variable.derivation.formula)
            with suppress(BpdeskError):
                values = computed(column, results)
                if given := results.find(variable.name):
                    typed = given.values if given.kind == "number" else np.full(len(values), np.nan)
                    kept = np.isnan(values) | (np.abs(typed - values) <= variable.derivation.tolerance)
                    column, values = replace(column, name=given.name), np.where(kept, typed, values)
                results = results.with_column(Column(column.name, "number", values))
    return results


def _repeats(table: Table, names: tuple[str, ...], row: int, before: Table) -> bool:
    rows = np.arange(before.rows)
    for values in (table[name].values for name in names):
        rows = rows[np.isnan(values[rows]) if np.isnan(values[row]) else values[rows] == values[row]]
    return bool(len(rows))

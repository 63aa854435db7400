"""Which run each line of a filled-in sheet is, however the sheet was sorted, cut down or rounded."""

import numpy as np

from bpdesk.analysis.plans.batches import NO_ROW, SettingScale, located
from bpdesk.data.edits import with_kind
from bpdesk.data.table import Table
from bpdesk.project.campaign import named_batches, renamed, run_headings
from bpdesk.project.project import Project

NO_RUN = -1


def match_runs(project: Project, sheet: Table, inputs: tuple[str, ...], results: tuple[str, ...]) -> np.ndarray:
    """For each line its run, from 0, or `NO_RUN`. The project's experiments must be `registered`.

    Settings count for more than the number, since an old sheet may have the same numbers for other runs.
    """
    runs = np.full(sheet.rows, NO_RUN)
    if not (batches := named_batches(project)):
        return runs
    table = project.table
    scale, outcomes = SettingScale(table, inputs), SettingScale(table, results)
    rows = located(batches, table)
    present = rows != NO_ROW
    planned = np.vstack([scale.of(batch.settings) for batch in batches])
    planned[present] = scale.of(table.take(rows[present]))
    if (waiting := project.experiments) is not None:
        planned[waiting.source_rows] = scale.of(renamed(waiting, project.constraints.synonyms(table.names)))
    known = np.full((len(rows), len(results)), np.nan)
    known[present] = outcomes.of(table.take(rows[present]))
    done = ~np.isnan(known).all(axis=1)
    settings, measured, numbers = scale.of(sheet), outcomes.of(sheet), _numbers(project, sheet)
    places = np.arange(len(rows))

    def same(line: int) -> np.ndarray:
        complete = (~np.isnan(settings[line]) == ~np.isnan(planned)).all(axis=1) | (places == numbers[line])
        return scale.same(planned, settings[line]) & complete

    def agree(line: int) -> np.ndarray:
        """Nothing that is known of a run's results contradicts the line."""
        return np.asarray(~(outcomes.gaps(known, measured[line]) > 0).any(axis=1))

    def repeated(line: int) -> np.ndarray:
        return agree(line) & (known == measured[line]).any(axis=1)

    tests = (
        lambda line: same(line) & (places == numbers[line]),
        lambda line: same(line) & repeated(line),
        lambda line: same(line) & ~done,
        lambda line: same(line) & agree(line),
        lambda line: (places == numbers[line]) & agree(line) & scale.alike(planned, settings[line]),
    )
    free = np.ones(len(rows), dtype=bool)
    for test in tests:
        for line in np.flatnonzero(runs == NO_RUN):
            if len(able := np.flatnonzero(free & test(line))):
                runs[line] = able[np.nansum(scale.gaps(planned[able], settings[line]), axis=1).argmin()]
                free[runs[line]] = False
    return runs


def bare_lines(project: Project, sheet: Table, inputs: tuple[str, ...], runs: np.ndarray) -> dict[int, int | None]:
    """For each line with no run and no settings, the line of the run whose number it repeats, if there is one."""
    bare = (runs == NO_RUN) & np.isnan(SettingScale(project.table, inputs).of(sheet)).all(axis=1)
    numbers = _numbers(project, sheet)
    own = {run: line for line, run in enumerate(runs.tolist()) if run != NO_RUN}
    return {line: own.get(numbers[line]) for line in np.flatnonzero(bare).tolist()}


def _numbers(project: Project, sheet: Table) -> np.ndarray:
    """From 0, and NaN where a line has none."""
    column = next(filter(None, map(sheet.find, run_headings(project))), None)
    return np.full(sheet.rows, np.nan) if column is None else with_kind(column, "number").values - 1

"""What a report says, and in what order. The verdict comes first, then the answers, then what they rest on."""

from collections.abc import Iterator
from datetime import date

from bpdesk import __version__
from bpdesk.analysis.context import AnalysisContext
from bpdesk.charts.model_topology import members, model_topology
from bpdesk.charts.training import error_figure
from bpdesk.core.messages import phrase, tr
from bpdesk.core.settings import about
from bpdesk.core.settings.values import as_typed
from bpdesk.data.formulas.parser import shown
from bpdesk.data.roles import ROLE_NAMES
from bpdesk.data.splits import Split
from bpdesk.data.table import KIND_NAMES, table_of_lines
from bpdesk.model.priors import in_force
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.row_sets import SPLIT_NAMES
from bpdesk.project.project import Project
from bpdesk.report.blocks import Block, Heading, Paragraph, Report, bullets, grids, picture
from bpdesk.report.maps import map_section
from bpdesk.report.method_study import comparison_of_methods
from bpdesk.report.results import sections_of
from bpdesk.report.uses import answers, influences
from bpdesk.results.runs import settings_in_words, shape_of


def outline(project: Project, language: str) -> Report:
    """Of the current run, with the table and settings that it was trained on."""
    run = project.trained_run
    context = AnalysisContext(run, project.constraints) if task_of(run.settings).allows("explore") else None
    blocks = (
        *_verdict(project),
        *_data(project),
        *_network(run),
        Heading(tr("Results")),
        *sections_of(run).results(run),
        *comparison_of_methods(project),
        *(influences(context) if context else ()),
        *sections_of(run).answers(run),
        *answers(project, context),
        *map_section(project),
        *_methods(run),
    )
    run_name = [run.name] if len(project.runs) > 1 else []
    subtitle = " · ".join([tr("Neural network report"), *run_name, date.today().isoformat()])
    return Report(project.name, subtitle, language, blocks)


def _verdict(project: Project) -> Iterator[Block]:
    verdict = project.trained_run.verdict
    yield Heading(tr("Verdict"))
    yield Paragraph(str(verdict.headline), verdict.tone)
    yield from bullets(verdict.lines()[1:])
    if project.is_stale:
        yield Paragraph(tr("The project's data or settings have changed since this run. The report is of the run."))


def _data(project: Project) -> Iterator[Block]:
    run = project.trained_run
    table, roles = run.table, run.roles
    yield Heading(tr("The data"))
    if project.about:
        yield Paragraph(str(project.about))
    sizes = {name: len(run.rows(split)) for split, name in SPLIT_NAMES.items()}
    yield Paragraph(
        tr(
            "The table has {rows} rows and {columns} columns. Rows by split: {counts}.",
            rows=table.rows,
            columns=len(table.columns),
            counts=[tr("{label} {count}", label=name, count=count) for name, count in sizes.items() if count],
        )
    )
    lines = []
    # Targets first, so that they are not lost below the cut of a wide table.
    for name, role in sorted(roles.columns.items(), key=lambda item: item[1] != "target"):
        column = table[name]
        lines.append([name, str(ROLE_NAMES[role]), str(KIND_NAMES[column.kind]), str(column.span()), column.missing])
    header = [phrase("Column"), phrase("Role"), phrase("Kind"), phrase("Range"), phrase("Missing")]
    yield from grids(tr("The columns"), table_of_lines(header, lines))
    notes = [*table.notes, *run.notes, *sections_of(run).data_notes]
    if formulas := [column for column in table.columns if column.formula]:
        notes += [phrase("“{name}” is the formula {formula}.", name=c.name, formula=shown(c.formula)) for c in formulas]
    if roles.excluded:
        notes.append(phrase("Rows excluded by hand: {rows}.", rows=[row + 1 for row in sorted(roles.excluded)]))
    if notes:
        yield Paragraph(tr("What was done to it:"))
        yield from bullets(notes)


def _network(run: Run) -> Iterator[Block]:
    count = len(members(run.model))
    yield Heading(tr("The network"))
    if count > 1 and sections_of(run).averages:
        yield Paragraph(tr("The model is a weighted average of {count} networks.", count=count))
    elif count == 1 and (sections_of(run).averages or not run.outcome.choices):
        shape, weights = shape_of(run), run.model.parts[0].stack.architecture.weight_count
        text = tr(
            "The model is one {shape} network, with {weights} weights and thresholds.", shape=shape, weights=weights
        )
        yield Paragraph(text)
    yield from bullets(run.outcome.choices)
    yield picture(model_topology(run.model), tr("The first of the networks") if count > 1 else tr("The network"))
    yield Heading(tr("Training"))
    yield Paragraph(str(run.outcome.explanation))
    if len(run.history.epochs):
        yield picture(error_figure(run.history), tr("Error by epoch, on scaled values"))


def _methods(run: Run) -> Iterator[Block]:
    table, roles = run.table, run.roles
    settings = settings_in_words(run.settings)
    yield Heading(tr("Methods"))
    yield Paragraph(
        tr(
            "The model ({shape}) was trained by back-propagation with bpdesk {version} on a table of {rows} rows "
            "(task: {task}; algorithm: {algorithm}; seed: {seed}). Filling and scaling were learnt from the training "
            "rows alone, and held-out rows were never fitted. The same table, with the column roles above and the "
            "settings below, gives the same model again; so does running “bpdesk train” on the saved project.",
            shape=shape_of(run),
            version=__version__,
            rows=table.rows - len(roles.excluded),
            task=settings["task"],
            algorithm=settings["algorithm"],
            seed=run.settings.seed,
        )
    )
    notes = [run.verdict.method] if run.verdict.method else []
    for split, pinned in ((Split.TRAINING, roles.pinned_training), (Split.TEST, roles.pinned_test)):
        if rows := [row + 1 for row in sorted(pinned)]:
            notes.append(phrase("Rows pinned to {split}: {rows}.", split=SPLIT_NAMES[split], rows=rows))
    for name, ends in roles.bounds.items():
        limits = [phrase("no limit") if end is None else end for end in ends]
        notes.append(phrase("Limits of “{name}”: {limits}.", name=name, limits=limits))
    notes += [
        phrase("Declared: {direction}.", direction=each.describe())
        for each in in_force(run.model_table, run.model_roles)
    ]
    yield from bullets(notes)
    header = [phrase("Setting"), phrase("Value"), phrase("For --set")]
    lines = [
        [str(about(key).label), value, f"{key}={as_typed(getattr(run.settings, key))}"]
        for key, value in settings.items()
    ]
    yield from grids(tr("The settings"), table_of_lines(header, lines))

"""What a report says, and in what order."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date

import numpy as np

from bpdesk.analysis.context import AnalysisContext
from bpdesk.charts.base.axis import with_unit
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.formulas.parser import shown
from bpdesk.data.table import KIND_NAMES, table_of_lines
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.row_sets import SPLIT_NAMES
from bpdesk.project.project import Project
from bpdesk.project.report_options import SECTION_NAMES, ReportOptions
from bpdesk.report import model_account, uses
from bpdesk.report.blocks import Block, Heading, Paragraph, Picture, Report, bullets, grids
from bpdesk.report.equations import equations
from bpdesk.report.inline import REF
from bpdesk.report.looks import LOOKS
from bpdesk.report.maps import map_section
from bpdesk.report.method_study import comparison_of_methods
from bpdesk.report.paper import as_paper
from bpdesk.report.results import sections_of
from bpdesk.report.summary import first_page
from bpdesk.report.wording import without_the_window
from bpdesk.results.roles import SHOWN_ROLE_NAMES, roles_in

# A paper puts these first, and ends with the verdict. The other styles begin with that.
_PAPER_ORDER = ("data", "methods", "settings")
_UNREAD_IN_TRAINING = ("unread_input", "unread_target", "unread_series")


def outline(project: Project, language: str, options: ReportOptions | None = None) -> Report:
    """Of the current run, with the table and settings that it was trained on. By default it is the full report."""
    options = options or ReportOptions()
    run, look = project.trained_run, LOOKS[options.style]
    context = AnalysisContext(run, project.constraints) if task_of(run.settings).allows("explore") else None
    sections = _sections(project, context, look.formal)
    order = dict.fromkeys([*(_PAPER_ORDER if look.formal else ()), *SECTION_NAMES])
    body = [block for key in order if key in options.chosen for block in sections[key]()]
    remarks = list(_remarks(project, options))
    if options.style == "summary":
        opening = [Heading(block.text, new_page=True) for block in body[:1] if isinstance(block, Heading)]
        blocks = [*first_page(project, context, remarks), *opening, *body[len(opening) :]]
    elif look.formal:
        blocks = [*remarks, *body, *_verdict(project, method_is_told="methods" in options.chosen)]
    else:
        blocks = [*remarks, *_verdict(project), *body]
    blocks = [
        each.edited(project.figures) if isinstance(each, Picture) else each
        for each in without_the_window(blocks, look.formal)
    ]
    subtitle = [date.today().isoformat()]
    if options.style == "full":
        subtitle = [tr("Neural network report"), *([run.title] if len(project.runs) > 1 else []), *subtitle]
    return Report(
        options.title.strip() or project.name,
        options.author.strip(),
        " · ".join(filter(None, [options.author.strip(), *subtitle])),
        language,
        look,
        tuple(as_paper(blocks) if look.formal else blocks),
    )


def _sections(
    project: Project, context: AnalysisContext | None, formal: bool
) -> dict[str, Callable[[], Iterable[Block]]]:
    """Each is worked out only if it is asked for, and is empty where the project has nothing for it."""
    run = project.trained_run
    return {
        "data": lambda: _data(project),
        "network": lambda: model_account.network(run),
        "equations": lambda: equations(run),
        "training": lambda: model_account.training(run),
        "results": lambda: (Heading(tr("Results")), *sections_of(run).results(run)),
        "comparison": lambda: comparison_of_methods(project),
        "importance": lambda: uses.influences(context) if context else (),
        "predictions": lambda: (*sections_of(run).answers(run), *uses.predictions(run)),
        "recipes": lambda: uses.recipes_found(project, context) if context else (),
        "experiments": lambda: uses.experiments(project, context) if context else (),
        "map": lambda: map_section(project),
        "methods": lambda: model_account.methods(run),
        "settings": lambda: model_account.settings(run, formal),
    }


def _remarks(project: Project, options: ReportOptions) -> Iterator[Paragraph]:
    """The user's own words, on the report and on the run."""
    yield from (Paragraph(line.strip()) for line in options.comment.splitlines() if line.strip())
    if note := " ".join(project.trained_run.comment.split()):
        yield Paragraph(tr("Note on this model: {note}", note=note))


def _verdict(project: Project, method_is_told: bool = False) -> Iterator[Block]:
    verdict = project.trained_run.verdict
    yield Heading(tr("Verdict"))
    yield Paragraph(str(verdict.headline), verdict.tone)
    yield from bullets([line for line in verdict.lines()[1:] if not (method_is_told and line == verdict.method)])
    if project.is_stale:
        yield Paragraph(
            tr(
                "The project's data or settings have changed since this run. This report describes the run as it was "
                "trained."
            )
        )


def _data(project: Project) -> Iterator[Block]:
    run = project.trained_run
    table, roles = run.table, run.roles
    yield Heading(tr("Data"))
    if project.about:
        yield Paragraph(str(project.about))
    sizes = {name: len(run.rows(split)) for split, name in SPLIT_NAMES.items()}
    yield Paragraph(
        tr(
            "The table has {rows} rows and {columns} columns. Rows in each set: {counts}.",
            rows=table.rows,
            columns=len(table.columns),
            counts=[tr("{label} {count}", label=name, count=count) for name, count in sizes.items() if count],
        )
    )
    lines = []
    # Targets first, so that they are not lost below the cut of a wide table.
    for name, role in sorted(roles_in(run).items(), key=lambda item: item[1] != "target"):
        column = table[name]
        known = column.values[np.isfinite(column.values)]
        spread = [known.mean(), known.std(ddof=1)] if column.kind == "number" and len(known) > 1 else [np.nan] * 2
        naming = [with_unit(name, column.unit), str(SHOWN_ROLE_NAMES[role]), str(KIND_NAMES[column.kind])]
        lines.append([*naming, str(column.span()), *spread, column.missing])
    header = [
        phrase("Column"),
        phrase("Role"),
        phrase("Type"),
        phrase("Range"),
        phrase("Mean"),
        phrase("SD"),
        phrase("Missing"),
    ]
    yield from grids(
        tr("Columns and their ranges"),
        table_of_lines(header, lines),
        tr("{ref} gives the role and the range of each column.", ref=REF),
    )
    notes = [*_reading_notes(run), *run.notes, *sections_of(run).data_notes]
    if formulas := [column for column in table.columns if column.formula]:
        notes += [phrase("“{name}” is the formula {formula}.", name=c.name, formula=shown(c.formula)) for c in formulas]
    if roles.excluded:
        notes.append(
            phrase("[Row|Rows] {rows} [was|were] excluded manually.", rows=[row + 1 for row in sorted(roles.excluded)])
        )
    if notes:
        yield Paragraph(tr("The data were prepared as follows."))
        yield from bullets(notes)


def _reading_notes(run: Run) -> list[Message]:
    """Without those on unreadable cells that were since corrected, or whose treatment the run's own notes tell."""
    told = {note.arguments["name"] for note in run.notes if note.code in _UNREAD_IN_TRAINING}
    untold = {column.name for column in run.table.columns if column.unread} - told
    return [note for note in run.table.notes if note.code != "not_numbers" or note.arguments["name"] in untold]

"""`--add-results`, of `design` and `optimize`."""

from pathlib import Path

from bpdesk.cli.output import print_notes
from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import AmbiguousFile
from bpdesk.project.experiments import read_results, with_results
from bpdesk.project.file import save_project
from bpdesk.project.project import Project


def add_results(project: Project, path: Path, sheet: Path) -> Project:
    """The project with the sheet's results, saved at `path`."""
    try:
        results = read_results(project, sheet)
    except AmbiguousFile as ambiguous:  # These commands have no reading options to answer with.
        raise BpdeskError(
            ambiguous.question.code,
            "{question} Correct the sheet, or add it in the window, where you can choose.",
            question=ambiguous.question,
        ) from None
    project, note = with_results(project, results)
    save_project(project, path)
    print_notes([note])
    return project

"""Opening the table or project that a command is given."""

import argparse
from pathlib import Path

from bpdesk.cli.output import check_output, print_notes
from bpdesk.cli.reading_options import reading_options
from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import read_table
from bpdesk.data.reading.options import Expected
from bpdesk.data.table import Table
from bpdesk.project.file import is_project, load_project
from bpdesk.project.project import Project


def open_project(path: Path, *outputs: Path | None) -> Project:
    """No output may replace the project, or its data: mixes.xlsx is the natural name for mixes.bpdesk's workbook."""
    project = load_project(path)
    for output in filter(None, outputs):
        check_output(output, path)
        sources = project.source.paths if project.source and output.exists() else []
        if any(_may_be(output, Path(source), path) for source in sources):
            raise BpdeskError(
                "output_is_data", "“{path}” holds this project's data. Choose another name for the output.", path=output
            )
    print_notes(project.run.model.safeguards.advice if project.run else ())
    return project


def check_project_output(output: Path | None, data: Path | None) -> None:
    check_output(output, None if data and is_project(data) else data)
    # A script may hand over an empty temporary file.
    if output and output.is_file() and output.stat().st_size and not is_project(output):
        raise BpdeskError(
            "output_not_project", "“{path}” exists and is not a project, so it is not replaced by one.", path=output
        )


def open_table(path: Path, arguments: argparse.Namespace, expected: Expected) -> Table:
    refuse_project(path)
    return read_table(path, reading_options(arguments), expected=expected)


def refuse_project(path: Path) -> None:
    if is_project(path):
        raise BpdeskError("project_for_table", "“{name}” is a project, where a table is needed.", name=path.name)


def _may_be(output: Path, source: Path, project: Path) -> bool:
    """The project may have been moved together with its data."""
    return any(place.is_file() and output.samefile(place) for place in (source, project.with_name(source.name)))

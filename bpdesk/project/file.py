"""The .bpdesk file: a zip of versioned JSON and plain arrays. docs/file-format.md describes it."""

import hashlib
import json
import os
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from bpdesk import __version__
from bpdesk.core.errors import BpdeskError
from bpdesk.data.atomic import replacing
from bpdesk.data.roles import Roles
from bpdesk.locations import PROJECT_SUFFIX
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.migrations import VERSION, migrate
from bpdesk.project.project import Project
from bpdesk.project.storing import Store, UnknownKeys, check_keys

FORMAT = "bpdesk"
MOST_UNPACKED_BYTES = 8 << 30
MOST_JSON_BYTES = 256 << 20
_INDEX = "project.json"
_FIRST_GUARDED_VERSION = 2
# Measurements barely compress, and deflating a large table would make saving several times slower.
_LARGEST_COMPRESSED_BYTES = 1 << 16


def save_project(project: Project, path: str | os.PathLike[str], last_seen: str | None = None) -> str | None:
    """Write the whole file or nothing: an earlier file at `path` stays whole until the new one is.

    Returns the new file's `fingerprint`. Given the one that it had when `last_seen`, refuses if it has changed since.
    """
    with replacing(Path(path)) as temporary:
        _write(project, temporary)
        written = fingerprint(temporary)
        if last_seen and fingerprint(path) not in (last_seen, None):
            raise BpdeskError(
                "changed_on_disk",
                "“{name}” was changed by another program after it was opened here.",
                name=Path(path).name,
            )
    return written


def fingerprint(path: str | os.PathLike[str]) -> str | None:
    """Of the contents, since file times are coarse and synchronising programs change them. None if it is unreadable."""
    try:
        with Path(path).open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return None


def _write(project: Project, path: Path) -> None:
    store = Store()
    contents = store.flatten(project)
    index = {"format": FORMAT, "version": VERSION, "written_by": __version__, **contents}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_INDEX, json.dumps(index))
        for number, array in enumerate(store.arrays):
            entry = zipfile.ZipInfo(_array_name(number))
            entry.compress_type = (
                zipfile.ZIP_STORED if array.nbytes > _LARGEST_COMPRESSED_BYTES else zipfile.ZIP_DEFLATED
            )
            with archive.open(entry, "w", force_zip64=True) as stream:
                np.save(stream, array, allow_pickle=False)


def load_project(path: str | os.PathLike[str]) -> Project:
    path = Path(path)
    try:
        stream = path.open("rb")
    except OSError as error:
        raise BpdeskError(
            "cannot_open", "“{path}” cannot be opened: {cause}.", path=path, cause=error.strerror
        ) from error
    try:
        with stream, zipfile.ZipFile(stream) as archive:
            index = _read_index(archive, path.name)
            arrays = [_read_array(archive, number) for number in range(index["arrays"])]
        migrate(index)
        check_keys(index, ("format", "version", "written_by", "arrays", "columns", "project"))
        project = Store(arrays).rebuild(index)
        _check_whole(project)
        if index["version"] < _FIRST_GUARDED_VERSION:
            from bpdesk.project.old_runs import with_safeguards

            project = replace(project, runs=tuple(map(with_safeguards, project.runs)))
    except UnknownKeys as error:
        raise BpdeskError(
            "unknown_project_keys",
            "“{name}” holds entries that this version of bpdesk does not know: {keys}. It is damaged, or from a newer "
            "version.",
            name=path.name,
            keys=error.args,
        ) from error
    except BpdeskError as error:
        if error.message.code in ("project_too_large", "newer_project"):
            raise
        raise _damaged(path) from error
    # Damage can surface as nearly any error from zipfile, zlib, json, NumPy or cattrs.
    except Exception as error:
        raise _damaged(path) from error
    return project


def is_project(path: Path) -> bool:
    """By its suffix or, for one that was saved under another name, by what it holds."""
    if path.suffix.lower() == PROJECT_SUFFIX:
        return True
    # Opening a pipe would use it up.
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return _INDEX in archive.namelist()
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False


def _damaged(path: Path) -> BpdeskError:
    return BpdeskError("damaged_project", "“{name}” is damaged, or is not a bpdesk project.", name=path.name)


def _array_name(number: int) -> str:
    return f"arrays/{number}.npy"


def _read_array(archive: zipfile.ZipFile, number: int) -> np.ndarray:
    with archive.open(_array_name(number)) as stream:
        array = np.lib.format.read_array(stream, allow_pickle=False)
        stream.read()  # zipfile checks the CRC only on reaching the end
    return array


def _read_index(archive: zipfile.ZipFile, name: str) -> dict[str, Any]:
    unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > MOST_UNPACKED_BYTES or archive.getinfo(_INDEX).file_size > MOST_JSON_BYTES:
        raise BpdeskError(
            "project_too_large",
            "“{name}” is too large: a project may unpack to {total} GB, of which {text} MB may be text.",
            name=name,
            total=MOST_UNPACKED_BYTES >> 30,
            text=MOST_JSON_BYTES >> 20,
        )
    index: dict[str, Any] = json.loads(archive.read(_INDEX))
    if index["format"] != FORMAT:
        raise ValueError("another program's file")
    if index["version"] > VERSION:
        raise BpdeskError(
            "newer_project",
            "“{name}” was saved by a newer version of bpdesk, in format {version}. Update bpdesk to open it.",
            name=name,
            version=index["version"],
        )
    return index


def _check_whole(project: Project) -> None:
    """Raise now if the pieces do not fit together, not later in the middle of the user's work."""
    tables = [(project.table, project.roles)]
    for run in project.runs:
        tables += [(run.table, run.roles), (run.model_table, run.model_roles)]
    if project.source and project.source.baseline:
        tables.append((project.source.baseline, Roles({})))
    for table, roles in tables:
        if any(column.values.shape != (table.rows,) for column in table.columns):
            raise ValueError("columns of different lengths")
        if not roles.columns.keys() <= set(table.names):
            raise ValueError("a role for a column that is not there")
    for run in project.runs:
        outputs = run.model.predict_raw(np.array([[variable.typical for variable in run.model.inputs]]))
        rows = run.model_table.rows
        if run.predicted.shape != (rows, outputs.shape[1]) or len(run.split) != rows:
            raise ValueError("results of another table")
        if not isinstance(run.details, task_of(run.settings).details or type(None)):
            raise ValueError("details of another task")
    if project.current is not None and not 0 <= project.current < len(project.runs):
        raise ValueError("no such run")

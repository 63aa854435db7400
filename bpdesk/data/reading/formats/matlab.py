"""MATLAB files, whose inputs and targets are often separate matrices with a sample in each column."""

from __future__ import annotations

import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.arrays import table_of_columns
from bpdesk.data.reading.formats.isolation import damaged, isolated
from bpdesk.data.reading.limits import check_shape, check_unpacked_size
from bpdesk.data.reading.options import AmbiguousFile, Choice, Expected, Progress, ReadOptions
from bpdesk.data.table import Table

Orientation = Literal["rows", "columns"]
_HEADER_BYTES, _COMPRESSED = 128, 15
_MOST_CHOICES = 24
_INPUT = re.compile(r"inputs?|in|features?|^[px]|(?<=[._])[px]$", re.IGNORECASE)
_OUTPUT = re.compile(
    r"outputs?|out|targets?|labels?|class(es)?|(^|(?<=[._]))[ty](?=$|[_\d]|t$|n$|train|test)", re.IGNORECASE
)


def table_of_matrices(
    matrices: dict[str, np.ndarray], options: ReadOptions, expected: Expected
) -> tuple[Table, ReadOptions, tuple[str, ...]]:
    """The table, the variables and orientation that made it, and the names of all variables that could."""
    if not matrices:
        raise BpdeskError("empty_file", "The MATLAB file holds no matrix or vector of numbers.")
    names = options.variables or _choose(matrices, options)
    if unknown := [name for name in names if name not in matrices]:
        raise BpdeskError(
            "unknown_variable", "The file has no matrix {names}. It has {known}.", names=unknown, known=list(matrices)
        )
    chosen = [matrices[name] for name in names]
    orientation = options.orientation or _orientation(chosen)
    laid = _lay(chosen, orientation)
    if laid is None:
        sizes = [_label(name, matrices[name]) for name in names]
        raise BpdeskError("unequal_variables", "These do not have the same number of samples: {sizes}.", sizes=sizes)
    columns = [
        [
            (name if matrix.shape[1] == 1 else f"{name}{'_' * name[-1].isdigit()}{number}", cells)
            for number, cells in enumerate(matrix.T, 1)
        ]
        for name, matrix in zip(names, laid, strict=True)
    ]
    check_shape(len(laid[0]), sum(map(len, columns)))
    # A model trained on P is asked about P_test.
    by_position = len(columns[0]) == len(expected) and not {name for each in columns for name, _ in each} & set(
        expected
    )
    if by_position:
        columns[0] = [(name, cells) for name, (_, cells) in zip(expected, columns[0], strict=True)]
    table = table_of_columns([column for each in columns for column in each], expected)
    notes = [
        Message("samples_in_rows.matrices", "Each row of {names} was taken as a sample.", names=names)
        if orientation == "rows"
        else Message("samples_in_columns.matrices", "Each column of {names} was taken as a sample.", names=names)
    ]
    if by_position:
        notes.append(
            Message("named_by_position", "The columns were taken to be, in order: {names}.", names=list(expected))
        )
    if unused := [name for name in matrices if name not in names]:
        notes.append(Message("unused_variables", "The variables {names} were left out.", names=unused))
    targets = table.names[-len(columns[-1]) :] if len(names) > 1 else ()
    table = replace(table, notes=(*notes, *table.notes), marked_targets=targets)
    return table, replace(options, variables=tuple(names), orientation=orientation), tuple(matrices)


def load_matrices(data: bytes, progress: Progress) -> Iterator[tuple[str, np.ndarray]]:
    if data.startswith(b"MATLAB 7.3"):
        raise BpdeskError("damaged_file", "This is a MATLAB 7.3 file. In MATLAB, save it again with the option '-v7'.")
    try:
        check_unpacked_size(sum(_unpacked_sizes(data)))
    except (zlib.error, struct.error) as error:
        raise damaged(error) from error
    content = isolated("scipy.io", "scipy.io.loadmat(file)", data, progress)
    for name, value in content.items():
        if not name.startswith("__"):
            yield from _matrices(name, value)


def _unpacked_sizes(data: bytes) -> Iterator[int]:
    """Each variable's size, which the first bytes of a compressed one state."""
    tag = struct.Struct("<II" if data[126:128] == b"IM" else ">II")
    position = _HEADER_BYTES
    while data.startswith(b"MATLAB") and position + tag.size <= len(data):
        kind, size = tag.unpack_from(data, position)
        position += tag.size
        yield (
            tag.unpack(zlib.decompressobj().decompress(data[position : position + 1024], tag.size))[1]
            if kind == _COMPRESSED
            else size
        )
        position += size


def _matrices(name: str, value: Any) -> Iterator[tuple[str, np.ndarray]]:
    """Matrices of real numbers and cell arrays of text, those within a struct too."""
    if hasattr(value, "toarray"):
        check_shape(max(value.shape), min(value.shape))
        try:
            value.tocsc().check_format(full_check=True)  # Indices out of bounds would crash the process.
        except ValueError as error:
            raise damaged(error) from error
        value = value.toarray()
    if not isinstance(value, np.ndarray) or value.ndim != 2:
        return
    if value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from _matrices(f"{name}.{field}", value[field].item())
    elif value.size > 1 and value.dtype.kind in "fiub":
        yield name, value
    elif value.size > 1 and value.dtype == object and all(np.size(cell) <= 1 for cell in value.flat):
        yield (
            name,
            np.array([np.asarray(cell).item() if np.size(cell) else "" for cell in value.flat], object).reshape(
                value.shape
            ),
        )


def _choose(matrices: dict[str, np.ndarray], options: ReadOptions) -> tuple[str, ...]:
    def width(name: str) -> tuple[bool, int]:
        return bool(_OUTPUT.search(name)), -min(matrices[name].shape)

    def fit(names: Sequence[str]) -> bool:
        chosen = [matrices[name] for name in names]
        return _lay(chosen, options.orientation or _orientation(chosen)) is not None

    ordered = sorted(matrices, key=width)
    vectors = all(min(matrix.shape) == 1 for matrix in matrices.values())
    if (len(ordered) <= 2 or vectors) and fit(ordered):
        return tuple(ordered)
    ordered = ordered[:_MOST_CHOICES]
    pairs = [(a, b) for a in ordered for b in ordered if width(a) < width(b) and fit((a, b))]
    # P goes with T, and P_test with T_test.
    pairs = [(a, b) for a, b in pairs if _INPUT.sub("", a, 1).lower() == _OUTPUT.sub("", b, 1).lower()] or pairs
    groups = [*pairs[:_MOST_CHOICES], *((name,) for name in ordered if min(matrices[name].shape) > 1 or not pairs)]
    raise AmbiguousFile(
        Message("several_variables", "The file holds several variables that could make the table."),
        [
            Choice(
                Message(
                    "part.matrix_names", "{names}", names=" → ".join(_label(name, matrices[name]) for name in group)
                ),
                replace(options, variables=group),
            )
            for group in groups
        ],
        options,
    )


def _orientation(matrices: list[np.ndarray]) -> Orientation:
    """The way in which the sample counts agree; if both do, rows, unless the columns are many times more."""
    if _lay(matrices, "rows") is None:
        return "columns"
    rows, columns = max((matrix.shape for matrix in matrices), key=min)
    return (
        "columns"
        if _lay(matrices, "columns")
        and rows < 20
        and columns > 2 * rows
        and all(m.shape[1] == columns or m.shape == (columns, 1) for m in matrices)
        else "rows"
    )


def _lay(matrices: list[np.ndarray], orientation: Orientation) -> list[np.ndarray] | None:
    """The matrices with a sample in each row, if their counts then agree. A vector may lie either way."""
    laid = [
        each.reshape(-1, 1) if min(each.shape) == 1 else each if orientation == "rows" else each.T for each in matrices
    ]
    return laid if len({len(each) for each in laid}) == 1 else None


def _label(name: str, matrix: np.ndarray) -> str:
    return f"{name} ({matrix.shape[0]} × {matrix.shape[1]})"

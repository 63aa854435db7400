"""Matrices from MATLAB files and scripts, where inputs and targets are often apart, with a sample in each column."""

import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, Literal

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.formats.isolation import damaged, run_isolated
from bpdesk.data.reading.formats.python_objects import table_of_columns
from bpdesk.data.reading.limits import check_shape, check_unpacked_size
from bpdesk.data.reading.options import AmbiguousFile, Choice, Expected, Progress, ReadOptions, by_position_note
from bpdesk.data.table import Table

Orientation = Literal["rows", "columns"]
_HEADER_BYTES = 128
_COMPRESSED = 15  # The format's miCOMPRESSED data type.
_FEW_VARIABLES = 20  # A wide matrix with fewer rows than this has a variable in each.
_MOST_CHOICES = 24
_INPUT = re.compile(r"inputs?|in|features?|^[px]|(?<=[._])[px]$", re.IGNORECASE)
_OUTPUT = re.compile(
    r"outputs?|out|targets?|labels?|class(es)?|(^|(?<=[._]))[ty](?=$|[_\d]|t$|n$|train|test)", re.IGNORECASE
)
_LONGEST_SCRIPT = 1 << 20
_COMMENT = re.compile(r"[%#].*|(?<=\.\.\.).*")
_LITERAL = re.compile(
    r"(?:(?:^|;)[ \t]*(?P<name>[A-Za-z]\w{0,62}) *= *(?:\w{1,9}\.(?:array|mat) *\( *)?|\A\s*)"
    r"(?P<matrix>\[(?:[^\[\]]*|(?:[\s,]*\[[^\[\]]*\])+[\s,]*)\])(?P<transposed>\.?')?",
    re.MULTILINE,
)


def table_of_matrices(
    matrices: dict[str, np.ndarray], options: ReadOptions, expected: Expected
) -> tuple[Table, ReadOptions]:
    """The table, and the options with the variables and orientation that made it."""
    if not matrices:
        raise BpdeskError("empty_file", "The MATLAB file holds no matrix or vector of numbers.")
    names = options.variables or _choose_variables(matrices, options)
    if unknown := [name for name in names if name not in matrices]:
        raise BpdeskError(
            "unknown_variable", "The file has no matrix {names}. It has {known}.", names=unknown, known=list(matrices)
        )
    chosen = [matrices[name] for name in names]
    orientation = options.orientation or _orientation(chosen)
    oriented = _samples_in_rows(chosen, orientation)
    if oriented is None:
        sizes = [_label(name, matrices[name]) for name in names]
        raise BpdeskError("unequal_variables", "These do not have the same number of samples: {sizes}.", sizes=sizes)
    column_names = [_column_names(name, matrix.shape[1]) for name, matrix in zip(names, oriented, strict=True)]
    check_shape(len(oriented[0]), sum(map(len, column_names)))
    if orientation == "rows":
        notes = [Message("samples_in_rows.matrices", "Each row of {names} was taken as a sample.", names=names)]
    else:
        notes = [Message("samples_in_columns.matrices", "Each column of {names} was taken as a sample.", names=names)]
    # A model trained on P is asked about P_test.
    if len(column_names[0]) == len(expected) and set(expected).isdisjoint(chain(*column_names)):
        column_names[0] = list(expected)
        notes.append(by_position_note(expected))
    columns = zip(chain(*column_names), chain(*(matrix.T for matrix in oriented)), strict=True)
    table = table_of_columns(list(columns), expected)
    if unused := [name for name in matrices if name not in names]:
        notes.append(Message("unused_variables", "The variables {names} were left out.", names=unused))
    targets = table.names[-len(column_names[-1]) :] if len(names) > 1 else ()
    table = replace(table, notes=(*notes, *table.notes), marked_targets=targets)
    return table, replace(options, variables=tuple(names), orientation=orientation)


def _column_names(name: str, count: int) -> list[str]:
    stem = f"{name}_" if name[-1].isdigit() else name
    return [name] if count == 1 else [f"{stem}{number + 1}" for number in range(count)]


def is_matlab(data: bytes, suffix: str) -> bool:
    """By the header of version 5 and later. Version 4 has none, and is told from text by its zero bytes."""
    has_header = data.startswith(b"MATLAB ") and data[126:128] in (b"IM", b"MI")
    return has_header or (suffix == ".mat" and b"\0" in data[:20])


def load_matrices(data: bytes, progress: Progress) -> Iterator[tuple[str, np.ndarray]]:
    if data.startswith(b"MATLAB 7.3"):
        raise BpdeskError("damaged_file", "This is a MATLAB 7.3 file. In MATLAB, save it again with the option '-v7'.")
    try:
        check_unpacked_size(sum(_unpacked_sizes(data)))
    except (zlib.error, struct.error) as error:
        raise damaged(error) from error
    content = run_isolated("scipy.io", "scipy.io.loadmat(file)", data, progress)
    for name, value in content.items():
        if not name.startswith("__"):
            yield from _matrices_in(name, value)


def _unpacked_sizes(data: bytes) -> Iterator[int]:
    """Each variable's size, which the first bytes of a compressed one state."""
    tag = struct.Struct("<II" if data[126:128] == b"IM" else ">II")
    position = _HEADER_BYTES
    while data.startswith(b"MATLAB") and position + tag.size <= len(data):
        kind, size = tag.unpack_from(data, position)
        position += tag.size
        if kind == _COMPRESSED:
            yield tag.unpack(zlib.decompressobj().decompress(data[position : position + 1024], tag.size))[1]
        else:
            yield size
        position += size


def _matrices_in(name: str, value: Any) -> Iterator[tuple[str, np.ndarray]]:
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
            yield from _matrices_in(f"{name}.{field}", value[field].item())
    elif value.size > 1 and value.dtype.kind in "fiub":
        yield name, value
    elif value.size > 1 and value.dtype == object and all(np.size(cell) <= 1 for cell in value.flat):
        cells = [np.asarray(cell).item() if np.size(cell) else "" for cell in value.flat]
        yield name, np.array(cells, object).reshape(value.shape)


def _choose_variables(matrices: dict[str, np.ndarray], options: ReadOptions) -> tuple[str, ...]:
    """The variables that make the table, inputs first. If that is not clear, ask."""

    def inputs_first(name: str) -> tuple[bool, int]:
        return bool(_OUTPUT.search(name)), -min(matrices[name].shape)

    def fit(names: Sequence[str]) -> bool:
        chosen = [matrices[name] for name in names]
        return _samples_in_rows(chosen, options.orientation or _orientation(chosen)) is not None

    ordered = sorted(matrices, key=inputs_first)
    vectors = all(min(matrix.shape) == 1 for matrix in matrices.values())
    if (len(ordered) <= 2 or vectors) and fit(ordered):
        return tuple(ordered)
    ordered = ordered[:_MOST_CHOICES]
    pairs = [(a, b) for a in ordered for b in ordered if inputs_first(a) < inputs_first(b) and fit((a, b))]
    # P goes with T, and P_test with T_test.
    pairs = [(a, b) for a, b in pairs if _INPUT.sub("", a, 1).lower() == _OUTPUT.sub("", b, 1).lower()] or pairs
    groups = [*pairs[:_MOST_CHOICES], *((name,) for name in ordered if min(matrices[name].shape) > 1 or not pairs)]
    choices = []
    for group in groups:
        label = " → ".join(_label(name, matrices[name]) for name in group)
        choices.append(Choice(Message("part.matrix_names", "{names}", names=label), replace(options, variables=group)))
    question = Message("several_variables", "The file holds several variables that could make the table.")
    raise AmbiguousFile(question, choices, options)


def _orientation(matrices: list[np.ndarray]) -> Orientation:
    """The way in which the sample counts agree; if both do, rows, unless the columns are many times more."""
    if _samples_in_rows(matrices, "rows") is None:
        return "columns"
    rows, columns = max((matrix.shape for matrix in matrices), key=min)
    is_wide = rows < _FEW_VARIABLES and columns > 2 * rows
    all_as_wide = all(matrix.shape[1] == columns or matrix.shape == (columns, 1) for matrix in matrices)
    return "columns" if is_wide and all_as_wide and _samples_in_rows(matrices, "columns") else "rows"


def _samples_in_rows(matrices: list[np.ndarray], orientation: Orientation) -> list[np.ndarray] | None:
    """The matrices with a sample in each row, if their counts then agree. A vector may lie either way."""
    oriented = matrices if orientation == "rows" else [each.T for each in matrices]
    oriented = [each.reshape(-1, 1) if min(each.shape) == 1 else each for each in oriented]
    return oriented if len({len(each) for each in oriented}) == 1 else None


def _label(name: str, matrix: np.ndarray) -> str:
    return f"{name} ({matrix.shape[0]} × {matrix.shape[1]})"


def matrix_literals(data: bytes) -> dict[str, np.ndarray]:
    """Matrices typed in a script, as in P = [1 2 3; 4 5 6] or [[1, 2], [3, 4]], by name.

    None unless they hold most of the text's digits, as those in the notes above a table do not.
    """
    if len(data) > _LONGEST_SCRIPT or b"[" not in data:
        return {}
    text = _COMMENT.sub("", data.decode("utf-8-sig", "replace").replace("\r\n", "\n")).replace("...\n", " ")
    matrices = {}
    digits = 0
    for found in _LITERAL.finditer(text):
        matrix = _parse_literal(found["matrix"][1:-1])
        if matrix is not None and matrix.size > 1:
            matrices[found["name"] or "x"] = matrix.T if found["transposed"] else matrix
            digits += _count_digits(found["matrix"])
    return matrices if digits > _count_digits(text) / 2 else {}


def _parse_literal(text: str) -> np.ndarray | None:
    """A line's end closes a row, unless that makes the rows unequal: then long rows were wrapped."""
    for row_end in (r"[\[\]]",) if "[" in text else (r"[;\n]", ";"):
        rows = [row.replace(",", " ").split() for row in re.split(row_end, text)]
        try:
            return np.array([row for row in rows if row], float)
        except ValueError:
            continue
    return None


def _count_digits(text: str) -> int:
    return sum(map(text.count, "0123456789"))

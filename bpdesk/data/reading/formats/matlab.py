"""The variables in MATLAB files, and matrices typed in scripts."""

import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from bpdesk.data.reading.formats.isolation import damaged, run_isolated
from bpdesk.data.reading.limits import MOST_CELLS, check_shape, check_unpacked_size
from bpdesk.data.reading.options import Progress

_HEADER_BYTES = 128
_HDF5_VERSION = (b"\x00\x02IM", b"\x02\x00MI")  # That of 7.3, in either byte order.
_COMPRESSED = 15  # The format's miCOMPRESSED data type.
_LONGEST_SCRIPT = 1 << 20
_COMMENT = re.compile(r"[%#].*|(?<=\.\.\.).*")
_LITERAL = re.compile(
    r"(?:(?:^|;)[ \t]*(?P<name>[A-Za-z]\w{0,62}) *= *(?:\w{1,9}\.(?:array|mat) *\( *)?|\A\s*)"
    r"(?P<matrix>\[(?:[^\[\]]*|(?:[\s,]*\[[^\[\]]*\])+[\s,]*)\])(?P<transposed>\.?')?",
    re.MULTILINE,
)


def is_matlab(data: bytes, suffix: str) -> bool:
    """By the header of version 5 and later. Version 4 has none, and is told from text by its zero bytes."""
    has_header = data.startswith(b"MATLAB ") and data[126:128] in (b"IM", b"MI")
    return has_header or (suffix == ".mat" and b"\0" in data[:20])


def load_variables(data: bytes, progress: Progress) -> dict[str, Any]:
    """By name, as `matlab_child` gives them: a 2-D array, a table's columns, or None."""
    is_hdf5 = data[124:128] in _HDF5_VERSION
    try:
        check_unpacked_size(0 if is_hdf5 else sum(_unpacked_sizes(data)))
    except (zlib.error, struct.error) as error:
        raise damaged(error) from error
    child = str(Path(__file__).with_name("matlab_child.py"))
    call = f"runpy.run_path({child!a})['load'](file, {is_hdf5}, {MOST_CELLS})"
    entries = run_isolated("runpy", call, data, progress)
    if isinstance(entries, tuple):
        check_shape(*entries)
    return dict(entries)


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

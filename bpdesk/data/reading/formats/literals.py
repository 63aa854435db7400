"""Matrices typed in a script, as in P = [1 2 3; 4 5 6] or [[1, 2], [3, 4]]."""

from __future__ import annotations

import re

import numpy as np

_LONGEST_SCRIPT = 1 << 20
_COMMENT = re.compile(r"[%#].*|(?<=\.\.\.).*")
_LITERAL = re.compile(
    r"(?:(?:^|;)[ \t]*(?P<name>[A-Za-z]\w{0,62}) *= *(?:\w{1,9}\.(?:array|mat) *\( *)?|\A\s*)"
    r"(?P<matrix>\[(?:[^\[\]]*|(?:[\s,]*\[[^\[\]]*\])+[\s,]*)\])(?P<turned>\.?')?",
    re.MULTILINE,
)


def typed_matrices(data: bytes) -> dict[str, np.ndarray]:
    """By name; none unless they hold most of the text's digits, as those in the notes above a table do not."""
    if len(data) > _LONGEST_SCRIPT or b"[" not in data:
        return {}
    text = _COMMENT.sub("", data.decode("utf-8-sig", "replace").replace("\r\n", "\n")).replace("...\n", " ")
    matrices, digits = {}, 0
    for found in _LITERAL.finditer(text):
        if (matrix := _matrix(found["matrix"][1:-1])) is not None and matrix.size > 1:
            matrices[found["name"] or "x"] = matrix.T if found["turned"] else matrix
            digits += _count_digits(found["matrix"])
    return matrices if digits > _count_digits(text) / 2 else {}


def _matrix(text: str) -> np.ndarray | None:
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

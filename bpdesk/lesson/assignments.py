"""The numbers in a MATLAB script, or in what its command window printed, by name. Nothing is executed."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np

from bpdesk.core.errors import BpdeskError

_COMMENT = re.compile(r"[%#].*")
_CONTINUED = re.compile(r"\.\.\..*\n")
_NAME = r"[^\W\d][\w.]*(?:\{[\d, ]+\}[\w.]*)*"
# `>> net.b{1}` is answered by `ans =`.
_ANSWER = re.compile(rf">>[ \t]*(?:mat2str\()?({_NAME})[^=\n]*\n\s*ans *=")
_PROMPT = re.compile(r">>.*\n(?=\s*[^\W\d][\w.]* *=[ \t]*\n)|>>")
_ASSIGNMENT = re.compile(rf"(?:^|[;,])[ \t]*({_NAME})[ \t]*=(?!=)", re.MULTILINE)
_BRACKETED = re.compile(r"'?\[([^\[\]]*)\](\.?')?[ \t]*(?:[;,\n]|$)")
_COLUMNS = re.compile(r"^[ \t]*(?:Columns? \d.*|列 ?\d.*|(?:第 ?)?\d+ ?(?:[至到和] ?\d+ ?)?列.*)$", re.MULTILINE)
_FACTOR = re.compile(r"(\d\.\de[-+]\d+) *\*")
_STARTS_A_NUMBER = re.compile(r"[-+]?\.?\d")


def assignments(text: str) -> Iterator[tuple[str, str]]:
    """Each name, with the text of its value."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("\r\n", "\n")
    text = _CONTINUED.sub(" ", _COMMENT.sub("", text))
    parts = _ASSIGNMENT.split(_PROMPT.sub("", _ANSWER.sub(r"\1 =", text)))
    for name, value in zip(parts[1::2], parts[2::2], strict=True):
        yield name, value.strip()


def matrix_of(name: str, value: str) -> np.ndarray | None:
    """None if the value is something else, such as a formula. Numbers that cannot be read are refused."""
    try:
        if found := _BRACKETED.match(value):
            # A quote after the bracket transposes, unless it closes the string that mat2str made.
            return _rows(found[1]).T if found[2] and not value.startswith("'") else _rows(found[1])
        if value.startswith("[") or _STARTS_A_NUMBER.match(value) or _COLUMNS.match(value):
            return _printed(value)
    except ValueError:
        raise BpdeskError(
            "bad_matrix",
            "“{name}” must be a matrix of numbers with rows of equal length, such as [0.1 0.2; 0.3 0.4].",
            name=name,
        ) from None
    return None


def _rows(text: str) -> np.ndarray:
    rows = [row.replace(",", " ").split() for row in re.split(r"[;\n]", text)]
    matrix = np.array([row for row in rows if row], float)
    if not matrix.size or not np.isfinite(matrix).all():
        raise ValueError(text)
    return matrix


def _printed(text: str) -> np.ndarray:
    """Without brackets: perhaps under a common factor, and in blocks of columns."""
    factor = _FACTOR.match(text)
    lines = text[factor.end() if factor else 0 :].strip().splitlines()
    last = next((place for place, line in enumerate(lines) if line.rstrip().endswith(";")), len(lines))
    blocks = _COLUMNS.split("\n".join(lines[: last + 1]))
    return np.hstack([_rows(block) for block in blocks if block.strip()]) * (float(factor[1]) if factor else 1)

"""Cholesky factorisation and Gram matrices, a panel at a time, so that even large ones can be paused.

Matrices are stored by columns, as LAPACK wants them, and only their lower triangles count.
"""

from collections.abc import Generator

import numpy as np
from scipy.linalg.blas import dsyrk, dtrsv
from scipy.linalg.lapack import dpotrf, dtrtri

from bpdesk.engine.calls import Work

_PANEL = 384
_COLUMNS = 1024


def zeros(size: int) -> np.ndarray:
    return np.zeros((size, size), order="F")


def add_gram(total: np.ndarray, rows: np.ndarray) -> Work:
    """total += rows rowsᵀ, for a `total` made by `zeros`."""
    if len(rows) <= _PANEL and rows.size <= _PANEL * _COLUMNS:
        by_rows = rows.flags.c_contiguous
        dsyrk(1.0, rows.T if by_rows else rows, 1.0, total, by_rows, 1, 1)
        yield
        return
    for column in range(0, rows.shape[1], _COLUMNS):
        part = rows[:, column : column + _COLUMNS]
        for start in range(0, len(rows), _PANEL):
            span = slice(start, start + _PANEL)
            total[span, span] += (part[span] @ part[span].T).T
            total[span, :start] += (part[:start] @ part[span].T).T
            yield


def factorise(matrix: np.ndarray, diagonal: np.ndarray | float) -> Generator[None, None, np.ndarray | None]:
    """L, where L Lᵀ = matrix + diagonal; None if rounding has left that sum indefinite."""
    size = len(matrix)
    if size <= _PANEL:
        return _factorise_in_place(matrix.copy("F"), diagonal)
    factor = zeros(size)
    diagonal = np.broadcast_to(diagonal, size)
    for start in range(0, size, _PANEL):
        span = slice(start, start + _PANEL)
        panel = matrix[start:, span] - (factor[span, :start] @ factor[start:, :start].T).T
        yield
        corner = _factorise_in_place(panel[:_PANEL].copy("F"), diagonal[span])
        if corner is None:
            return None
        factor[span, span] = corner
        factor[span.stop :, span] = (_inverse(corner) @ panel[_PANEL:].T).T
        yield
    return factor


def solve(factor: np.ndarray, right: np.ndarray) -> np.ndarray:
    """(L Lᵀ)⁻¹ right."""
    # Keywords would cost as much as a small solve. These are: stride, offset, lower, transposed.
    return dtrsv(factor, dtrsv(factor, right, 1, 0, 1), 1, 0, 1, 1)


def inverse_forms(factor: np.ndarray, columns: np.ndarray | None = None) -> Generator[None, None, np.ndarray]:
    """cᵀ (L Lᵀ)⁻¹ c for each column c; without columns, the diagonal of the inverse."""
    size = len(factor)
    corners = []
    for start in range(0, size, _PANEL):
        corners.append(_inverse(factor[start : start + _PANEL, start : start + _PANEL]))
        yield
    if columns is None and len(corners) == 1:
        return np.vecdot(corners[0].T, corners[0].T)
    forms = np.empty(size if columns is None else columns.shape[1])
    for first in range(0, len(forms), _COLUMNS):
        span = slice(first, first + _COLUMNS)
        solved = np.eye(size, len(forms[span]), -first) if columns is None else columns[:, span].copy()
        for start, corner in zip(range(0, size, _PANEL), corners, strict=True):
            panel = slice(start, start + _PANEL)
            if start:
                solved[panel] -= factor[panel, :start] @ solved[:start]
            solved[panel] = corner @ solved[panel]
            yield
        forms[span] = np.einsum("ij,ij->j", solved, solved)
    return forms


def _factorise_in_place(matrix: np.ndarray, diagonal: np.ndarray | float) -> np.ndarray | None:
    matrix.ravel("F")[:: len(matrix) + 1] += diagonal
    factor, failed = dpotrf(matrix, 1, 1, 1)
    return None if failed else factor


def _inverse(triangle: np.ndarray) -> np.ndarray:
    return dtrtri(triangle, 1)[0]

"""Symmetric matrices, a panel at a time, so that even a large one can be paused. Only lower triangles are read."""

from __future__ import annotations

from collections.abc import Generator

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs, dtrtri

from bpdesk.engine.calls import Work

_PANEL = 384
_COLUMNS = 1024


def add_gram(total: np.ndarray, rows: np.ndarray) -> Work:
    """total += rows rowsᵀ."""
    for column in range(0, rows.shape[1], _COLUMNS):
        part = rows[:, column : column + _COLUMNS]
        for start in range(0, len(rows), _PANEL):
            span = slice(start, start + _PANEL)
            total[span, span] += part[span] @ part[span].T
            if start:
                total[span, :start] += part[span] @ part[:start].T
            yield


def factorise(matrix: np.ndarray, diagonal: np.ndarray | float) -> Generator[None, None, np.ndarray | None]:
    """L, where L Lᵀ = matrix + diagonal; None if rounding has left that sum indefinite."""
    factor = matrix.copy()
    factor.ravel()[:: len(factor) + 1] += diagonal
    for start in range(0, len(factor), _PANEL):
        span, end = slice(start, start + _PANEL), start + _PANEL
        if start:
            factor[start:, span] -= factor[start:, :start] @ factor[span, :start].T
            yield
        # LAPACK reads by columns, so it is handed transposes.
        corner, failed = dpotrf(factor[span, span].T, 0, 1, 1)
        if failed:
            return None
        factor[span, span] = corner.T
        if end < len(factor):
            factor[end:, span] = factor[end:, span] @ dtrtri(corner)[0]
            yield
    return factor


def solve(factor: np.ndarray, right: np.ndarray) -> np.ndarray:
    """(L Lᵀ)⁻¹ right."""
    return dpotrs(factor.T, right)[0]


def inverse_forms(factor: np.ndarray, columns: np.ndarray | None = None) -> Generator[None, None, np.ndarray]:
    """cᵀ (L Lᵀ)⁻¹ c for each column c; without columns, the diagonal of the inverse."""
    size = len(factor)
    corners = []
    for start in range(0, size, _PANEL):
        corners.append(dtrtri(factor[start : start + _PANEL, start : start + _PANEL].T)[0].T)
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

"""The rows of a training: which are fitted, which decide when to stop, and which are kept for the test."""

from __future__ import annotations

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, split_at_random, split_in_order
from bpdesk.model.validation.dependence import Dependence

DEFAULT_TEST_SHARE = 0.15


def held_shares(roles: Roles, settings: Settings) -> dict[Split, float]:
    # Rows pinned to the test are the test, unless a share is asked for as well.
    # Auto needs none: it is scored by cross-validation.
    default_test = 0.0 if roles.pinned_test or settings.algorithm == "auto" else DEFAULT_TEST_SHARE
    return {
        Split.TEST: default_test if settings.test is None else settings.test,
        Split.VALIDATION: settings.validation if settings.uses("validation") else 0.0,
    }


def split_related(
    dependence: Dependence, classes: np.ndarray | None, shares: dict[Split, float], seed: int
) -> np.ndarray:
    """A part for each of its rows, such that related rows are on one side. `classes` are by table row."""
    if dependence.sequence and dependence.places is not None and not dependence.panel:
        return split_in_order(dependence.places, shares, dependence.sequence.gap)
    strata = np.zeros(len(dependence.rows), dtype=int) if classes is None else classes[dependence.rows]
    return split_at_random(dependence.groups.units, strata, shares, np.random.default_rng(seed))


def about_split(dependence: Dependence, split: np.ndarray) -> list[Message]:
    """`split` is what `split_related` gave."""
    sequence, groups = dependence.sequence, dependence.groups
    if sequence is None or dependence.panel:
        text = Message("group_split", "Rows that agree in {names} are held out together.", names=groups.columns)
        return [text] if dependence.grouped else []
    notes = [Message("time_split.file", "Each row is much like its neighbours, so the last rows are held out.")]
    if name := sequence.times.name:
        notes = [Message("time_split", "“{name}” orders the rows, so the latest rows are held out.", name=name)]
    if unused := np.count_nonzero(split == Split.UNUSED):
        notes.append(
            Message("split_gap", "Rows too like the held-out ones next to them, and so not used: {rows}.", rows=unused)
        )
    return notes if name or sequence.gap else []

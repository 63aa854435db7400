"""The rows of a training: which are fitted, which decide when to stop, and which are kept for the test."""

from __future__ import annotations

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, by_case, split_at_random, split_in_order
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
    units, rows = dependence.groups.units, dependence.rows
    if dependence.space is None:
        if dependence.cases_cross_groups:
            return _split_crossed(dependence, strata, shares, np.random.default_rng(seed))
        return split_at_random(units, strata, shares, np.random.default_rng(seed))
    split = split_at_random(units, _block_strata(units, strata), shares, np.random.default_rng(seed))
    training = np.flatnonzero(split == Split.TRAINING)
    split[training[dependence.space.too_near(rows[training], rows[split == Split.TEST])]] = Split.UNUSED
    return split


def _split_crossed(
    dependence: Dependence, strata: np.ndarray, shares: dict[Split, float], random: np.random.Generator
) -> np.ndarray:
    """A test row shares neither its group nor its case with the rest. That costs rows, so validation goes by cases."""
    cases = dependence.cases.units
    split = split_at_random(dependence.groups.units, strata, shares | {Split.VALIDATION: 0.0}, random)
    split[split != by_case(split, cases, random)] = Split.UNUSED
    rest = np.flatnonzero(split == Split.TRAINING)
    units = np.unique(cases[rest], return_inverse=True)[1]
    split[rest] = split_at_random(units, strata[rest], shares | {Split.TEST: 0.0}, random) if len(rest) else []
    return split


def _block_strata(blocks: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """For each row, whether its block is rich in the rarest class. Held-out blocks should be of both sorts."""
    present, counts = np.unique(classes, return_counts=True)
    shares = np.bincount(blocks, classes == present[counts.argmin()]) / np.bincount(blocks)
    return (shares > np.median(shares)).astype(int)[blocks]


def about_split(dependence: Dependence, split: np.ndarray) -> list[Message]:
    """`split` is what `split_related` gave."""
    sequence, groups = dependence.sequence, dependence.groups
    if dependence.space:
        text = Message("spatial_split", "Nearby points are spatially correlated, so whole spatial blocks are held out.")
        return [text, *_about_gap(split)]
    if sequence is None or dependence.panel:
        text = Message("group_split", "Rows with the same {names} are held out together.", names=groups.columns)
        return [text, *_about_gap(split)] if dependence.grouped else []
    notes = [Message("time_split.file", "Consecutive rows are very similar, so the last rows are held out.")]
    if name := sequence.times.name:
        notes = [Message("time_split", "The rows are ordered by “{name}”, so the latest rows are held out.", name=name)]
    return [*notes, *_about_gap(split)] if name or sequence.gap else []


def _about_gap(split: np.ndarray) -> list[Message]:
    unused = np.count_nonzero(split == Split.UNUSED)
    text = Message(
        "split_gap",
        "{rows} [row was not used, because it is|rows were not used, because they are] too similar to the neighbouring "
        "held-out rows.",
        rows=unused,
    )
    return [text] if unused else []

"""The one way to fit a member: a network that Auto shapes and trains by a rule of its own, for any task."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Architecture
from bpdesk.engine.rows import Job
from bpdesk.engine.trainers.evidence import Evidence
from bpdesk.engine.trainers.muon import Muon

MemberRule = Muon | Evidence
_START_STREAM = 1


def member_fit(architecture: Architecture, rule: MemberRule, jobs: Sequence[Job], seed: int) -> Fit:
    """A network for each job, trained for the rule's epochs. Validation rows draw a curve, and decide nothing."""
    started = [
        replace(job, start=rule.start(architecture, np.random.default_rng((seed, *job.stream, _START_STREAM))))
        for job in jobs
    ]
    return Fit(architecture, Settings(algorithm="auto", seed=seed, max_epochs=rule.epochs), started, rule)

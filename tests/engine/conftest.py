import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Architecture
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.trainers import TRAINERS


@pytest.fixture(params=TRAINERS)
def algorithm(request):
    return request.param


@pytest.fixture
def make_rows():
    """Two inputs, and either one smooth function of them or three classes."""

    def make(count, seed=0, classes=False, noise=0.0):
        random = np.random.default_rng(seed)
        x = random.uniform(-1, 1, (count, 2))
        if classes:
            return Rows(x, np.eye(3)[np.digitize(x[:, 0] + 0.5 * x[:, 1] ** 2, [-0.2, 0.5])])
        return Rows(x, np.sin(2 * x[:, :1]) * 0.6 + 0.4 * x[:, 1:] ** 2 + random.normal(0, noise, (count, 1)))

    return make


@pytest.fixture
def make_fit():
    """`jobs` is one `Rows`, or a list of jobs."""

    def make(algorithm, jobs, hidden=(6,), activation="tanh", last="linear", **settings):
        jobs = [Job(jobs)] if isinstance(jobs, Rows) else jobs
        rows = jobs[0].training
        sizes = (rows.inputs.shape[1], *hidden, rows.targets.shape[1])
        architecture = Architecture(sizes, (*[activation] * len(hidden), last))
        return Fit(architecture, Settings().changed(algorithm=algorithm, **settings), jobs)

    return make

from dataclasses import replace

import numpy as np
import pytest

from bpdesk.analysis.context import AnalysisContext


@pytest.fixture
def exact(make_table, train):
    """exact(lambda x: ..., a=[...], b=[...]): a context whose model is that very function of the raw matrix."""

    def make(function, **inputs):
        table = make_table(**inputs)
        answers = np.atleast_2d(function(np.column_stack([column.values for column in table.columns])).T)
        targets = dict(zip("yz", answers.tolist(), strict=False))
        run = train(make_table(**inputs, **targets), *targets, hidden=1, max_epochs=1, validation=0, test=0)

        class Known(type(run.model)):
            def _forward(self, raw, with_disagreement):
                return np.array(np.atleast_2d(function(raw).T).T, dtype=float), np.empty((len(raw), 0))

        fields = {name: getattr(run.model, name) for name in run.model.__dataclass_fields__}
        model = Known(**fields | {"intervals": None, "bounds": ()})
        return AnalysisContext(replace(run, model=model, fold_models=(), predicted=answers.T))

    return make


@pytest.fixture
def uniform():
    """uniform("abc", rows): columns drawn from 0 to 1, which include both ends."""

    def draw(names, rows=200):
        random = np.random.default_rng(0)
        return {name: random.permutation(np.linspace(0, 1, rows)) for name in names}

    return draw

"""A few words for each run of a list, enough to tell it from the others."""

from collections.abc import Sequence
from typing import Any

from bpdesk.core.messages import tr
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.network import SEARCH_INITS
from bpdesk.core.settings.values import as_typed
from bpdesk.engine.defaults import resolved
from bpdesk.model.run import Run
from bpdesk.model.studies.study import START_NAMES
from bpdesk.results.runs import shape_of


def run_labels(runs: Sequence[Run]) -> list[str]:
    """The algorithm and shape, after whatever sets a run apart from the first that has the same.

    Where the table has grown, as it does round by round, every label gives its rows.
    """
    grown = len({run.table.rows for run in runs}) > 1
    sizes = [[tr("{count} [row|rows]", count=run.table.rows)] if grown else [] for run in runs]
    plain = [" · ".join([*size, _plain_label(run)]) for run, size in zip(runs, sizes, strict=True)]
    return [
        " · ".join([*_differences(run, runs[plain.index(label)]), label])
        for run, label in zip(runs, plain, strict=True)
    ]


def _plain_label(run: Run) -> str:
    if run.outcome.given:
        return tr("untested {shape}", shape=shape_of(run))
    settings = run.settings
    searched = settings.uses("init") and settings.init in SEARCH_INITS
    label = f"{tr('Auto') if settings.algorithm == 'auto' else settings.algorithm} {shape_of(run)}"
    return f"{START_NAMES[settings.init]} {label}" if searched else label


def _differences(run: Run, first: Run) -> list[str]:
    if run is first:
        return []
    own, other = resolved(run.settings), resolved(first.settings)
    changed = [key for key in Settings.model_fields if own.uses(key) and getattr(own, key) != getattr(other, key)]
    words = [_setting_text(key, getattr(own, key)) for key in changed if key != "workers"]
    if run.table.columns != first.table.columns:
        words.append(tr("other data"))
    elif run.roles != first.roles:
        words.append(tr("other roles"))
    return words


def _setting_text(key: str, value: Any) -> str:
    shown = tr("automatic") if value is None else about(key).choices.get(value) or as_typed(value)
    return f"{about(key).label} {shown}"

"""A desktop workbench for back-propagation neural networks."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bpdesk.core.errors import BpdeskError
    from bpdesk.estimators import BPClassifier, BPRegressor
    from bpdesk.project.decisions import decide
    from bpdesk.project.file import load_project as load
    from bpdesk.project.from_rasters import project_from_rasters as from_rasters

__version__ = "0.1.0"
__all__ = ["BPClassifier", "BPRegressor", "BpdeskError", "decide", "from_rasters", "load", "write_report"]

# Imported on first use, so that each command pays only for what it needs.
_PUBLIC = {
    "BPClassifier": ("bpdesk.estimators", "BPClassifier"),
    "BPRegressor": ("bpdesk.estimators", "BPRegressor"),
    "BpdeskError": ("bpdesk.core.errors", "BpdeskError"),
    "decide": ("bpdesk.project.decisions", "decide"),
    "from_rasters": ("bpdesk.project.from_rasters", "project_from_rasters"),
    "load": ("bpdesk.project.file", "load_project"),
    # Not imported above, where import-linter would take it for Qt below the charts.
    "write_report": ("bpdesk.report.writing", "write_report"),
}


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'bpdesk' has no attribute '{name}'")
    module, attribute = _PUBLIC[name]
    return getattr(import_module(module), attribute)

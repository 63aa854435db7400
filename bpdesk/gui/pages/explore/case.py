"""The case that every view of Explore looks at."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Signal

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.importance import Importance
from bpdesk.gui.pages.analysis_page import LazyView


@dataclass(frozen=True, eq=False)
class Case:
    """`point` is a row of the raw matrix, and `row` the table's row if it is one. `importance` arrives later."""

    context: AnalysisContext
    point: np.ndarray
    row: int | None = None
    importance: Importance | None = None

    @property
    def ranking(self) -> list[int]:
        """The free inputs, strongest first once that is known."""
        return self.importance.ranking().tolist() if self.importance else self.context.free


class CaseView(LazyView[Case]):
    """`moved` asks the page for another point."""

    moved = Signal(object)

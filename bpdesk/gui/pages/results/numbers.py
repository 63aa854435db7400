"""The results of predicting numbers."""

from __future__ import annotations

from PySide6.QtWidgets import QTabBar

from bpdesk.charts.base import Chart, Figure
from bpdesk.charts.regression import (
    along_rows_figure,
    error_histogram_figure,
    parity_figure,
    residual_figure,
    sorted_figure,
)
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import format_number, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.results.view import ResultsView
from bpdesk.gui.widgets.basics import Chooser, boxed, column, row
from bpdesk.gui.widgets.readouts import Readout
from bpdesk.model.run import Run
from bpdesk.model.validation.row_sets import RowSet, number_scores
from bpdesk.model.validation.verdict import Verdict
from bpdesk.results.tables import label_columns

_MOST_PANELS = 4
_MOST_ROWS_IN_ORDER = 80  # more rows, in no particular order, are a thicket
_BY_ROW, _BY_SIZE = 0, 1


class NumberResults(ResultsView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.topic = QTabBar(expanding=False)
        self.topic.setAccessibleName(tr("Charts"))
        self.topic.addTab(tr("Fit"))
        self.topic.addTab(tr("Errors"))
        self.target, self.along = Chooser(tr("Targets to show"), letters=16), Chooser(tr("Horizontal axis"))
        self.left, self.right = Chart(), Chart()
        for signal in (self.topic.currentChanged, self.target.activated, self.along.activated):
            signal.connect(self._draw)
        for chart in (self.left, self.right):
            chart.row_picked.connect(self._pick)
        choices = row(self.topic, None, self.along, self.target, self.row_set)
        self._lay_out(boxed(column(choices, (row((self.left, 11), (self.right, 9)), 1), spacing=SPACE.xs)))

    def _offer_choices(self, run: Run) -> None:
        names = run.model.output_names
        groups = [
            tuple(range(len(names)))[start : start + _MOST_PANELS] for start in range(0, len(names), _MOST_PANELS)
        ]
        together = [
            (
                group,
                tr("Targets {first} to {last}", first=group[0] + 1, last=group[-1] + 1)
                if groups[1:]
                else tr("All targets"),
            )
            for group in groups
            if len(group) > 1
        ]
        self.target.set_choices([*together, *(((index,), name) for index, name in enumerate(names))])
        self.target.setVisible(len(names) > 1)
        labels = [(each.name, tr("Along {name}", name=each.name)) for each in label_columns(run)]
        plain: list[tuple[object, str]] = [(_BY_ROW, tr("Along the rows")), (_BY_SIZE, tr("Sorted by actual"))]
        many = run.table.rows > _MOST_ROWS_IN_ORDER
        self.along.set_choices([*labels, *plain[:: -1 if many else 1]])
        if many and labels and run.table[labels[0][0]].kind == "category":
            self.along.set_value(_BY_SIZE)
        choices: list[tuple[str, object]] = [(each.key, each.label) for each in self.sets]
        crossed = run.cross_validated is not None
        if len(choices) - crossed > 1:
            choices.insert(0, ("all", tr("All rows")))
        self._offer_sets(choices, "cross_validation" if crossed else "all")

    def _draw(self) -> None:
        if (run := self.run) is None:
            return
        key, fit = self.row_set.value, self.topic.currentIndex() == 0
        sets = [each for each in self.sets if each.key == key or (key == "all" and each.key != "cross_validation")]
        targets = {index: run.model.output_names[index] for index in self.target.value}
        along = run.table[self.along.value] if isinstance(self.along.value, str) else None
        by_size = self.along.value == _BY_SIZE
        labels = along or next(iter(label_columns(run)), None)
        self.along.setVisible(fit)

        def prepare(_progress: object) -> tuple[Figure, Figure, list[Readout]]:
            readouts = _readouts(sets[-1], targets, run.verdict)
            if fit:
                left = sorted_figure(sets, targets, labels) if by_size else along_rows_figure(sets, targets, along)
                return left, parity_figure(sets, targets, labels), readouts
            return residual_figure(sets, targets, labels), error_histogram_figure(sets, targets), readouts

        self.document.jobs.start(self, "charts", prepare, self._show_charts)

    def _show_charts(self, prepared: tuple[Figure, Figure, list[Readout]]) -> None:
        self.left.show_figure(prepared[0])
        self.right.show_figure(prepared[1])
        self.readouts.show_readouts(prepared[2])
        if self.document.picked_row is not None:
            self._show_row(self.document.picked_row)

    def _pick(self, index: int) -> None:
        self.tables.setCurrentWidget(self.rows)
        self.document.pick_row(index)

    def _show_row(self, row: int) -> None:
        super()._show_row(row)
        self.left.pick_row(row)
        self.right.pick_row(row)


def _readouts(rows: RowSet, targets: dict[int, str], verdict: Verdict) -> list[Readout]:
    """Where mixes recur, the folds' rows are of known mixes, so the score for a new mix stands beside theirs."""
    judged = verdict.targets if rows.key == "cross_validation" else ()
    new_mix = {each.name: each.new_mix.scores[0].r2 for each in judged if each.new_mix and each.new_mix.scores}
    readouts = [Readout(str(rows.label), f"{len(rows.rows):,}", tr("rows"))]
    for index, name in targets.items():
        scores, baseline = number_scores(rows, index)
        r2, remark = _r2_text(scores.r2), tr("new mix: {r2}", r2=_r2_text(new_mix[name])) if name in new_mix else ""
        if len(targets) > 1:
            readouts.append(Readout(tr("R² · {name}", name=name), r2, remark or tr("RMSE {rmse}", rmse=scores.rmse)))
        else:
            readouts += [
                Readout(tr("R²"), r2, remark),
                Readout(tr("RMSE"), format_number(scores.rmse)),
                Readout(tr("RMSE of the mean"), format_number(baseline)),
                Readout(tr("MAE"), format_number(scores.mae)),
            ]
    return readouts


def _r2_text(r2: float) -> str:
    return f"{r2:.3f}" if r2 > -100 else format_number(r2)

"""The results of predicting numbers."""

import math
from collections.abc import Iterator

from bpdesk.charts.base import Chart, Figure
from bpdesk.charts.regression import (
    along_rows_figure,
    blank_rows,
    error_histogram_figure,
    parity_figure,
    residual_figure,
    sorted_figure,
)
from bpdesk.core.messages import format_number, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.results.view import TabularResults
from bpdesk.gui.widgets.basics import Chooser, row, tab_bar
from bpdesk.gui.widgets.readouts import Readout
from bpdesk.model.run import Run
from bpdesk.model.validation.row_sets import RowSet, log_scores, number_scores
from bpdesk.model.validation.verdict import GRADES, Verdict, factor_of
from bpdesk.results.tables import label_columns

_MOST_PANELS = 4
_MOST_ROWS_IN_ORDER = 80  # with more, the chart is easier to read sorted by the actual value
_LOWEST_PLAIN_R2 = -100  # below this, three decimals would make the number too long
_BY_ROW, _BY_SIZE = 0, 1


class NumberResults(TabularResults):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.topic = tab_bar(tr("Fit"), tr("Errors"), name=tr("Charts"))
        self.target = Chooser(tr("Targets to show"), letters=16)
        self.along = Chooser(tr("Horizontal axis"))
        self.left, self.right = Chart(), Chart()
        for signal in (self.topic.currentChanged, self.target.activated, self.along.activated):
            signal.connect(self._draw)
        for chart in (self.left, self.right):
            chart.row_picked.connect(self._pick)
        choices = row(self.topic, None, self.along, self.target, self.row_set)
        self._lay_out(choices, row((self.left, 11), (self.right, 9)))

    def _begin(self, run: Run, sets: list[RowSet]) -> None:
        self.sets = sets
        self.target.offer(_target_choices(run.model.output_names))
        labels = [(each.name, tr("By {name}", name=each.name)) for each in label_columns(run)]
        by_row = (_BY_ROW, tr("By row number"))
        by_size = (_BY_SIZE, tr("Sorted by actual"))
        many = run.table.rows > _MOST_ROWS_IN_ORDER
        self.along.set_choices([*labels, by_size, by_row] if many else [*labels, by_row, by_size])
        if many and labels and run.table[labels[0][0]].kind == "category":
            self.along.set_value(_BY_SIZE)
        choices: list[tuple[str, object]] = [(each.key, each.label) for each in self.sets]
        crossed = run.cross_validated is not None
        if len(sets) - crossed > 1:  # the training, validation and test rows can be shown together
            choices.insert(0, ("all", tr("All rows")))
        self._offer_sets(choices, "cross_validation" if crossed else "all")

    def _draw(self) -> None:
        if (run := self.run) is None:
            return
        key = self.row_set.value
        fit = self.topic.currentIndex() == 0
        sets = [each for each in self.sets if each.key == key or (key == "all" and each.key != "cross_validation")]
        targets = {index: run.model.output_names[index] for index in self.target.value}
        along = run.table[self.along.value] if isinstance(self.along.value, str) else None
        by_size = self.along.value == _BY_SIZE
        labels = along or next(iter(label_columns(run)), None)
        self.along.setVisible(fit)

        def prepare(_progress: object) -> tuple[Figure, Figure, list[Readout]]:
            readouts = _readouts(sets[-1], targets, run.verdict)
            if fit:
                if by_size:
                    left = sorted_figure(sets, targets, labels)
                else:
                    left = along_rows_figure(sets, targets, along, blank_rows(run))
                return left, parity_figure(sets, targets, labels), readouts
            return residual_figure(sets, targets, labels), error_histogram_figure(sets, targets), readouts

        self.document.jobs.start(self, "charts", prepare, self._show_charts)

    def _show_charts(self, prepared: tuple[Figure, Figure, list[Readout]]) -> None:
        left, right, readouts = prepared
        self.left.show_figure(left)
        self.right.show_figure(right)
        self.readouts.show_readouts(readouts)
        if self.document.picked_row is not None:
            self._show_row(self.document.picked_row)

    def _pick(self, index: int) -> None:
        self.tables.setCurrentWidget(self.rows)
        self.document.pick_row(index)

    def _show_row(self, row: int) -> None:
        super()._show_row(row)
        self.left.pick_row(row)
        self.right.pick_row(row)


def _target_choices(names: tuple[str, ...]) -> Iterator[tuple[tuple[int, ...], str]]:
    """The targets' indexes: in groups that fit into one figure, and then singly."""
    # Stopping short of the last target leaves out a group of one.
    for start in range(0, len(names) - 1, _MOST_PANELS):
        end = min(start + _MOST_PANELS, len(names))
        some = tr("Targets {first} to {last}", first=start + 1, last=end)
        yield tuple(range(start, end)), some if len(names) > _MOST_PANELS else tr("All targets")
    yield from (((index,), name) for index, name in enumerate(names))


def _readouts(rows: RowSet, targets: dict[int, str], verdict: Verdict) -> list[Readout]:
    """The headline scores: first the error, in the user's units, with the verdict's grade if it is of these rows."""
    judged = verdict.targets if rows.key == "cross_validation" else ()
    readouts = [Readout(str(rows.label), f"{len(rows.rows):,}", tr("rows"))]
    for index, name in targets.items():
        scores, baseline = number_scores(rows, index)
        logarithmic = rows.is_logarithmic(index)
        fitted = log_scores(rows, index) if logarithmic else scores
        error = f"×{factor_of(fitted.rmse):.4g}" if logarithmic else format_number(scores.rmse, 3)
        r2 = _r2_text(fitted.r2)
        own = judged[index] if judged else None
        grade = str(GRADES[own.grade]) if own and math.isclose(own.expected_error, scores.rmse) else ""
        if len(targets) > 1:
            remark = " · ".join(filter(None, (grade, tr("R² {value}", value=r2))))
            readouts.append(Readout(tr("Error · {name}", name=name), error, remark))
        elif logarithmic:
            readouts += [
                Readout(tr("Typical error, as a factor"), error, grade),
                Readout(tr("R² on a log scale"), r2),
                Readout(tr("RMSE"), format_number(scores.rmse, 3)),
            ]
        else:
            readouts += [
                Readout(tr("Typical error (RMSE)"), error, grade),
                Readout(tr("R²"), r2),
                Readout(tr("Baseline RMSE (mean only)"), format_number(baseline, 3)),
                Readout(tr("MAE"), format_number(scores.mae, 3)),
            ]
    return readouts


def _r2_text(r2: float) -> str:
    return f"{r2:.3f}" if r2 > _LOWEST_PLAIN_R2 else format_number(r2)

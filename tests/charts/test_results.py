import numpy as np

from bpdesk.charts.regression import along_rows_figure, sorted_figure
from bpdesk.data.table import Column
from bpdesk.model.validation.row_sets import RowSet

ACTUAL = np.array([[30.0], [10.0], [np.nan], [20.0]])
SETS = [
    RowSet(key, rows, ACTUAL[rows], rows[:, None] + 100.0, np.zeros(1))
    for key, rows in (("training", np.array([0, 2, 3])), ("test", np.array([1])))
]


def test_named_rows_keep_the_order_of_the_table():
    table = along_rows_figure(SETS, {0: "y"}, Column.of_texts("mix", ["M9", "M10", "A", "M9"])).table()
    assert [table["mix"].text(row) for row in range(4)] == ["M9", "M10", "A", "M9"]
    np.testing.assert_array_equal(table["y (Predicted)"].values, [100, 101, 102, 103])


def test_sorting_by_actual_keeps_each_prediction_with_its_row():
    training, test, line = sorted_figure(SETS, {0: "y"}).panels[0].marks
    np.testing.assert_array_equal([line.x, line.y], [[1, 2, 3], [10, 20, 30]])
    np.testing.assert_array_equal([training.x, training.y, training.rows], [[3, np.nan, 2], [100, 102, 103], [0, 2, 3]])
    assert (test.x[0], test.y[0]) == (1, 101)

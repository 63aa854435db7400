import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from sklearn.metrics import confusion_matrix, r2_score, roc_auc_score

from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.data.splits import Split


def trained_view(desk, sample, **settings):
    desk.open_sample(sample, **settings)
    return desk.train(), desk.page("results").view


def test_held_out_scores_head_the_page_and_every_row_is_charted(desk):
    run, view = trained_view(desk, "sine", algorithm="lm", validation=0.2, test=0.2, max_epochs=20)
    test = run.rows(Split.TEST)
    first, _, r2, *_ = view.readouts.readouts
    assert (first.label, first.value) == ("Test (unseen)", str(len(test)))
    assert float(r2.value) == pytest.approx(r2_score(run.answers[test], run.predicted[test]), abs=1e-3)
    view.topic.setCurrentIndex(1)
    desk.settle()
    residuals = view.left.drawing.panels[0].marks[-1]
    np.testing.assert_allclose(residuals.y, (run.predicted - run.answers)[test, 0])
    assert sum(bars.values.sum() for bars in view.right.drawing.panels[0].marks[:-1]) == run.table.rows


def test_picking_a_point_picks_its_row_and_the_other_way_round(desk, qtbot):
    run, view = trained_view(desk, "highway", algorithm="lm", max_epochs=20)
    assert view.readouts.readouts[0].label == "Training (used for fitting)"
    assert [panel.x.label for panel in view.left.drawing.panels] == ["year"] * 2
    view.grab()
    spot = QPointF(*map(float, view.left.painted.planes[1].pixels(2004, run.predicted[14, 1])))
    qtbot.mouseClick(view.left.viewport(), Qt.LeftButton, pos=spot.toPoint())
    assert desk.document.picked_row == view.rows.currentIndex().row() == view.right.drawing.picked == 14
    assert view.rows.isVisible()
    view.rows.selectRow(3)
    assert len(view.left.drawing.picked_spots(view.left.painted.planes[0])) == 1 and view.left.drawing.picked == 3


def test_results_that_no_longer_match_the_settings_are_marked(desk):
    trained_view(desk, "highway", max_epochs=5)
    page = desk.page("results")
    assert not page.stale.text()
    desk.change(hidden=3)
    assert "out of date" in page.stale.text()
    desk.document.undo_stack.undo()
    assert not page.stale.text()


def test_the_threshold_moves_the_confusion_matrix_and_the_model(desk):
    run, view = trained_view(desk, "landslide")
    test, positive = run.rows(Split.TEST), view.positive.value
    actual, scores = run.answers[test, positive] == 1, run.predicted[test, positive]
    assert view.confusion.drawing.table().names[-1] == "Predicted: Invalid"
    assert f"{roc_auc_score(actual, scores):.3f}" in [each.value for each in view.readouts.readouts]
    view.slider.setValue(5)
    desk.settle()
    expected = confusion_matrix(actual, scores >= 0.05, labels=[positive == 0, positive == 1])
    np.testing.assert_array_equal(
        np.transpose([c.values for c in view.confusion.drawing.table().columns[1:3]]), expected
    )
    point = view.roc.drawing.panels[0].marks[-1]
    assert (point.x, point.y) == pytest.approx((np.mean(scores[~actual] >= 0.05), np.mean(scores[actual] >= 0.05)))
    assert view.per_class.table["Recall %"].values[positive] == pytest.approx(100 * point.y)
    assert desk.project.model.decision.threshold == 0.05
    view.reset.click()
    desk.settle()
    assert desk.project.model.decision.threshold is None and view.slider.value() == 50
    desk.document.undo_stack.undo()
    assert desk.project.model.decision.threshold == 0.05
    desk.document.undo_stack.undo()
    assert desk.project.run is run
    # A rule that is still being worked out must not reach the next project.
    view.slider.setValue(20)
    desk.open(desk.project)
    assert desk.project.run is run


def test_all_tables_go_into_one_workbook(desk, tmp_path, monkeypatch):
    run, view = trained_view(desk, "iris", max_epochs=5)
    monkeypatch.setattr("bpdesk.gui.pages.results.view.ask_to_save", lambda *_: tmp_path / "results.xlsx")
    view.export()
    desk.settle()
    counts = {
        "Scores": len(view.sets),
        "Classes": 3,
        "Row by row": run.table.rows,
        "Weights": run.model.parts[0].stack.weights.size,
    }
    assert {name: read_table(tmp_path / "results.xlsx", ReadOptions(sheet=name)).rows for name in counts} == counts


def test_a_page_says_so_while_the_first_network_trains(desk):
    desk.open_sample("highway", max_epochs=10**6, goal=0)
    waiting = desk.page("results").view
    desk.trainer.train()
    assert waiting.title.text() == "The network is being trained"
    desk.trainer.stop()
    desk.settle()
    assert waiting.title.text() == "Nothing is trained yet"

import pytest

from bpdesk.charts.topology import Neuron


def readouts(page):
    return {each.label: each.value for each in page.readouts.readouts}


def test_the_topology_follows_the_panel_and_returns_to_the_trained_weights(desk):
    desk.open_sample("highway", max_epochs=50)
    page = desk.page("training")
    view = page.network.view
    assert view.drawing.sizes == (3, 8, 2) and not view.drawing.layers
    run = desk.train()
    assert (view.drawing.layers[0] == run.model.parts[0].stack.layers()[0][0]).all()
    assert page.banner.text() == str(run.outcome.explanation) and readouts(page)["Epoch"] == "50"
    assert float(readouts(page)["Training error"]) == pytest.approx(run.outcome.sse, rel=1e-3)
    desk.change(hidden="5,4")
    assert view.drawing.sizes == (3, 5, 4, 2) and not view.drawing.layers and "changed" in page.banner.text()
    desk.document.undo_stack.undo()
    assert view.drawing.sizes == (3, 8, 2) and view.drawing.layers
    desk.document.edit("Roles", roles=desk.project.roles.assign("ignored", *desk.project.roles.targets))
    assert view.drawing.architecture is None and "predict" in view.drawing.empty


def test_curves_and_weights_move_while_training_runs(desk, qtbot):
    desk.open_sample("highway", max_epochs=10_000_000)
    page = desk.page("training")
    desk.trainer.train()
    qtbot.waitUntil(lambda: bool(page.error.drawing.panels))
    epochs, weights = page.error.drawing.table()["Epoch"].values[-1], page.network.view.drawing.layers[0].copy()
    qtbot.waitUntil(lambda: page.error.drawing.table()["Epoch"].values[-1] > epochs)
    assert desk.trainer.state == "running" and (page.network.view.drawing.layers[0] != weights).any()
    assert len(page.views.chart.drawing.panels) == 2


def test_a_chosen_row_lights_the_network_with_its_own_prediction(desk):
    desk.open_sample("highway", max_epochs=50)
    run, page = desk.train(), desk.page("training")
    page.network.row.setValue(7)
    captions = page.network.view.drawing.captions
    assert desk.document.picked_row == 6
    assert float(captions[Neuron(0, 0)]) == run.table[run.roles.inputs[0]].values[6]
    assert [float(captions[Neuron(2, place)]) for place in (0, 1)] == pytest.approx(run.predicted[6], rel=1e-3)
    page.network.row.setValue(0)
    assert not page.network.view.drawing.signals


def test_a_search_and_restarts_bring_their_own_chart_and_chooser(desk):
    desk.open_sample("highway", max_epochs=20, init="ga", restarts=3, restart_use="average")
    run, page = desk.train(), desk.page("training")
    tabs = page.views.tabs
    tabs.setCurrentIndex([tabs.tabText(index) for index in range(tabs.count())].index("Fitness"))
    assert page.views.chart.drawing.table().rows == len(run.history.fitness_best) > 0
    page.network.member.setCurrentIndex(3)
    page.network.member.activated.emit(3)
    assert (page.network.view.drawing.layers[0] == run.model.parts[0].stack.layers()[0][2]).all()


def test_slow_motion_shows_more_frames_and_ends_with_the_same_network(desk):
    desk.open_sample("highway", max_epochs=600)
    page, frames = desk.page("training"), []
    desk.trainer.progressed.connect(lambda snapshot: frames.append(len(snapshot.history.epochs)))
    quick, count = desk.train(), len(set(frames))
    page.network.pace.set_value(0.01)
    page.network.pace.activated.emit(2)
    frames.clear()
    slow = desk.train()
    assert len(set(frames)) > count and (slow.predicted == quick.predicted).all()


def test_stop_after_pause_keeps_the_epoch_that_was_on_show(desk, qtbot):
    desk.open_sample("highway", max_epochs=10_000_000)
    desk.trainer.progressed.connect(lambda now: len(now.history.epochs) and desk.trainer.pause())
    desk.trainer.train()
    qtbot.waitUntil(lambda: desk.trainer.state == "paused")
    qtbot.wait(100)
    shown = desk.trainer.snapshot.history.epochs
    with qtbot.waitSignal(desk.trainer.ended):
        desk.trainer.stop()
    assert desk.project.run.outcome.epochs == shown[-1]

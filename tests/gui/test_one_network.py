import pytest


def choose(chooser, index):
    chooser.setCurrentIndex(index)
    chooser.activated.emit(index)


def test_the_choice_beside_train_can_be_undone_and_is_hidden_where_it_does_nothing(desk):
    desk.open_sample("highway", algorithm="auto")
    models = desk.window.commands.models
    assert models["ensemble"].isChecked()
    models["single"].trigger()
    assert desk.project.settings.model == "single"
    desk.document.undo_stack.undo()
    assert models["ensemble"].isChecked() and not models["single"].isChecked()
    for change in ({"algorithm": "lm"}, {"algorithm": "auto", "task": "forecast"}):
        desk.change(**change)
        assert not models["single"].isVisible()


def test_an_ensemble_opens_on_its_overview_and_the_curve_and_weights_follow_the_member(desk):
    desk.open_sample("highway", max_epochs=20, restarts=3, restart_use="average")
    run, page = desk.train(), desk.page("training")
    assert page.network.overview.isVisible()
    choose(page.network.member, 3)
    assert page.network.view.isVisible() and not page.network.overview.isVisible()
    curve = page.error.drawing.table()["SSE (Training)"].values
    assert curve == pytest.approx(run.member_histories[2].training)
    assert curve[-1] != run.history.training[-1]
    view = desk.page("results").findChild(type(page.network.member)).parent()
    while not hasattr(view, "weights"):
        view = view.parent()
    first_layers = run.model.parts[0].stack.layers()[0]
    assert view.weights.table["Weight"].values[0] == first_layers[2, 0, 0]
    choose(view.member, 1)
    assert (desk.page("training").network.view.drawing.layers[0] == first_layers[1]).all()

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.model.tasks.registry import start_training


def test_a_rebuilt_column_is_clipped_only_at_a_limit_that_its_rows_show(make_table):
    t, noise = np.random.default_rng(0).uniform([1, -0.1], [9, 0.1], (200, 2)).T
    table = make_table(happens=t + noise, other=20 - t, piled=np.maximum(t - 3, 0))
    settings = Settings().changed(task="compression", codes=1, algorithm="lm", activation="linear", max_epochs=20)
    run = start_training(table, Roles(dict.fromkeys(table.names, "input")), settings).finish().result()
    [[happens, _, piled]] = run.model.predict_raw(np.array([[-6.0, 26.0, 0.0]]))
    assert happens < -1 and piled == 0
    assert [note.arguments["names"] for note in run.notes if note.code == "bounded"] == [["piled"]]

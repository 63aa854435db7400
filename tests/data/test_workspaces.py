"""MATLAB workspaces as people save them, and ARFF and SPSS files."""

import matio
import numpy as np
import pandas as pd
import pyreadstat
import pytest
from scipy.io import savemat
from scipy.io.matlab import MatlabObject

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import AmbiguousFile, ReadOptions, read_table, read_text
from bpdesk.data.reading.formats.matlab_table import table_of_variables
from bpdesk.data.splits import Split
from bpdesk.data.writing import as_tsv
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.file import load_project, save_project
from bpdesk.project.reloading import reloaded
from bpdesk.project.starting import new_project

RANDOM = np.random.default_rng(0)
X = RANDOM.random((80, 4))
Y = X @ RANDOM.random((4, 1))
CLASSES = RANDOM.integers(3, size=80)


def opened(workspace, **options):
    return new_project(table_of_variables(workspace, ReadOptions(**options), {})[0], None, ReadOptions())


def cells(table):
    return np.array([column.values for column in table.columns]).T


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
@pytest.mark.parametrize(
    "names",
    [
        "P_train T_train P_test T_test",
        "P T P_test T_test",
        "XTrain YTrain XTest YTest",
        "train_x train_y test_x test_y",
        "input_train output_train input_test output_test",
        "trainData trainLabel testData testLabel",
        "s.train.x s.train.y s.test.x s.test.y",
    ],
)
def test_test_rows_go_below_and_are_pinned(names, turn):
    variables = dict(zip(names.split(), map(turn, (X[:60], Y[:60], X[60:], Y[60:])), strict=True))
    project = opened({"w1": X[:4, :3], "error": Y[:20].T, "net": None} | dict(sorted(variables.items())))
    np.testing.assert_array_equal(cells(project.table), np.c_[X, Y])
    assert (project.roles.pinned_test, project.roles.targets) == (set(range(60, 80)), project.table.names[-1:])
    assert "w1, error, net were left out" in str(project.table.notes[-1])


@pytest.mark.parametrize("test", [{"Test": np.c_[X, Y][60:]}, {"Test": X[60:]}])
def test_a_model_of_train_is_asked_about_test(test):
    expected = {f"Train{number}": "number" for number in range(1, 5)}
    table, _ = table_of_variables({"Train": np.c_[X, Y][:60]} | test, ReadOptions(variables=("Test",)), expected)
    assert table["Train4"].values.tolist() == X[60:, 3].tolist()


def test_what_is_unclear_is_asked():
    with pytest.raises(AmbiguousFile):
        opened({"A": X[:60], "B": X[60:]})
    with pytest.raises(AmbiguousFile):
        opened({"A": X, "mu": X[:1]})
    assert opened({"A": X, "names": np.array([list("abcd")], object)}).table.names == tuple("abcd")
    both = {"P_train": X[:60], "T_train": Y[:60], "P_test": X[60:], "T_test": Y[60:]}
    with pytest.raises(AmbiguousFile) as raised:
        opened(both | {name.lower(): 2 * values for name, values in both.items()})
    assert raised.value.choices[0].options.variables == tuple(both)
    assert opened(both, variables=("P_train", "T_train")).table.rows == 60


def test_one_hot_targets_are_classes_but_several_marks_are_not():
    marks = np.eye(3)[CLASSES].T
    project = opened({"x": X.T, "t": marks})
    assert (project.settings.task, project.table["t"].codes.tolist()) == ("classification", CLASSES.tolist())
    assert len(opened({"x": X.T, "t": marks}, convert="no").roles.targets) == 3
    assert len(opened({"x": X.T, "t": np.maximum(marks, marks[::-1])}).roles.targets) == 3


def test_the_test_stays_held_out_through_training_saving_and_reloading(tmp_path):
    path, whole = tmp_path / "a.mat", np.c_[X, Y]
    savemat(path, {"Train": whole[:60], "Test": whole[60:]})
    save_project(new_project(read_table(path), path, ReadOptions()), tmp_path / "a.bpdesk")
    project = load_project(tmp_path / "a.bpdesk")
    settings = project.settings.changed(algorithm="lm", max_epochs=2)
    run = start_training(project.table, project.roles, settings).finish().result()
    assert run.rows(Split.TEST).tolist() == list(range(60, 80))
    savemat(path, {"Train": whole[:50], "Test": whole[50:]})
    assert reloaded(project).project.roles.pinned_test >= set(range(50, 80))


def test_text_labels_beside_a_network_and_nested_cells(tmp_path):
    nested = np.empty((1, 2), object)
    nested[0] = [X[:3], np.array([[X[:2], "a"]], object)]
    net = MatlabObject(np.array([[(X,)]], [("IW", object)]), "network")
    labels = np.array(["good", "fair", "bad"])[CLASSES]
    names = np.array(["a", "b", "c", "d"], object)
    savemat(tmp_path / "a.mat", {"X": X, "labels": labels, "net": net, "saved": nested, "feature_names": names})
    table = read_table(tmp_path / "a.mat")
    assert (table.names, table.marked_targets) == (("a", "b", "c", "d", "labels"), ("labels",))
    assert list(map(table["labels"].text, range(80))) == labels.tolist()
    assert "net, saved{1}" in str(table.notes[-1])


@pytest.mark.parametrize("version", ["v7", "v7.3"])
def test_a_table_of_modern_types(tmp_path, version):
    frame = pd.DataFrame(
        {
            "when": np.datetime64("2024-03-04T06:00", "ns") + np.arange(80) * np.timedelta64(1, "h"),
            "cure": np.arange(80) * np.timedelta64(90, "m"),
            "site": pd.array(["甲", "b"] * 40, "string"),
            "x": X[:, 0],
            "grade": pd.Categorical(np.array(["10", "20", "30"])[CLASSES]),
        }
    )
    matio.save_to_mat(tmp_path / "a.mat", {"tbl": frame, "rate": np.array([[0.1]])}, version=version)
    table = read_table(tmp_path / "a.mat")
    assert [column.kind for column in table.columns] == ["date", "number", "category", "number", "category"]
    assert (table["when"].text(1), table["cure"].values[1], table["site"].text(0)) == ("2024-03-04 07:00:00", 1.5, "甲")
    assert table["grade"].codes.tolist() == CLASSES.tolist()


def test_arff():
    head = "% a note\n@RELATION r\n@attribute '温度 C' real\n@attribute note string\n@attribute kind {1, 2}\n@data\n"
    table = read_text(head + "1.5, 'a, b', 2\n% aside\n?,'it\\'s',1\n{0 3, 1 'c d'}\n")
    assert as_tsv(table).splitlines() == ["温度 C\tnote\tkind", '1.5\t"a, b"\t2', "\tit's\t1", "3\tc d\t1"]
    assert table["kind"].kind == "category"
    with pytest.raises(BpdeskError, match="line 7"):
        read_text(head + "1,a\n")


def test_spss(tmp_path):
    frame = pd.DataFrame({"dose": [1.5, -99, 3], "group": [1, 2, 1], "day": pd.date_range("2024-01-01", periods=3)})
    labels = {"group": {1: "control", 2: "treated"}}
    path = tmp_path / "a.sav"
    pyreadstat.write_sav(frame, path, variable_value_labels=labels, missing_ranges={"dose": [-99]})
    assert as_tsv(read_table(path)).splitlines()[1:3] == ["1.5\tcontrol\t2024-01-01", "\ttreated\t2024-01-02"]
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(BpdeskError, match="damaged"):
        read_table(path)

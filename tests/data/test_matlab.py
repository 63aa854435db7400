"""MATLAB files."""

import numpy as np
import pytest
from scipy.io import savemat

from bpdesk.core.errors import BpdeskError
from bpdesk.data.proposals import propose_roles
from bpdesk.data.reading import AmbiguousFile, ReadOptions, limits, read_table, read_text
from bpdesk.data.reading.formats.isolation import run_isolated
from bpdesk.data.writing import as_tsv

X = np.random.default_rng(0).random((30, 3))
Y = X[:, :2] * 2


@pytest.fixture
def saved(tmp_path):
    def save(**variables):
        savemat(tmp_path / "a.mat", variables, do_compression=True)
        return tmp_path / "a.mat"

    return save


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_inputs_and_targets_in_either_orientation(saved, turn):
    table = read_table(saved(T=turn(Y), P=turn(X), rate=0.1))
    np.testing.assert_array_equal(np.array([column.values for column in table.columns]).T, np.c_[X, Y])
    assert propose_roles(table).targets == ("T1", "T2")


def test_one_matrix_vectors_and_a_struct_with_text(saved):
    assert read_table(saved(data=X)).rows == read_table(saved(data=X.T)).rows == 30
    assert read_table(saved(data=X), ReadOptions(orientation="columns")).rows == 3
    assert read_table(saved(y=Y[:, 0], a=X[:, 0], b=X[:, 1:2])).names == ("a", "b", "y")
    assert read_table(saved(s={"x": X, "label": np.array(["ok", "bad"] * 15, object)}))["s.label"].levels == (
        "bad",
        "ok",
    )


def test_the_variables_can_be_chosen(saved):
    path = saved(x_train=X, y_train=Y, x_test=X[:9], y_test=Y[:9])
    assert (read_table(path).rows, read_table(path, ReadOptions(variables=("x_train", "y_train"))).rows) == (39, 30)
    trained_on = dict.fromkeys(("x_train1", "x_train2", "x_train3"), "number")
    assert read_table(path, ReadOptions(variables=("x_test",)), expected=trained_on).names == tuple(trained_on)
    with pytest.raises(BpdeskError, match="same number of samples"):
        read_table(path, ReadOptions(variables=("x_train", "y_test")))
    with pytest.raises(BpdeskError, match="no matrix z"):
        read_table(path, ReadOptions(variables=("z",)))


def test_damage_and_size(saved, monkeypatch):
    path = saved(zeros=np.zeros((1000, 100)))
    whole = path.read_bytes()
    for damaged in (whole[:140], whole[:-9]):
        path.write_bytes(damaged)
        with pytest.raises(BpdeskError, match="damaged"):
            read_table(path)
    path.write_bytes(whole)
    monkeypatch.setattr(limits, "MOST_BYTES", 100_000)
    with pytest.raises(BpdeskError, match="unpacks to"):
        read_table(path)


def test_a_real_file(shared_data):
    path = shared_data / "wild" / "samples_in_columns.mat"
    with pytest.raises(AmbiguousFile) as raised:
        read_table(path)
    table = read_table(path, raised.value.choices[0].options)
    assert (table.rows, table.names) == (135, ("P1", "P2", "P3", "P4", "P5", "T"))


def test_a_parser_that_crashes_takes_only_its_own_process():
    with pytest.raises(BpdeskError, match="damaged"):
        run_isolated("os", "os._exit(3)", b"", lambda fraction: None)


@pytest.mark.parametrize(
    "script",
    [
        "x=[1 2\n3 4\n5 6.5];",
        "clc; % 2 inputs\r\nx = [1, 3, ... more\r\n 5; 2, 4, 6.5]';\r\nplot(x)",
        "x=[1 3\n5;2 4 6.5]'",
        "[[1, 2],\n [3, 4], [5, 6.5]]",
        "x = np.array([[1, 2], [3, 4], [5, 65e-1]])",
    ],
)
def test_a_matrix_typed_in_a_script(script):
    assert as_tsv(read_text(script)) == "x1\tx2\n1\t2\n3\t4\n5\t6.5\n"


def test_typed_inputs_and_targets_are_paired_but_a_list_above_a_table_is_a_note():
    table = read_text("P=[1 2 3;4 5 6]; T=[7 8 9];")
    assert (as_tsv(table).splitlines()[:2], table.marked_targets) == (["P1\tP2\tT", "1\t4\t7"], ("T",))
    assert read_text("gain=[1 2]\n\na,b\n1,2\n3,4\n5,6\n7,8\n9,0").names == ("a", "b")

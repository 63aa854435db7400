"""Typed and pasted networks, against MATLAB's formulas written out in NumPy and a published worked example."""

import numpy as np
import pytest

from bpdesk.cli.main import run_command
from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.lesson.assignments import assignments, matrix_of
from bpdesk.lesson.given import given_run
from bpdesk.lesson.lesson import Stage, as_text, start_lesson
from bpdesk.lesson.weights_text import read_weights
from bpdesk.model.validation.check import Check, can_check
from bpdesk.project.file import load_project, save_project
from bpdesk.project.project import Project
from bpdesk.project.samples import open_sample

RANDOM = np.random.default_rng(3)
IW, B1, LW, B2 = (RANDOM.normal(size=shape) for shape in ((4, 3), (4, 1), (2, 4), (2, 1)))
X = RANDOM.uniform([0, 100, -5], [1, 900, 5], (40, 3))
FAR = RANDOM.uniform(-3000, 3000, (20, 3))
XMIN, XMAX, TMIN, TMAX = np.array([0, 50, -6.0]), np.array([2, 1000, 6.0]), np.array([10, -1.0]), np.array([90, 1.0])
NAMES = ("z", "a", "m")  # not in the order of the alphabet, in which bpdesk trains


def literal(values):
    return "[" + ";".join(" ".join(map(repr, row)) for row in np.reshape(values, (len(values), -1)).tolist()) + "]"


def sim(x, xmin=XMIN, xmax=XMAX, tmin=TMIN, tmax=TMAX):
    scaled = 2 * (x - xmin) / (xmax - xmin) - 1
    hidden = 2 / (1 + np.exp(-2 * np.clip(scaled @ IW.T + B1.T, -300, 300))) - 1
    return (hidden @ LW.T + B2.T + 1) * (tmax - tmin) / 2 + tmin


def project_of(x=X, y=None, names=NAMES, **settings):
    y = sim(X) if y is None else y
    targets = ("u", "b")[: y.shape[1]]
    table = Table(tuple(Column(n, "number", v) for n, v in zip((*names, *targets), [*x.T, *y.T], strict=True)))
    return Project(
        "p", table, Roles(dict.fromkeys(table.names, "input")).assign("target", *targets), Settings(**settings)
    )


def run_of(text, project=None):
    project = project or project_of()
    return given_run(project.table, project.roles, project.settings, read_weights(text))


WEIGHTS = f"""net.IW{{1,1}} = {literal(IW)};
net.b{{1}} = {literal(B1)}; net.LW{{2,1}} = {literal(LW)}
net.b{{2}} = {literal(B2)}
"""
LAYERS = WEIGHTS + "net.layers{1}.transferFcn = 'tansig';\nf2 = purelin\n"
RANGES = f"""inputps.xmin = {literal(XMIN)}
inputps.xmax = {literal(XMAX)}
outputps.xmin = {literal(TMIN)}
outputps.xmax = {literal(TMAX)}
"""


def generated(xmin, xmax, tmin, tmax, before=""):
    return f"""function [y1] = f(x1)
% x = 3xQ matrix
{before}
x1_step2.xoffset = {literal(xmin)};
x1_step2.gain = {literal(2 / (xmax - xmin))};
x1_step2.ymin = -1;
b1 = {literal(B1)};
IW1_1 = {literal(IW)};
b2 = {literal(B2)};
LW2_1 = {literal(LW)};
y1_step1.ymin = -1;
y1_step1.gain = {literal(2 / (tmax - tmin))};
y1_step1.xoffset = {literal(tmin)};
if isempty(x1)
  Q = 0;
end
xp1 = mapminmax_apply(x1,x1_step2);
a1 = tansig_apply(repmat(b1,1,Q) + IW1_1*xp1);
a2 = repmat(b2,1,Q) + LW2_1*a1;
y1 = mapminmax_reverse(a2,y1_step1);
end
function x = mapminmax_reverse(y,settings)
  x = bsxfun(@minus,y,settings.ymin);
end
"""


@pytest.mark.parametrize(
    "text",
    [
        LAYERS + RANGES,
        LAYERS + f"minp = {literal(XMIN)}\nmaxp = {literal(XMAX)}\nmint = {literal(TMIN)}\nmaxt = {literal(TMAX)}",
        generated(XMIN, XMAX, TMIN, TMAX),
        generated(-np.ones(3), np.ones(3), -np.ones(2), np.ones(2)) + RANGES,
        f"W1 = {literal(IW.T)}'\nθ1 = {literal(-B1.T)}\nW2 = {literal(LW)}\ntheta2 = {literal(-B2)}\n"
        f"f1 = tanh\nf2 = linear\n{RANGES}",
    ],
    ids=["mapminmax", "premnmx", "genFunction", "scaled twice", "thresholds"],
)
def test_it_predicts_what_matlab_would_even_far_outside(text):
    run = run_of(text)
    assert run.model.predict_raw(np.vstack([X, FAR])) == pytest.approx(sim(np.vstack([X, FAR])), rel=1e-10)
    assert not run.verdict.findings and not read_weights(text).unused


def test_the_scaling_can_come_from_the_table_and_a_constant_input_can_have_been_removed():
    y = sim(X)
    expected = sim(X, X.min(axis=0), X.max(axis=0), y.min(axis=0), y.max(axis=0))
    run = run_of(LAYERS + "scaling = minmax")
    assert run.predicted == pytest.approx(expected)
    assert run.verdict.findings[-1].code == "table_scaling"
    wider = project_of(np.insert(X, 1, 7.0, axis=1), names=("z", "c", "a", "m"))
    assert run_of(generated(XMIN, XMAX, TMIN, TMAX, "x1_step1.keep = [1 3 4];"), wider).predicted == pytest.approx(y)


def test_softmax_outputs_are_the_classes_probabilities():
    net = np.tanh(X @ IW.T + B1.T) @ LW.T + B2.T
    project = project_of(y=(np.arange(40.0) % 2)[:, None], task="classification")
    run = run_of(WEIGHTS + "f1 = tansig\nf2 = softmax\nscaling = none", project)
    assert run.predicted == pytest.approx(np.exp(net) / np.exp(net).sum(axis=1, keepdims=True))


def test_the_run_is_untested_and_stays_so(tmp_path, capsys):
    path, script = tmp_path / "p.bpdesk", tmp_path / "net.m"
    save_project(project_of(), path)
    script.write_text(LAYERS + RANGES, encoding="utf-8")
    run_command("weights", [str(path), str(script)])
    assert "neither trained nor tested" in capsys.readouterr().out
    project = load_project(path)
    run = project.run
    assert (run.verdict.code, run.verdict.targets, can_check(run), project.is_stale) == ("unchecked", (), False, False)
    prediction = project.predict(FAR)
    assert prediction.outputs == pytest.approx(sim(FAR))
    assert prediction.extrapolation.all() and np.isnan(prediction.low).all()
    with pytest.raises(BpdeskError, match="not trained here"):
        Check(run)
    with pytest.raises(BpdeskError, match="no expected error"):
        project.check(project.table)


def test_a_network_whose_outer_scaling_was_forgotten_is_doubted():
    run = run_of(generated(-np.ones(3), np.ones(3), -np.ones(2), np.ones(2)))
    assert [finding.code for finding in run.verdict.findings] == ["misfit"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "missing_layer"),
        (WEIGHTS + RANGES, "missing_activation"),
        (LAYERS, "missing_scaling"),
        (LAYERS + RANGES.split("outputps")[0], "missing_scaling"),
        (LAYERS + RANGES + "f1 = radbas", "bad_activation"),
        (LAYERS + RANGES + "IW2_1 = [1 2 3; 4 5 6]", "not_feedforward"),
        (LAYERS + RANGES + "theta1 = [1 2 3 4]", "given_twice"),
        (LAYERS + RANGES + "inputps.xmax = [1 2]", "bad_scaling"),
        (LAYERS + RANGES + "xp = processpca_apply(x, s);", "unknown_step"),
        (LAYERS + RANGES + "x = [1 2 3]", "bad_shape"),
        ("W1 = [1 2; 3]\nb1 = [1 2]", "bad_matrix"),
        ("W1 = [1 NaN 2]\nb1 = 1", "bad_matrix"),
        ("W1 = [1 2 3]/2\nb1 = 1", "bad_matrix"),
        ("W1 = [1 2; 3 4; 5 6]\nb1 = [1 2]", "bad_shape"),
        ("W1 = [1 2; 3 4]\nb1 = [1 2]\nf1 = purelin\nscaling = none", "wrong_width"),
    ],
    ids=lambda value: value[-18:],
)
def test_nothing_is_guessed(text, code):
    with pytest.raises(BpdeskError) as refusal:
        run_of(text)
    assert refusal.value.message.code == code


@pytest.mark.parametrize(
    "headings", [("Columns 1 through 2", "Column 3"), ("列 1 至 2", "列 3"), ("1 至 2 列", "3 列")]
)
def test_what_the_command_window_printed_is_read(headings):
    text = ">> net.IW{{1,1}}\n\nans =\n\n   1.0e+03 *\n\n  {}\n\n  0.1 -0.2\n  1.0  2.0\n\n  {}\n\n  0.3\n  3.0\n\n"
    text = text.format(*headings) + ">> b1 = net.b{1}\n\nb1 =\n\n  -1.5\n  2\n\n>> "
    found = {name: matrix_of(name, value).tolist() for name, value in assignments(text)}
    assert found == {"net.IW{1,1}": [[100, -200, 300], [1000, 2000, 3000]], "b1": [[-1.5], [2]]}


def test_the_worked_example_of_han_and_kamber():
    """Data Mining: Concepts and Techniques, the sample calculation of back-propagation, which has three decimals."""
    text = "W1 = [0.2 0.4 -0.5; -0.3 0.1 0.2]\nb1 = [-0.4 0.2]\nW2 = [-0.3 -0.2]\nb2 = 0.1\nf1 = logsig\nf2 = logsig\n"
    project = open_sample("xor")
    typed = read_weights(text + "x = [1 0 1]\nd = 1\neta = 0.9")
    lesson = start_lesson(project.table, project.roles, project.settings, typed).at(Stage.CHECK)
    assert lesson.step.outputs[-1] == pytest.approx([0.474], abs=1e-3)
    hidden, output = (layer[0] for layer in lesson.following().row_finished().before.layers())
    assert output.ravel() == pytest.approx([-0.261, -0.138, 0.218], abs=1e-3)
    assert hidden.T.ravel() == pytest.approx([0.192, 0.4, -0.508, -0.408, -0.306, 0.1, 0.194, 0.194], abs=1e-3)
    assert lesson.settings.momentum == 0


@pytest.mark.parametrize("sample", ["xor", "iris", "highway", "landslide"])
def test_the_text_that_is_offered_reads_back(sample):
    project = open_sample(sample)
    source = project.table, project.roles, project.settings
    first = start_lesson(*source)
    again = start_lesson(*source, read_weights(as_text(first)))
    assert again.before.weights == pytest.approx(first.before.weights, abs=0.005)
    assert [again.row, again.row_finished().row_finished().row] == [0, 1]

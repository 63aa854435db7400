import numpy as np
import pytest

from benchmarks.exports.runners import missing_program, run_exports
from bpdesk.export.context import export_context


@pytest.mark.parametrize("suffix", [".py", ".c", ".m", ".onnx"])
def test_a_row_with_no_input_gets_no_class(suffix, make_table, train, tmp_path):
    if program := missing_program(suffix):
        pytest.skip(program)
    a, b = np.random.default_rng(0).normal(size=(2, 60))
    run = train(make_table(a=a, b=b, y=np.where(a > 0, "slide", "safe").tolist()), "y", task="classification", hidden=0)
    trial = export_context(run, "slopes"), [[None, None], [2.0, None], [-2.0, 0.0]]
    [found] = run_exports(suffix, [trial], tmp_path)
    assert found.classes == ["", "slide", "safe"]

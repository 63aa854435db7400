"""Rules about imports that import-linter's contracts do not express."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("bpdesk", cache_dir=None)
    # The top module holds the version, which any module may read, and names the public API, which it loads lazily.
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules - {"bpdesk"}}
    TopologicalSorter(imports).prepare()  # raises CycleError, which lists the circle


def test_the_start_page_needs_no_numerical_library():
    program = "import sys, bpdesk.gui.application; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True).stdout
    assert not {"numpy", "scipy", "pyqtgraph", "pydantic", "pyarrow"} & set(loaded.split())

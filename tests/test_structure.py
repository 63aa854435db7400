"""Rules about the shape of the source that import-linter's contracts do not express."""

import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from typing import get_args

import grimp

from bpdesk.core.settings import about
from bpdesk.core.settings.task import TaskName
from bpdesk.gui.pages.results.page import VIEWS
from bpdesk.model.tasks.registry import TASKS
from bpdesk.report.results import SECTIONS
from resources.translations.update import modules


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


def test_no_two_classes_of_a_package_share_a_name():
    found = Counter(
        (path.split("/")[1], node.name)
        for path, module in modules().items()
        for node in module.body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in found.items() if count > 1] == []


def test_only_the_tasks_ask_which_task_it_is():
    def names_a_task(node):
        return any(isinstance(part, ast.Constant) and part.value in TASKS for part in ast.walk(node))

    def reads_the_task(node):
        return any(getattr(part, "attr", "") == "task" or getattr(part, "id", "") == "task" for part in ast.walk(node))

    asking = [
        f"{path}:{node.lineno}"
        for path, module in modules().items()
        if not path.startswith("bpdesk/model/tasks/")
        for node in ast.walk(module)
        if isinstance(node, ast.Compare) and names_a_task(node) and reads_the_task(node)
    ]
    assert asking == []


def test_every_registry_has_every_task():
    assert list(TASKS) == list(get_args(TaskName)) == list(about("task").choices) == list(VIEWS) == list(SECTIONS)

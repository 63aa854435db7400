"""Takes the pictures of Explore and Optimize: `python -m docs.tools.recipe_example` (under `xvfb-run` on a server).

It works the concrete example through the real window, and prints what the manual quotes of it.
"""

from pathlib import Path

from benchmarks import SHARED_DATA
from bpdesk.cli.output import print_table
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.gui.window import MainWindow
from bpdesk.project.starting import new_project
from docs.tools.screenshots import IMAGES, fresh_window, settle

SLUMP = SHARED_DATA / "clean" / "concrete_slump.csv"


def shoot_page(window: MainWindow, name: str) -> None:
    settle(window)
    page = window.workbench.page(window.workbench.current_page)
    page.grab().save(str(IMAGES / f"{name}.png"), quality=0)


def work_example(window: MainWindow, path: Path) -> None:
    table = read_table(path)
    window.document.open(new_project(table, path, ReadOptions(), table.names[-3:]))
    window.commands.train.trigger()
    settle(window)
    print(*window.document.project.run.verdict.lines(), sep="\n")
    window.workbench.show_page("optimize")
    settle(window)
    page = window.workbench.page("optimize")
    page.goals.add("cement_kg_m3")
    for row, least in ((0, "18"), (2, "35")):
        page.goals.table.form.setData(page.goals.table.form.index(row, 4), least)
    page.rules.add(page.context.relations[0].rule(page.context.names))
    page.rules.count.setValue(4)
    shoot_page(window, "constraints")
    page.find_recipes()
    shoot_page(window, "recipes")
    print(page.rules.text.toPlainText())
    print_table(page.recipes.view.table)
    page.recipes.explore.click()
    shoot_page(window, "profiler")
    window.workbench.show_page("optimize")
    for row in range(len(page.context.inputs)):
        page.inputs.table.form.setData(page.inputs.table.form.index(row, 6), "2%")
    page.find_recipes()
    settle(window)
    for view, name in ((page.robustness, "spread"), (page.good_window, "window")):
        page.show_view(view)
        shoot_page(window, name)


if __name__ == "__main__":
    shown = fresh_window()
    work_example(shown, SLUMP)
    shown.document.close()
    shown.close()

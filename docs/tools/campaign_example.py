"""Takes the pictures of a whole campaign: `python -m docs.tools.campaign_example` (under `xvfb-run` on a server).

It types a plan into the real window, types in simulated results for it and for three rounds, finds a robust recipe,
and writes the report.
"""

import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

from benchmarks.campaign.problems import CERAMIC
from benchmarks.driving import fresh_window, settle, wait
from bpdesk.cli.output import print_table
from bpdesk.gui.exporting import report
from bpdesk.gui.exporting.report_dialog import ReportDialog
from bpdesk.gui.planning.dialog import PlanDialog
from bpdesk.gui.planning.run_sheet import RunSheet
from bpdesk.gui.window import MainWindow
from bpdesk.project.campaign import review_rounds
from docs.tools.screenshots import IMAGES, shoot

RESULT = "strength"
ROUNDS = 3
LEAST = 340
TOLERANCES = ("20", "0.5", "5%", "0.3")
BATCHES = 100_000


def type_into(view: QTableView, row: int, column: int, text: str) -> None:
    index = view.model().index(row, column)
    view.setCurrentIndex(index)
    if view.indexWidget(index) is None:
        view.edit(index)
    editor = view.indexWidget(index)
    QTest.keyClicks(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    wait(5)


def plan(window: MainWindow) -> None:
    window.start_page.plan_button.click()
    settle(window)
    dialog = window.findChild(PlanDialog)
    for row, factor in enumerate(CERAMIC.factors):
        cells = {4: ", ".join(factor.levels)} if factor.levels else {1: f"{factor.low:g}", 2: f"{factor.high:g}"}
        for column, text in {0: factor.name, **cells}.items():
            type_into(dialog.factors.table, row, column, text)
    type_into(dialog.results.table, 0, 0, RESULT)
    dialog.results.change(0, aim="maximize")
    dialog.refresh()
    settle(window)
    dialog.grab().save(str(IMAGES / "campaign-plan.png"))
    dialog.create_button.click()
    settle(window)


def measure(window: MainWindow, sheet: RunSheet, random: np.random.Generator) -> None:
    runs = sheet.view.table
    for row, value in enumerate(CERAMIC.measure(CERAMIC.settings(runs), random)):
        type_into(sheet.view, row, runs.names.index(RESULT), f"{value:.0f}")
    settle(window)


def find_recipes(window: MainWindow, picture: str | None, random: np.random.Generator) -> None:
    """Prints them, and what the simulation makes of the first when each batch is off within the tolerances."""
    window.workbench.page("optimize").find_button.click()
    settle(window)
    if picture:
        shoot(window, picture)
    project = window.document.project
    recipes = project.recipes.table()
    print_table(recipes)
    settings = CERAMIC.settings(recipes)
    print("True strength:", CERAMIC.truth(settings).round(), "of at most", round(CERAMIC.best))
    tolerances = [project.constraints.tolerance(factor.name) for factor in CERAMIC.factors]
    reach = [t.amount * (value / 100 if t.percent else 1) for t, value in zip(tolerances, settings[0], strict=True)]
    batches = settings[0] + random.uniform(-1, 1, (BATCHES, len(reach))) * reach
    print(f"Batches of the first that reach {LEAST}: {np.mean(CERAMIC.measure(batches, random) >= LEAST):.1%}")


def work_example(window: MainWindow, folder: Path) -> None:
    random = np.random.default_rng(0)
    plan(window)
    sheet = window.workbench.page("data").plan
    measure(window, sheet, random)
    shoot(window, "campaign-sheet")
    sheet.train.click()
    settle(window)
    page = window.workbench.page("optimize")
    for number in range(ROUNDS):
        window.workbench.show_page("optimize")
        settle(window)
        page.show_view(page.experiments)
        page.experiments.proposing.click()
        settle(window)
        measure(window, page.experiments, random)
        if not number:
            shoot(window, "campaign-round")
        page.experiments.join.click()
        settle(window)
        window.commands.train.trigger()
        settle(window)
    window.workbench.show_page("optimize")
    settle(window)
    page.show_view(page.rounds)
    shoot(window, "campaign-rounds")
    print(*review_rounds(window.document.project).lines(), sep="\n")
    find_recipes(window, "campaign-recipe", random)
    page.show_view(page.form)
    type_into(page.goals.table, 0, 4, str(LEAST))
    for row, tolerance in enumerate(TOLERANCES):
        type_into(page.inputs.table, row, 6, tolerance)
    shoot(window, "campaign-tolerances")
    find_recipes(window, None, random)
    for view, name in ((page.robustness, "campaign-spread"), (page.good_window, "campaign-window")):
        page.show_view(view)
        shoot(window, name)
        print(view.summary.text())
    report.ask_to_save = lambda *_: folder / "campaign.pdf"  # in place of the file dialog
    window.commands.report.trigger()
    window.findChild(ReportDialog).save_button.click()
    settle(window)
    print("The report has", (folder / "campaign.pdf").stat().st_size, "bytes.")


if __name__ == "__main__":
    shown = fresh_window()
    with tempfile.TemporaryDirectory() as scratch:
        work_example(shown, Path(scratch))
    shown.document.close()
    shown.close()

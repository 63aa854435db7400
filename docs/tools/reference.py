"""The pictures of the reference pages."""

from benchmarks import SHARED_DATA
from bpdesk.cli.output import print_table
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.lesson.lesson import Stage
from bpdesk.project.starting import new_project
from docs.tools.reader import Reader

SLUMP = SHARED_DATA / "clean" / "concrete_slump.csv"


def concrete(reader: Reader) -> None:
    """The example of optimize.md. Prints what that page quotes of it."""
    document, table = reader.window.document, read_table(SLUMP)
    document.open(new_project(table, SLUMP, ReadOptions(), table.names[-3:]))
    reader.wait()
    reader.press("Train")
    print(*document.project.run.verdict.lines(), sep="\n")
    reader.go_to("Optimize")
    page = reader.page
    page.goals.add("cement_kg_m3")
    reader.fill(page.goals.table, 0, "At least", "18")
    reader.fill(page.goals.table, 2, "At least", "35")
    reader.press("Add")
    page.rules.count.setValue(4)
    reader.shoot("constraints", page)
    reader.press("Find recipes")
    reader.shoot("recipes", page)
    print(page.rules.text.toPlainText())
    print_table(page.recipes.view.table)
    page.recipes.explore.click()
    reader.shoot("profiler", reader.page)
    reader.go_to("Optimize", "Goals")
    for row in range(len(page.context.inputs)):
        reader.fill(page.inputs.table, row, "Tolerance ±", "2%")
    reader.press("Find recipes")
    reader.tab("Robustness")
    reader.shoot("spread", page)
    reader.tab("Operating window")
    reader.shoot("window", page)


def samples(reader: Reader) -> None:
    reader.open_sample("highway")
    reader.press("Train")
    reader.shoot("training")
    reader.open_sample("digits")
    reader.press("Train")
    reader.go_to("Results")
    reader.window.document.pick_row(3)
    reader.shoot("compression")
    reader.open_sample("xor")
    reader.page.step.click()
    reader.wait()
    reader.page.lesson.stages.setCurrentIndex(Stage.OUTPUT_WEIGHTS - 1)
    reader.shoot("step-by-step")

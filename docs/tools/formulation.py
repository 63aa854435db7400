"""The steps of tutorial.md. They print what the page says of the simulation."""

from dataclasses import replace

import numpy as np

from benchmarks.campaign.problems import CERAMIC
from bpdesk.cli.output import print_table
from bpdesk.gui.planning.run_sheet import RunSheet
from bpdesk.project.campaign import review_rounds
from docs.tools.reader import Reader

NAMES = {
    "en": ("temperature", "hours", "pressure", "binder", "powder", "strength"),
    "zh": ("温度", "保温时间", "压力", "黏结剂", "粉料", "强度"),
}
ROUNDS = 3
LEAST = 340
TOLERANCES = ("20", "0.5", "5%", "0.3")
BATCHES = 100_000


def from_a_table(reader: Reader) -> None:
    reader.open_own_table("ceramic")
    reader.shoot("tutorial-open")
    reader.press("Cancel")
    reader.open_sample("ceramic")
    reader.choose("Auto")
    reader.press("Train")
    reader.shoot("tutorial-train")
    reader.go_to("Results")
    reader.shoot("tutorial-results")
    reader.go_to("Explore")
    reader.shoot("tutorial-explore")
    reader.go_to("Optimize")
    goals = reader.page.goals.table
    reader.fill(goals, 0, "At most", "1")
    reader.pick(goals, 1, "Aim", "Maximise")
    reader.fill(goals, 2, "At most", "15")
    reader.press("Find recipes")
    reader.shoot("tutorial-recipes")


class Campaign:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        *names, self.result = NAMES[reader.language]
        factors = tuple(replace(factor, name=name) for factor, name in zip(CERAMIC.factors, names, strict=True))
        self.laboratory = replace(CERAMIC, factors=factors)
        self.random = np.random.default_rng(0)

    def plan(self) -> None:
        reader = self.reader
        reader.press("Plan experiments")
        factors, results = reader.front.factors.table, reader.front.results.table
        for row, factor in enumerate(self.laboratory.factors):
            reader.fill(factors, row, "Factor", factor.name)
            if factor.levels:
                reader.fill(factors, row, "Or these levels", ", ".join(factor.levels))
            else:
                reader.fill(factors, row, "Minimum", f"{factor.low:g}")
                reader.fill(factors, row, "Maximum", f"{factor.high:g}")
        reader.fill(results, 0, "Result", self.result)
        reader.pick(results, 0, "Aim", "Maximise")
        reader.front.refresh()
        reader.shoot("campaign-plan")
        reader.press("Create the project")

    def measure(self, sheet: RunSheet) -> None:
        results = self.laboratory.measure(self.laboratory.settings(sheet.view.table), self.random)
        for row, value in enumerate(results):
            self.reader.fill(sheet.view, row, self.result, f"{value:.0f}")
        self.reader.wait()

    def find_recipes(self) -> None:
        """Prints them, and what the simulation makes of the first when each batch is off within the tolerances."""
        self.reader.press("Find recipes")
        project, laboratory = self.reader.window.document.project, self.laboratory
        print_table(project.recipes.table())
        settings = laboratory.settings(project.recipes.table())
        print("True strength:", laboratory.truth(settings).round(), "of at most", round(CERAMIC.best))
        tolerances = [project.constraints.tolerance(factor.name) for factor in laboratory.factors]
        reach = [t.amount * (value / 100 if t.percent else 1) for t, value in zip(tolerances, settings[0], strict=True)]
        batches = settings[0] + self.random.uniform(-1, 1, (BATCHES, len(reach))) * reach
        passing = np.mean(laboratory.measure(batches, self.random) >= LEAST)
        print(f"Batches of the first that reach {LEAST}: {passing:.1%}")


def from_no_data(reader: Reader) -> None:
    campaign = Campaign(reader)
    campaign.plan()
    campaign.measure(reader.page.plan)
    reader.shoot("campaign-sheet")
    reader.press("Train")
    for number in range(ROUNDS):
        reader.go_to("Optimize", "Next experiments")
        reader.press("Propose")
        campaign.measure(reader.page.experiments)
        if not number:
            reader.shoot("campaign-round")
        reader.press("Add to the data")
        reader.press("Train")
    reader.go_to("Optimize", "Rounds")
    reader.shoot("campaign-rounds")
    print(*review_rounds(reader.window.document.project).lines(), sep="\n")
    reader.tab("Goals")
    reader.fill(reader.page.goals.table, 0, "At least", str(LEAST))
    for row, tolerance in enumerate(TOLERANCES):
        reader.fill(reader.page.inputs.table, row, "Tolerance ±", tolerance)
    reader.shoot("campaign-tolerances")
    campaign.find_recipes()
    reader.shoot("campaign-recipe")
    reader.tab("Robustness")
    reader.shoot("campaign-spread")
    reader.tab("Operating window")
    reader.shoot("campaign-window")
    reader.save("&Save", "formulation.bpdesk")
    reader.press("Re&port…")
    reader.save("Save…", "formulation.docx")

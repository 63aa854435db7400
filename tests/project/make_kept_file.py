"""Writes the kept project file. Run it only while its format version is unreleased."""

from dataclasses import replace
from pathlib import Path

from bpdesk.analysis.constraints import Constraints, Goal, InputRange
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.finding import find_recipes
from bpdesk.data.reading import ReadOptions, read_text
from bpdesk.model.tasks.start import start_training
from bpdesk.model.validation.check import Check
from bpdesk.project.file import VERSION, save_project
from bpdesk.project.project import Source
from bpdesk.project.samples import open_sample
from bpdesk.project.starting import new_project
from bpdesk.project.tasks import with_settings


def mixes():
    """Ten mixes under four fields, with a text input and one unreadable cell."""
    lines = [
        [a, a * a % 7, field, "PQ"[field % 2], a + a * a % 7 + field / 3] for a in range(10) for field in (1, 2, 3, 4)
    ]
    lines[13][-1] = "<0.1"
    return read_text("\n".join(["mix a,mix b,field,供应商,y", *(",".join(map(str, line)) for line in lines)]))


def trained(project, **changes):
    project = with_settings(project, project.settings.changed(effort="quick", **changes))
    return start_training(project.table, project.roles, project.settings).finish().result()


# Every kind of run, so that every stored dataclass is in the file.
project = replace(open_sample("iris"), source=Source("iris.csv", ReadOptions(header=1)))
for run in (
    trained(project),
    Check(trained(open_sample("sine"))).finish().result(),
    trained(new_project(mixes(), None, ReadOptions())),
    trained(open_sample("airline"), horizon=6),
    trained(project, task="compression", algorithm="adam", hidden=3, max_epochs=20),
):
    project = project.with_run(run)
context = AnalysisContext(project.runs[0])
constraints = Constraints((Goal(context.responses[1], "maximize"),), (InputRange(context.names[0], step=0.5),), count=2)
recipes, experiments = find_recipes(context, constraints), next_experiments(context, constraints, 2)
project = replace(project, current=0, constraints=constraints, recipes=recipes, experiments=experiments)
save_project(project, Path(__file__).with_name(f"format_{VERSION}.bpdesk"))

"""Writes the kept project file. Run it only while its format version is unreleased."""

from dataclasses import replace
from pathlib import Path

from bpdesk.analysis.demands import Demands, Freedom, Goal
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.finding import find_recipes
from bpdesk.analysis.subject import Subject
from bpdesk.model.training import start_training
from bpdesk.project.file import VERSION, save_project
from bpdesk.project.samples import open_sample

project = open_sample("iris")
for name in ("iris", "sine"):
    sample = open_sample(name)
    project = project.with_run(start_training(sample.table, sample.roles, sample.settings).finish().result())
subject = Subject(project.runs[0])
demands = Demands((Goal(subject.responses[1], "maximize"),), (Freedom(subject.names[0], step=0.5),), count=2)
recipes, experiments = find_recipes(subject, demands), next_experiments(subject, demands, 2)
project = replace(project, current=0, demands=demands, recipes=recipes, experiments=experiments)
save_project(project, Path(__file__).with_name(f"format_{VERSION}.bpdesk"))

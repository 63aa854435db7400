"""Writes the kept project file. Run it only while its format version is unreleased."""

from dataclasses import replace
from pathlib import Path

from bpdesk.model.training import start_training
from bpdesk.project.file import VERSION, save_project
from bpdesk.project.samples import open_sample

project = open_sample("iris")
for name in ("iris", "sine"):
    sample = open_sample(name)
    project = project.with_run(start_training(sample.table, sample.roles, sample.settings).finish().result())
save_project(replace(project, current=0), Path(__file__).with_name(f"format_{VERSION}.bpdesk"))

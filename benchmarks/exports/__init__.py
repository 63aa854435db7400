"""Auto's models in every format: error, size and time to write. With `safeguards`, the flags and intervals."""

import tempfile
from pathlib import Path

from benchmarks import SHARED_DATA, best_time, duration, print_table
from benchmarks.exports import safeguards
from benchmarks.exports.agreement import app_answer, disagreement, telling_rows
from benchmarks.exports.runners import missing_program, run_exports
from bpdesk.data.reading import ReadOptions, read_table
from bpdesk.export.context import export_context, simplified_context
from bpdesk.export.formats import FORMATS, export_model
from bpdesk.model.tasks.registry import start_training
from bpdesk.project.starting import new_project

TARGETS = {"concrete": "compressive_strength_MPa", "auto_mpg": "mpg"}


def train_auto(name, folder=SHARED_DATA, **settings):
    path = folder / "clean" / f"{name}.csv"
    project = new_project(read_table(path), path, ReadOptions(), [TARGETS[name]])
    return start_training(project.table, project.roles, project.settings.changed(**settings)).finish().result()


def main(argv):
    if argv == ["safeguards"]:
        safeguards.main()
        return
    for name in TARGETS:
        run = train_auto(name)
        seconds, simple = best_time(lambda run=run, name=name: simplified_context(run, name), 1)
        context, lines = export_context(run, name), []
        rows = telling_rows(context.model.inputs, run.table)
        print(f"{name}: {context.networks} networks, {context.weight_count} weights")
        print(f"Simplified to {simple.weight_count} weights in {duration(seconds)}.", *simple.cost, "\n")
        for suffix in FORMATS:
            if program := missing_program(suffix):
                lines.append([suffix, f"needs {program}", "", ""])
                continue
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / f"timed{suffix}"
                seconds, _ = best_time(lambda path=path, context=context: export_model(context, path), 2)
                (found,) = run_exports(suffix, [(context, rows)], Path(folder))
                difference = disagreement(context, found, app_answer(context, rows))
                lines.append([suffix, f"{difference:.0e}", f"{path.stat().st_size / 1e6:.1f} MB", duration(seconds)])
        print_table(["Format", "Difference / range", "Size", "Time to write"], lines)

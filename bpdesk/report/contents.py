"""Which sections a project has anything for, told without working them out."""

from bpdesk.model.tasks.registry import task_of
from bpdesk.project.project import Project
from bpdesk.project.report_options import SECTION_NAMES


def available_sections(project: Project) -> list[str]:
    run = project.trained_run
    task = task_of(run.settings)
    has = {
        "comparison": project.comparison is not None,
        "importance": task.allows("explore"),
        "predictions": task.allows("forecast") or len(task.unanswered_rows(run)) > 0,
        "recipes": task.allows("optimize") and project.recipes is not None,
        "experiments": task.allows("optimize") and bool(project.batches or project.experiments),
        "map": task.allows("map") and project.area is not None,
        "settings": not run.outcome.given,
    }
    return [key for key in SECTION_NAMES if has.get(key, True)]

"""`--bounds TARGET=LOW:HIGH`"""

import argparse
import math
from collections.abc import Sequence
from dataclasses import replace

from bpdesk.core.errors import BpdeskError
from bpdesk.project.project import Project


def add_bounds_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bounds",
        action="append",
        default=[],
        metavar="TARGET=LOW:HIGH",
        help="limits that a target cannot pass; leave an end empty for none; repeatable",
    )


def with_declared_bounds(project: Project, declarations: Sequence[str]) -> Project:
    roles = project.roles
    numbers = [] if project.settings.classifies else list(roles.targets)
    for text in declarations:
        given, low, high = _parse(text)
        name = project.table[given].name
        if name not in numbers:
            raise BpdeskError(
                "bounds_not_target",
                "--bounds is for a target that is predicted as a number. “{name}” is not.",
                name=name,
            )
        roles = replace(roles, bounds=roles.bounds | {name: (low, high)})
    return replace(project, roles=roles)


def _parse(text: str) -> tuple[str, float | None, float | None]:
    refusal = BpdeskError(
        "bad_bounds_option", "--bounds takes TARGET=LOW:HIGH, such as yield=0:100 or depth=0:, not “{text}”.", text=text
    )
    name, _, ends = text.rpartition("=")
    try:
        low, high = (float(end) if end.strip() else None for end in ends.split(":"))
    except ValueError:
        raise refusal from None
    if not name.strip() or any(end is not None and not math.isfinite(end) for end in (low, high)):
        raise refusal
    return name.strip(), low, high

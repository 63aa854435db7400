"""The columns' roles as a run took them: an input that it dropped is not shown as an input."""

from typing import Literal

from bpdesk.core.messages import Message, phrase
from bpdesk.data.roles import ROLE_NAMES, Role
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of

ShownRole = Role | Literal["unused"]
SHOWN_ROLE_NAMES: dict[ShownRole, Message] = dict([*ROLE_NAMES.items(), ("unused", phrase("Not used"))])


def roles_in(run: Run) -> dict[str, ShownRole]:
    unused = set(task_of(run.settings).unused_inputs(run))
    return {name: "unused" if name in unused else role for name, role in run.roles.columns.items()}


def inputs_of(run: Run) -> list[str]:
    return [name for name, role in roles_in(run).items() if role == "input"]

"""The chain that brings a project file of any released format up to date, one version at a time."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

VERSION = 2
# A migration changes the file's JSON in place. It knows no class, so it never needs to change once it is released.
Migration = Callable[[dict[str, Any]], None]


def migrate(index: dict[str, Any]) -> None:
    """The step from version N is `migrate` in the module `from_N`."""
    for version in range(index["version"], VERSION):
        step: Migration = import_module(f"{__name__}.from_{version}").migrate
        step(index)

"""A project as JSON values and a list of arrays, by the schema. A key that is unknown or missing is refused."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import is_dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from cattrs.preconf.json import make_converter

from bpdesk.core.messages import Message
from bpdesk.core.records import Record
from bpdesk.core.settings import Settings
from bpdesk.data.table import Column
from bpdesk.locations import RESOURCES
from bpdesk.model.run import Details
from bpdesk.model.tasks.registry import TASKS, task_named
from bpdesk.project.project import Project
from bpdesk.project.schema import COLUMN, RECORDS


class UnknownKeys(ValueError):
    """A record has keys that the schema lacks. They are its `args`."""


class Store:
    """Columns and arrays are listed once and referred to by number, so runs that share a table store it once."""

    def __init__(self, arrays: Sequence[np.ndarray] = ()) -> None:
        self.arrays = list(arrays)
        self._columns: list[Column] = []
        self._numbers: dict[int, int] = {}
        self._converter = converter = make_converter(detailed_validation=False)
        # Left to itself, cattrs would mirror a class that the schema lacks.
        converter.register_unstructure_hook_func(is_dataclass, _refuse_unlisted)
        self._hooks: dict[type, tuple[Any, Any]] = {
            np.ndarray: (partial(self._number, self.arrays), self.arrays.__getitem__),
            Column: (partial(self._number, self._columns), self._columns.__getitem__),
            Settings: (lambda settings: settings.model_dump(mode="json"), _rebuild_settings),
            Message: (_flatten_message, _rebuild_message),
            Details: (self._flatten_details, self._rebuild_details),
        }
        self._add(RECORDS)
        is_listed = self._hooks.__contains__
        converter.register_unstructure_hook_factory(is_listed, self._flattener)
        converter.register_structure_hook_factory(is_listed, lambda cls: _ignoring_type(self._hooks[cls][1]))

    def flatten(self, project: Project) -> dict[str, Any]:
        contents = self._converter.unstructure(project)
        columns = [self._flatten(COLUMN, column) for column in self._columns]
        return {"arrays": len(self.arrays), "columns": columns, "project": contents}

    def rebuild(self, contents: dict[str, Any]) -> Project:
        self._columns += [self._rebuild(COLUMN, values) for values in contents["columns"]]
        return self._converter.structure(contents["project"], Project)

    def _flattener(self, cls: type) -> Callable[[Any], Any]:
        return self._hooks[cls][0]

    def _add(self, records: Sequence[Record]) -> None:
        for record in records:
            self._hooks[record.cls] = partial(self._flatten, record), partial(self._rebuild, record)

    def _flatten(self, record: Record, item: Any) -> dict[str, Any]:
        unstructure = self._converter.unstructure
        return {key: unstructure(getattr(item, name), kind) for key, (kind, name) in record.keys.items()}

    def _rebuild(self, record: Record, values: dict[str, Any]) -> Any:
        check_keys(values, record.keys)
        structure = self._converter.structure
        return record.cls(**{name: structure(values[key], kind) for key, (kind, name) in record.keys.items()})

    def _flatten_details(self, details: Details) -> dict[str, Any]:
        name = next(name for name in TASKS if task_named(name).details is type(details))
        self._add(task_named(name).records)
        return {name: self._converter.unstructure(details)}

    def _rebuild_details(self, values: dict[Any, Any]) -> Any:
        [(name, details)] = values.items()
        task = task_named(name)
        self._add(task.records)
        return self._converter.structure(details, task.details or Details)

    def _number(self, listed: list[Any], item: Any) -> int:
        if id(item) not in self._numbers:
            self._numbers[id(item)] = len(listed)
            listed.append(item)
        return self._numbers[id(item)]


def check_keys(values: dict[str, Any], keys: Collection[str]) -> None:
    if unknown := [key for key in values if key not in keys]:
        raise UnknownKeys(*unknown)
    if len(values) < len(keys):
        raise ValueError("a key is missing")


@cache
def message_templates() -> dict[str, str]:
    """Today's English for each key that a file may hold. resources/translations/update.py gathers it."""
    return json.loads((RESOURCES / "translations" / "messages.json").read_text(encoding="utf-8"))


def _ignoring_type(rebuild: Callable[[Any], Any]) -> Callable[[Any, type], Any]:
    return lambda values, _: rebuild(values)


def _refuse_unlisted(item: Any) -> None:
    raise TypeError(f"{type(item).__name__} is not in the schema")


def _rebuild_settings(values: dict[str, Any]) -> Settings:
    check_keys(values, Settings.model_fields)
    return Settings.model_validate(values)


def _flatten_message(value: Any) -> Any:
    """By its key. A text that has none in the catalogue is stored itself."""
    if isinstance(value, list):
        return [_flatten_message(item) for item in value]
    if not isinstance(value, Message):
        return value
    arguments = {name: _flatten_message(argument) for name, argument in value.arguments.items()}
    if message_templates().get(value.key) == value.template:
        return {"key": value.key, "arguments": arguments}
    return {"key": value.key, "template": value.template, "arguments": arguments}


def _rebuild_message(value: Any) -> Any:
    if isinstance(value, list):
        return [_rebuild_message(item) for item in value]
    if not isinstance(value, dict):
        return value
    check_keys(value, {"key", "arguments"} | (value.keys() & {"template"}))
    template = value["template"] if "template" in value else message_templates()[value["key"]]
    arguments = {name: _rebuild_message(argument) for name, argument in value["arguments"].items()}
    return Message(value["key"], template, **arguments)

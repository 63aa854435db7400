"""A project as JSON values and a list of arrays. Any dataclass of typed fields is stored with no code of its own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn
from cattrs.preconf.json import make_converter

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.table import Column
from bpdesk.project.project import Project


class Store:
    """Columns and arrays are listed once and referred to by number, so runs that share a table store it once."""

    def __init__(self, arrays: Sequence[np.ndarray] = ()) -> None:
        self.arrays = list(arrays)
        self._columns: list[Column] = []
        self._numbers: dict[int, int] = {}
        self._converter = converter = make_converter(detailed_validation=False)
        converter.register_unstructure_hook(np.ndarray, lambda array: self._number(array, self.arrays))
        converter.register_structure_hook(np.ndarray, lambda number, _: self.arrays[number])
        converter.register_unstructure_hook(Column, lambda column: self._number(column, self._columns))
        converter.register_structure_hook(Column, lambda number, _: self._columns[number])
        converter.register_unstructure_hook(Settings, lambda settings: settings.model_dump(mode="json"))
        converter.register_structure_hook(Settings, lambda values, _: Settings.model_validate(values))
        converter.register_unstructure_hook(Message, _flatten_message)
        converter.register_structure_hook(Message, lambda values, _: _rebuild_message(values))

    def flatten(self, project: Project) -> dict[str, Any]:
        contents = self._converter.unstructure(project)
        flatten_column = make_dict_unstructure_fn(Column, self._converter)
        columns = [flatten_column(column) for column in self._columns]
        return {"arrays": len(self.arrays), "columns": columns, "project": contents}

    def rebuild(self, contents: dict[str, Any]) -> Project:
        rebuild_column = make_dict_structure_fn(Column, self._converter)
        self._columns = [rebuild_column(values, Column) for values in contents["columns"]]
        return self._converter.structure(contents["project"], Project)

    def _number(self, item: Any, listed: list[Any]) -> int:
        if id(item) not in self._numbers:
            self._numbers[id(item)] = len(listed)
            listed.append(item)
        return self._numbers[id(item)]


def _flatten_message(value: Any) -> Any:
    if isinstance(value, Message):
        arguments = {name: _flatten_message(argument) for name, argument in value.arguments.items()}
        return {"code": value.code, "template": value.template, "arguments": arguments}
    return [_flatten_message(item) for item in value] if isinstance(value, list) else value


def _rebuild_message(value: Any) -> Any:
    if isinstance(value, dict):
        arguments = {name: _rebuild_message(argument) for name, argument in value["arguments"].items()}
        return Message(value["code"], value["template"], **arguments)
    return [_rebuild_message(item) for item in value] if isinstance(value, list) else value

"""The worked examples that ship with bpdesk: a CSV table each, and a TOML file with its roles, settings and credit."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, tr
from bpdesk.locations import SAMPLES

if TYPE_CHECKING:
    from bpdesk.project.project import Project


@dataclass(frozen=True)
class Sample:
    name: str
    title: Message
    description: Message
    source: Message
    definition: dict[str, Any]

    def translated(self, text: str) -> str:
        """The sample's name, a column's name or its whole table, with the `words` of its definition translated."""
        whole = "|".join(map(re.escape, self.definition["words"]))
        return re.sub(rf"\b(?:{whole})(?=(?:_\d+)*\b)", lambda word: tr(word[0]), text)


def list_samples() -> list[Sample]:
    return sorted(map(_read_sample, SAMPLES.glob("*.toml")), key=lambda sample: sample.definition["order"])


def _read_sample(path: Path) -> Sample:
    definition = tomllib.loads(path.read_text(encoding="utf-8"))
    texts = {
        part: Message(f"sample.{path.stem}.{part}", definition[part]) for part in ("title", "description", "source")
    }
    return Sample(path.stem, definition=definition, **texts)


def find_sample(name: str) -> Sample:
    samples = {sample.name: sample for sample in list_samples()}
    if sample := samples.get(name.strip().lower()):
        return sample
    raise BpdeskError(
        "unknown_sample",
        "There is no sample named “{name}”. The samples: {names}.",
        name=name,
        names=", ".join(samples),
    )


def open_sample(name: str) -> Project:
    """In the language in use. From then on its names are the user's own text."""
    from bpdesk.core.settings import Settings
    from bpdesk.data.reading import read_text
    from bpdesk.data.roles import Roles
    from bpdesk.maps.area import area_of_rasters
    from bpdesk.project.project import Project

    sample = find_sample(name)
    table = read_text(sample.translated((SAMPLES / f"{sample.name}.csv").read_text(encoding="utf-8")))
    given, files = (
        {sample.translated(column): value for column, value in sample.definition.get(part, {}).items()}
        for part in ("roles", "layers")
    )
    roles = Roles({column: given.get(column, "input") for column in table.names})
    about = Message("sample", "{description} Source: {source}", description=sample.description, source=sample.source)
    layers = {column: SAMPLES / path for column, path in files.items()}
    area = area_of_rasters(layers) if layers and find_spec("rasterio") else None
    settings = Settings().changed(**sample.definition["settings"])
    return Project(sample.translated(sample.name), table, roles, settings, about=about, area=area)

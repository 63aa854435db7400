"""How rows are compressed."""

from typing import Annotated, Literal

from pydantic import Field

from bpdesk.core.messages import phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup, When

_COMPRESSION: When = {"task": ("compression",)}


class CompressionSettings(SettingsGroup):
    codes: Annotated[
        int | None,
        Field(ge=1, le=256),
        About(
            Section.COLUMNS,
            phrase("Code size"),
            phrase(
                "The neurons in the narrow middle layer: each row is compressed to this many numbers. The automatic "
                "value is an eighth of the columns, from 2 to 16."
            ),
            when=_COMPRESSION,
        ),
    ] = None
    units: Annotated[
        Literal["auto", "shared", "separate"],
        About(
            Section.COLUMNS,
            phrase("Column units"),
            phrase(
                "Pixels or a spectrum share one unit, so an error counts the same in every column. With different "
                "units, each column's error is measured relative to its own spread."
            ),
            when=_COMPRESSION,
            choices={"auto": phrase("Automatic"), "shared": phrase("All the same"), "separate": phrase("Different")},
        ),
    ] = "auto"

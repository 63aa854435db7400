"""How much work Auto does, and on how many cores."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from bpdesk.core.messages import phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup

Effort = Literal["quick", "standard", "thorough"]


class EffortSettings(SettingsGroup):
    effort: Annotated[
        Effort,
        About(
            Section.TRAINING,
            phrase("Effort"),
            phrase(
                "How many kinds of network Auto tries, how long it trains them and how many it averages. It is an "
                "amount of work, not of time, so a busy computer gives the same model."
            ),
            when={"algorithm": ("auto",)},
            choices={"quick": phrase("Quick"), "standard": phrase("Standard"), "thorough": phrase("Thorough")},
        ),
    ] = "standard"
    workers: Annotated[
        int | None,
        Field(ge=1, le=60),
        About(
            Section.TRAINING,
            phrase("Cores"),
            phrase(
                "The most processor cores to use for Auto, checks and comparisons. The results do not depend on it."
            ),
            when={"task": ("regression", "classification")},
            advanced=True,
        ),
    ] = None

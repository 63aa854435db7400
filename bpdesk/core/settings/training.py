"""The algorithms' own settings."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from bpdesk.core.messages import phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup


class TrainingSettings(SettingsGroup):
    learning_rate: Annotated[
        float | None,
        Field(gt=0),
        About(
            Section.TRAINING,
            phrase("Learning rate"),
            phrase("The size of each step down the gradient. Too small is slow; too large diverges."),
            when={"algorithm": ("online", "gd", "gdm", "gda", "gdx")},
        ),
    ] = None
    momentum: Annotated[
        float | None,
        Field(ge=0, lt=1),
        About(
            Section.TRAINING,
            phrase("Momentum"),
            phrase("The share of the last weight change that is carried into the next."),
            when={"algorithm": ("online", "gdm", "gdx")},
        ),
    ] = None
    rate_basis: Annotated[
        Literal["mean", "sum"],
        About(
            Section.TRAINING,
            phrase("Rate applies to"),
            phrase(
                "The error whose gradient the rate multiplies: the mean of the squared errors, as in MATLAB, or half "
                "their sum, as in textbooks. On the sum, more rows mean a longer step."
            ),
            when={"algorithm": ("gd", "gdm", "gda", "gdx")},
            choices={"mean": phrase("Mean squared error"), "sum": phrase("Half the sum of squares")},
        ),
    ] = "mean"

"""When training ends."""

from typing import Annotated, Literal

from pydantic import Field

from bpdesk.core.messages import phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup
from bpdesk.core.settings.algorithm import MANUAL, MANUAL_REGULARISED


class StoppingSettings(SettingsGroup):
    max_epochs: Annotated[
        int,
        Field(ge=1, le=100_000_000),
        About(
            Section.STOPPING,
            phrase("Maximum epochs"),
            phrase("Training ends after this many passes over the training rows."),
            when=MANUAL,
        ),
    ] = 1000
    goal: Annotated[
        float,
        Field(ge=0),
        About(
            Section.STOPPING,
            phrase("Error goal"),
            phrase("Training ends when the error on the scaled training rows falls below this. 0 sets no goal."),
            when=MANUAL,
        ),
    ] = 0.0
    goal_measure: Annotated[
        Literal["mse", "sse", "rms"],
        About(
            Section.STOPPING,
            phrase("Error measure"),
            phrase(
                "How the goal and the error plot measure the error: mean square, sum of squares or root mean square."
            ),
            when=MANUAL,
            choices={"mse": phrase("MSE"), "sse": phrase("SSE"), "rms": phrase("RMS")},
        ),
    ] = "mse"
    patience: Annotated[
        int | None,
        Field(ge=1),
        About(
            Section.STOPPING,
            phrase("Validation checks"),
            phrase(
                "Training ends after this many epochs in a row without a lower validation error; the best weights are "
                "kept."
            ),
            when=MANUAL_REGULARISED,
        ),
    ] = None

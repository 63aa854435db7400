"""What the network is for."""

from typing import Annotated, Literal

from bpdesk.core.messages import phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup
from bpdesk.core.settings.algorithm import MANUAL

TaskName = Literal["regression", "classification", "forecast", "compression"]


class TaskSettings(SettingsGroup):
    task: Annotated[
        TaskName,
        About(
            Section.COLUMNS,
            phrase("Task"),
            phrase("What the network is to do with the table."),
            choices={
                "regression": phrase("Predict a number"),
                "classification": phrase("Predict a class"),
                "forecast": phrase("Forecast a series"),
                "compression": phrase("Compress the data"),
            },
        ),
    ] = "regression"
    class_coding: Annotated[
        Literal["softmax", "binary"],
        About(
            Section.NETWORK,
            phrase("Class outputs"),
            phrase(
                "Softmax gives a probability for each class. The textbook's coding trains one logsig output per class "
                "towards 0 or 1 and rounds at 0.5; a row with no 1, or with several, is counted as invalid."
            ),
            when={"task": ("classification",), **MANUAL},
            choices={"softmax": phrase("Probabilities (softmax)"), "binary": phrase("Textbook 0/1 coding")},
        ),
    ] = "softmax"

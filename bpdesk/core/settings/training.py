"""The algorithms' own settings."""

from typing import Annotated, Literal

from pydantic import Field

from bpdesk.core.messages import phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup
from bpdesk.core.settings.algorithm import MANUAL, MANUAL_REGULARISED


class TrainingSettings(SettingsGroup):
    learning_rate: Annotated[
        float | None,
        Field(gt=0),
        About(
            Section.TRAINING,
            phrase("Learning rate"),
            phrase(
                "The size of each gradient descent step. If it is too small, training is slow; if too large, training "
                "diverges."
            ),
            when={"algorithm": ("online", "gd", "gdm", "gda", "gdx", "adam")},
        ),
    ] = None
    momentum: Annotated[
        float | None,
        Field(ge=0, lt=1),
        About(
            Section.TRAINING,
            phrase("Momentum"),
            phrase("The fraction of the previous weight change that is added to the next."),
            when={"algorithm": ("online", "gdm", "gdx")},
        ),
    ] = None
    rate_basis: Annotated[
        Literal["mean", "sum"],
        About(
            Section.TRAINING,
            phrase("Rate applies to"),
            phrase(
                "The error whose gradient the learning rate multiplies: the mean of the squared errors, as in MATLAB, "
                "or half their sum, as in textbooks. With the sum, more rows give a larger step."
            ),
            when={"algorithm": ("gd", "gdm", "gda", "gdx")},
            choices={"mean": phrase("Mean squared error"), "sum": phrase("Half the sum of squares")},
        ),
    ] = "mean"
    batch_size: Annotated[
        int | None,
        Field(ge=1, le=4096),
        About(
            Section.TRAINING,
            phrase("Batch size"),
            phrase(
                "The most rows used for each weight update. Larger batches make an epoch faster, but give fewer "
                "updates."
            ),
            when={"algorithm": ("adam",)},
        ),
    ] = None
    rate_schedule: Annotated[
        Literal["linear", "cosine", "constant"],
        About(
            Section.TRAINING,
            phrase("Rate schedule"),
            phrase("How the learning rate falls to zero by the last epoch, so that the weights settle."),
            when={"algorithm": ("adam",)},
            choices={
                "linear": phrase("Linear decay"),
                "cosine": phrase("Cosine decay"),
                "constant": phrase("Constant rate"),
            },
        ),
    ] = "linear"
    adapt_steepness: Annotated[
        bool,
        About(
            Section.TRAINING,
            phrase("Self-adjusting steepness"),
            phrase("Flattens logsig and tanh neurons while training is stuck with a large error, then restores them."),
            when={"algorithm": ("online", "gd", "gdm", "gda", "gdx")},
            advanced=True,
        ),
    ] = False
    weight_decay: Annotated[
        float,
        Field(ge=0, le=10),
        About(
            Section.TRAINING,
            phrase("Weight decay"),
            phrase(
                "Pulls the weights towards zero, for a smoother fit that follows noise less. "
                "Try 0.0001, or 0.01 with Adam. 0 for none."
            ),
            when=MANUAL_REGULARISED,
            advanced=True,
        ),
    ] = 0.0
    loss: Annotated[
        Literal["squared", "huber"],
        About(
            Section.TRAINING,
            phrase("Loss"),
            phrase(
                "Huber counts a large error by its size, not its square, so one wrong measurement distorts the fit "
                "less."
            ),
            when={"task": ("regression",), **MANUAL},
            choices={"squared": phrase("Squared error"), "huber": phrase("Huber (resists outliers)")},
            advanced=True,
        ),
    ] = "squared"
    huber_threshold: Annotated[
        float,
        Field(gt=0, le=100),
        About(
            Section.TRAINING,
            phrase("Huber threshold"),
            phrase("Errors beyond this, in scaled units, count as large. Set it near the size of ordinary noise."),
            when={"loss": ("huber",), "task": ("regression",), **MANUAL},
            advanced=True,
        ),
    ] = 0.05
    class_weights: Annotated[
        Literal["none", "balanced"],
        About(
            Section.TRAINING,
            phrase("Class weights"),
            phrase(
                "“Balanced classes” gives every class the same total weight in training, so that a rare class is not "
                "ignored."
            ),
            when={"task": ("classification",), **MANUAL},
            choices={"none": phrase("Equal for all rows"), "balanced": phrase("Balanced classes")},
        ),
    ] = "none"
    restarts: Annotated[
        int,
        Field(ge=1, le=100),
        About(
            Section.TRAINING,
            phrase("Restarts"),
            phrase("How many networks are trained, each from its own initial weights."),
            when=MANUAL,
        ),
    ] = 1
    restart_use: Annotated[
        Literal["best", "average"],
        About(
            Section.TRAINING,
            phrase("After restarts, keep"),
            phrase("Keep the network with the lowest validation error, or average the outputs of all of them."),
            when={"restarts": tuple(range(2, 101)), **MANUAL},
            choices={"best": phrase("The best"), "average": phrase("The average")},
        ),
    ] = "best"

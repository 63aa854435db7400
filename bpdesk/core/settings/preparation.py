"""How rows are split and columns scaled."""

from typing import Annotated, Literal

from pydantic import Field

from bpdesk.core.messages import phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup
from bpdesk.core.settings.algorithm import MANUAL, MANUAL_REGULARISED

Scaling = Literal["robust", "robust-zscore", "minmax", "minmax01", "zscore"]
# Each scaling that sets wild input values aside, and what it does with the rest.
ROBUST_SCALINGS: dict[Scaling, Scaling] = {"robust": "minmax", "robust-zscore": "zscore"}
# A forecast is scored by backtests instead.
_SPLITS_ROWS = {"task": ("regression", "classification", "compression")}


class PreparationSettings(SettingsGroup):
    scaling: Annotated[
        Literal["auto", Scaling],
        About(
            Section.SCALING,
            phrase("Scaling"),
            phrase(
                "Normalises every column to a similar range, using the training rows only. With robust scaling, a few "
                "outliers in an input do not set its range. Automatic is robust z-score for Adam, and otherwise robust "
                "min-max, to [-1, 1]. Results are always in your own units."
            ),
            when={"task": ("regression", "classification", "forecast"), **MANUAL},
            choices={
                "auto": phrase("Automatic"),
                "robust": phrase("Robust min-max"),
                "robust-zscore": phrase("Robust z-score"),
                "minmax": phrase("Min-max to [-1, 1]"),
                "minmax01": phrase("Min-max to [0, 1]"),
                "zscore": phrase("Z-score"),
            },
        ),
    ] = "auto"
    target_scale: Annotated[
        Literal["auto", "plain", "log"],
        About(
            Section.SCALING,
            phrase("Target scale"),
            phrase(
                "On a log scale a target's errors are relative, so small values are predicted as well as large ones. "
                "Automatic uses it for a positive target that spans orders of magnitude, if its errors grow with its "
                "size."
            ),
            when={"task": ("regression",)},
            choices={"auto": phrase("Automatic"), "plain": phrase("Linear"), "log": phrase("Logarithmic")},
            advanced=True,
        ),
    ] = "auto"
    target_noise: Annotated[
        float,
        Field(ge=0, le=1),
        About(
            Section.SCALING,
            phrase("Target noise"),
            phrase("Adds uniform noise between 0 and this value to the scaled training targets, once."),
            when={"task": ("regression",), **MANUAL},
        ),
    ] = 0.0
    validation: Annotated[
        float,
        Field(ge=0, le=0.5),
        About(
            Section.VALIDATION,
            phrase("Validation fraction"),
            phrase("The fraction of rows that decides when to stop, and is not fitted. 0 for none."),
            when=MANUAL_REGULARISED,
        ),
    ] = 0.15
    test: Annotated[
        float | None,
        Field(ge=0, le=0.5),
        About(
            Section.VALIDATION,
            phrase("Test fraction"),
            phrase("The fraction of rows kept out of all training, to score the model. 0 for none."),
            when=_SPLITS_ROWS,
        ),
    ] = None
    split: Annotated[
        Literal["auto", "random", "order"],
        About(
            Section.VALIDATION,
            phrase("Held-out rows"),
            phrase(
                "How rows are set aside for validation and testing. Automatic checks which rows are related. If "
                "consecutive rows are alike, it holds out the last ones. Otherwise it draws at random, keeping the "
                "classes in proportion, and keeping replicates, groups and spatially related points together."
            ),
            when=_SPLITS_ROWS,
            choices={"auto": phrase("Automatic"), "random": phrase("At random"), "order": phrase("The last rows")},
        ),
    ] = "auto"
    predict_for: Annotated[
        Literal["new", "known"],
        About(
            Section.VALIDATION,
            phrase("Scores are for"),
            phrase(
                "Where the rows come in groups, such as batches or mixes: whether the scores and intervals are for new "
                "groups, or for more rows of those in the table. The model is the same."
            ),
            when={"task": ("regression", "classification")},
            choices={"new": phrase("New groups"), "known": phrase("Known groups")},
            advanced=True,
        ),
    ] = "new"

"""The algorithm, the seed, and what Auto makes and with how much work."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from bpdesk.core.messages import phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup, When

Algorithm = Literal["auto", "online", "gd", "gdm", "gda", "gdx", "rprop", "scg", "lbfgs", "lm", "br", "adam"]

MATLAB_NAMES = {
    "traingd": "gd",
    "traingdm": "gdm",
    "traingda": "gda",
    "traingdx": "gdx",
    "trainrp": "rprop",
    "trainscg": "scg",
    "trainbfg": "lbfgs",
    "trainlm": "lm",
    "trainbr": "br",
}
MANUAL: When = {"algorithm": tuple(name for name in get_args(Algorithm) if name != "auto")}
# Bayesian regularisation sets its own weight decay, and so needs neither that setting nor validation rows.
MANUAL_REGULARISED: When = {"algorithm": tuple(name for name in MANUAL["algorithm"] if name != "br")}
Effort = Literal["quick", "standard", "thorough"]


def _from_matlab_name(name: object) -> object:
    return MATLAB_NAMES.get(name, name) if isinstance(name, str) else name


class AlgorithmSettings(SettingsGroup):
    algorithm: Annotated[
        Algorithm,
        BeforeValidator(_from_matlab_name),
        About(
            Section.TRAINING,
            phrase("Algorithm"),
            phrase("The method that adjusts the weights. MATLAB's names are accepted too."),
            choices={
                "auto": phrase("Auto"),
                "online": phrase("Standard BP, row by row"),
                "gd": phrase("Gradient descent (traingd)"),
                "gdm": phrase("Momentum (traingdm)"),
                "gda": phrase("Adaptive rate (traingda)"),
                "gdx": phrase("Adaptive rate, momentum (traingdx)"),
                "rprop": phrase("Resilient BP (trainrp)"),
                "scg": phrase("Conjugate gradient (trainscg)"),
                "lbfgs": phrase("L-BFGS (like trainbfg)"),
                "lm": phrase("Levenberg-Marquardt (trainlm)"),
                "br": phrase("Bayesian regularisation (trainbr)"),
                "adam": phrase("Adam, in mini-batches"),
            },
        ),
    ] = "auto"
    seed: Annotated[
        int,
        Field(ge=0, lt=2**32),
        About(
            Section.VALIDATION,
            phrase("Random seed"),
            phrase("Fixes every random choice. The same table, settings and seed give the same model."),
        ),
    ] = 0


class EffortSettings(SettingsGroup):
    model: Annotated[
        Literal["ensemble", "single"],
        About(
            Section.TRAINING,
            phrase("Model"),
            phrase(
                "“Most accurate” averages many networks. “One network” picks a single classical BP network, small "
                "enough to print and publish, and reports how much accuracy is lost. It takes about twice as long."
            ),
            when={"algorithm": ("auto",), "task": ("regression", "classification")},
            choices={"ensemble": phrase("Most accurate"), "single": phrase("One network")},
        ),
    ] = "ensemble"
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
            phrase("CPU cores"),
            phrase(
                "The most processor cores to use for Auto, checks and comparisons. The results do not depend on it."
            ),
            when={"task": ("regression", "classification")},
            advanced=True,
        ),
    ] = None

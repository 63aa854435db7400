"""The network's shape and starting weights."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from bpdesk.core.messages import phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup
from bpdesk.core.settings.algorithm import MANUAL

Activation = Literal["tanh", "logsig", "relu", "linear"]
_ACTIVATIONS = {
    "tanh": phrase("tanh (tansig)"),
    "logsig": phrase("logsig"),
    "relu": phrase("ReLU (poslin)"),
    "linear": phrase("linear (purelin)"),
}
# The values of `init` under which a population searches for the start.
SEARCH_INITS = ("ga", "pso", "gwo", "woa", "ssa")
_SWARM_ONLY = {"init": ("pso",), **MANUAL}
_ACTIVATION_ALIASES = {
    "tansig": "tanh",
    "sigmoid": "logsig",
    "logistic": "logsig",
    "poslin": "relu",
    "purelin": "linear",
}


def _from_alias(name: object) -> object:
    return _ACTIVATION_ALIASES.get(name, name) if isinstance(name, str) else name


def _layer_sizes(sizes: object) -> object:
    """Accept 8, "8,4", "8 4" and "[8, 4]"; and 0, "" or "none" for no hidden layer."""
    if isinstance(sizes, str | int):
        text = str(sizes).strip("[]() ")
        return () if text.lower() in ("", "0", "none") else re.split(r"[\s,;，、]+|(?<=\d)-", text.rstrip(","))
    return sizes


class NetworkSettings(SettingsGroup):
    hidden: Annotated[
        tuple[Annotated[int, Field(ge=1, le=10_000)], ...],
        Field(max_length=20),
        BeforeValidator(_layer_sizes),
        About(
            Section.NETWORK,
            phrase("Hidden neurons"),
            phrase("Neurons in each hidden layer, such as 10 or 8,4. Enter 0 for no hidden layer."),
            when=MANUAL,
        ),
    ] = (10,)
    activation: Annotated[
        Activation,
        BeforeValidator(_from_alias),
        About(
            Section.NETWORK,
            phrase("Activation"),
            phrase("The function that each hidden neuron applies to its net input."),
            when=MANUAL,
            choices=_ACTIVATIONS,
        ),
    ] = "tanh"
    output_activation: Annotated[
        Activation,
        BeforeValidator(_from_alias),
        About(
            Section.NETWORK,
            phrase("Output activation"),
            phrase(
                "The output neurons' function. Only linear outputs can go beyond the range of the training targets."
            ),
            when={"task": ("regression",), **MANUAL},
            choices=_ACTIVATIONS,
            advanced=True,
        ),
    ] = "linear"
    steepness: Annotated[
        float,
        Field(ge=0.01, le=100),
        About(
            Section.NETWORK,
            phrase("Steepness factor"),
            phrase("λ in f(x/λ), for logsig and tanh neurons. A larger value flattens the curve."),
            when=MANUAL,
            advanced=True,
        ),
    ] = 1.0
    init: Annotated[
        Literal["auto", "nguyen-widrow", "glorot", "small", "uniform", "ga", "pso", "gwo", "woa", "ssa"],
        About(
            Section.NETWORK,
            phrase("Initial weights"),
            phrase(
                "How the weights are set before training. Automatic is small weights for Adam, and otherwise "
                "Nguyen-Widrow. GA-BP, PSO-BP and the like search for good initial weights."
            ),
            when=MANUAL,
            choices={
                "auto": phrase("Automatic"),
                "nguyen-widrow": phrase("Nguyen-Widrow"),
                "glorot": phrase("Glorot"),
                "small": phrase("Small, with spread thresholds"),
                "uniform": phrase("Uniform in a range"),
                "ga": phrase("Genetic algorithm (GA-BP)"),
                "pso": phrase("Particle swarm (PSO-BP)"),
                "gwo": phrase("Grey wolf (GWO-BP)"),
                "woa": phrase("Whale (WOA-BP)"),
                "ssa": phrase("Sparrow search (SSA-BP)"),
            },
        ),
    ] = "auto"
    init_low: Annotated[
        float,
        About(
            Section.NETWORK,
            phrase("Initial weight, min"),
            phrase("The lower end of the range that initial weights and thresholds are drawn from."),
            when={"init": ("uniform",), **MANUAL},
        ),
    ] = -1.0
    init_high: Annotated[
        float,
        About(
            Section.NETWORK,
            phrase("Initial weight, max"),
            phrase("The upper end of the range that initial weights and thresholds are drawn from."),
            when={"init": ("uniform",), **MANUAL},
        ),
    ] = 1.0
    population: Annotated[
        int,
        Field(ge=2, le=1000),
        About(
            Section.NETWORK,
            phrase("Population size"),
            phrase("How many candidate networks the search for initial weights uses."),
            when={"init": SEARCH_INITS, **MANUAL},
        ),
    ] = 30
    generations: Annotated[
        int,
        Field(ge=1, le=10_000),
        About(
            Section.NETWORK,
            phrase("Generations"),
            phrase("How many generations the search runs before training begins."),
            when={"init": SEARCH_INITS, **MANUAL},
        ),
    ] = 50
    crossover: Annotated[
        float,
        Field(ge=0, le=1),
        About(
            Section.NETWORK,
            phrase("Crossover probability"),
            phrase("The probability that a child blends two parents, rather than copying one."),
            when={"init": ("ga",), **MANUAL},
            advanced=True,
        ),
    ] = 0.8
    mutation: Annotated[
        float,
        Field(ge=0, le=1),
        About(
            Section.NETWORK,
            phrase("Mutation probability"),
            phrase("The probability that each weight of a child is changed at random."),
            when={"init": ("ga",), **MANUAL},
            advanced=True,
        ),
    ] = 0.1
    inertia: Annotated[
        float,
        Field(ge=0, le=1.5),
        About(
            Section.NETWORK,
            phrase("Inertia weight"),
            phrase("w: the fraction of its velocity that a particle keeps from one generation to the next."),
            when=_SWARM_ONLY,
            advanced=True,
        ),
    ] = 0.729
    cognitive: Annotated[
        float,
        Field(ge=0, le=4),
        About(
            Section.NETWORK,
            phrase("Cognitive factor"),
            phrase("c1: how strongly a particle is attracted to its own best position."),
            when=_SWARM_ONLY,
            advanced=True,
        ),
    ] = 1.494
    social: Annotated[
        float,
        Field(ge=0, le=4),
        About(
            Section.NETWORK,
            phrase("Social factor"),
            phrase("c2: how strongly a particle is attracted to the swarm's best position."),
            when=_SWARM_ONLY,
            advanced=True,
        ),
    ] = 1.494
    top_speed: Annotated[
        float,
        Field(gt=0, le=100),
        About(
            Section.NETWORK,
            phrase("Maximum velocity"),
            phrase("Vmax: the most that a particle may change a weight in one generation."),
            when=_SWARM_ONLY,
            advanced=True,
        ),
    ] = 0.3

"""Recipes as they are shown and saved."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.analysis.constraints import Constraints
from bpdesk.core.messages import Message
from bpdesk.data.table import Column, Table
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.prediction import Prediction, with_answers
from bpdesk.model.run import Run

# Intervals are calibrated at 90%, which leaves 5% on each side. They say nothing of rarer errors.
SUREST = 0.95


def chance_text(chance: float) -> str:
    if np.isnan(chance):
        return ""
    return f"{chance:.0%}" if chance <= SUREST else f"> {SUREST:.0%}"


@dataclass(frozen=True)
class BestRow:
    """The best measured row of the run's table. If none `qualifies`, the one that misses the limits by least."""

    row: int
    qualifies: bool


@dataclass(frozen=True, eq=False)
class Recipes:
    """Proposed sets of inputs, best first. `chance` is that of meeting every limit, or NaN where there is none to give.

    `edges` is -1 or 1 where an input is at the bottom or top of its range. `nearest` holds rows of the run's table.
    `sums` are the user's named values and formulas, such as a cost. `verdict` is on the weakest target that the
    goals rest on. Where they rest on `weak_targets`, which have no reliable signal, measurements are a better guide.
    """

    constraints: Constraints
    prediction: Prediction
    chance: np.ndarray
    qualifies: np.ndarray
    edges: np.ndarray
    nearest: np.ndarray
    sums: tuple[Column, ...]
    best_row: BestRow | None
    notes: tuple[Message, ...]
    verdict: Message
    weak_targets: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.chance)

    def belongs_to(self, run: Run) -> bool:
        """Whether they were found with this run's model."""
        prediction, model = self.prediction, run.model
        if (prediction.inputs, prediction.targets) != (model.inputs, model.targets):
            return False
        known = self.nearest.max() < run.table.rows
        return bool(known and np.allclose(model.predict_raw(prediction.raw), prediction.outputs, rtol=1e-9, atol=0))

    def caution(self) -> Message | None:
        if not self.weak_targets:
            return None
        return Message(
            "no_reliable_signal",
            "No reliable relationship was found for {names}, so the recipes are only guesses. Use the best measured "
            "run and the mean at each level instead, and run the next experiments.",
            names=self.weak_targets,
        )

    def at_edge(self, recipe: int) -> list[Message]:
        return [
            Message("part.at_lowest", "{name} (lowest)", name=variable.name)
            if edge < 0
            else Message("part.at_highest", "{name} (highest)", name=variable.name)
            for variable, edge in zip(self.prediction.inputs, self.edges[recipe], strict=True)
            if edge
        ]

    def table(self) -> Table:
        columns = (
            Column("chance", "number", self.chance),
            Column("qualifies", "number", self.qualifies.astype(float)),
            Column("nearest_row", "number", self.nearest + 1.0),
            Column.of_texts("at_edge", ["; ".join(map(str, self.at_edge(recipe))) for recipe in range(len(self))]),
        )
        predicted = self.prediction.table().columns
        return Table((*predicted, *named_apart(self.sums, (*predicted, *columns)), *columns))


def about_clipping(model: Model, raw: np.ndarray) -> list[Message]:
    """A note for each limit at which a prediction for these proposals is held."""
    return [
        Message(
            "at_limit.proposals",
            "In {count} of {total} recipes, {clip}. The model's predictions would exceed that limit, so it cannot rank "
            "those recipes on this target.",
            count=int(rows.sum()),
            total=len(raw),
            clip=clip,
        )
        for clip, rows in model.assess(raw).clips()
    ]


def named_apart(values: Sequence[Column], others: Sequence[Column]) -> tuple[Column, ...]:
    """The user's values, each renamed if one of the `others` has its name."""
    return with_answers(values, list({other.name: other for other in others}.values())).columns[: len(values)]


@dataclass(frozen=True, eq=False)
class Front:
    """Recipes where neither of two goals can improve unless the other worsens. `values` is recipes x 2.

    `measured` has the same two values for measured rows that meet every constraint.
    """

    names: tuple[str, str]
    recipes: Recipes
    values: np.ndarray
    measured: np.ndarray
    units: tuple[str, ...] = ("", "")

"""Named sets of goals and limits. One is in use, and the others wait, each with its last recipes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.recipes.results import Recipes
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.table import fold


@dataclass(frozen=True, eq=False)
class GoalSet:
    constraints: Constraints
    recipes: Recipes | None = None


def set_name(constraints: Constraints) -> str:
    return constraints.name or tr("First set")


class GoalSets(NamedTuple):
    """The fields of a project that have these names: `replace(project, **sets._asdict())` puts them back."""

    constraints: Constraints
    recipes: Recipes | None
    goal_sets: tuple[GoalSet, ...]

    @property
    def names(self) -> list[str]:
        return sorted(map(set_name, (self.constraints, *(each.constraints for each in self.goal_sets))), key=fold)

    def has(self, name: str) -> bool:
        return fold(name) in map(fold, self.names)

    def switched(self, name: str) -> GoalSets:
        """With the set of this name in use. Mixtures and renamed columns belong to the table, so sets share them."""
        now = self.constraints
        if fold(name) == fold(set_name(now)):
            return self
        for chosen in self.goal_sets:
            if fold(name) == fold(set_name(chosen.constraints)):
                renames = tuple(dict.fromkeys([*chosen.constraints.renames, *now.renames]))
                constraints = replace(chosen.constraints, mixtures=now.mixtures, renames=renames)
                others = (each for each in self.goal_sets if each is not chosen)
                return GoalSets(constraints, chosen.recipes, (*others, self._shelved()))
        raise BpdeskError(
            "no_goal_set", "There is no goal set named “{name}”. The sets are: {names}.", name=name, names=self.names
        )

    def copied(self, name: str) -> GoalSets:
        """With a copy of the set in use, which takes its place."""
        return GoalSets(self.constraints, None, (*self.goal_sets, self._shelved())).renamed(name)

    def renamed(self, name: str) -> GoalSets:
        name = " ".join(name.split())
        if not name or any(fold(name) == fold(set_name(each.constraints)) for each in self.goal_sets):
            raise BpdeskError("bad_set_name", "Give the set a name that no other set has.")
        return self._replace(constraints=replace(self.constraints, name=name))

    def deleted(self) -> GoalSets:
        """Without the set in use. The one that was used before takes its place."""
        if not self.goal_sets:
            raise BpdeskError("last_goal_set", "The only goal set cannot be deleted.")
        switched = self.switched(set_name(self.goal_sets[-1].constraints))
        return switched._replace(goal_sets=switched.goal_sets[:-1])

    def _shelved(self) -> GoalSet:
        """Under a name that stays the same in any language."""
        return GoalSet(replace(self.constraints, name=set_name(self.constraints)), self.recipes)

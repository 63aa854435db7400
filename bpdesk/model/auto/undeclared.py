"""Auto's trials once more without the declared directions, to tell what those cost or gained."""

from collections.abc import Generator, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bpdesk.model.auto.candidates import Candidate, portfolio
from bpdesk.model.auto.ensemble import Ensemble
from bpdesk.model.auto.members import Member, Members
from bpdesk.model.prior_findings import Undeclared
from bpdesk.model.priors import in_force, signs_of, undeclared
from bpdesk.model.problem import Problem
from bpdesk.model.training.pool import WorkItem
from bpdesk.model.validation.folds import Partition


@dataclass(frozen=True, eq=False)
class _Unshown:
    """A work item that is no `Members`, so that its networks are never shown or kept as the model so far."""

    members: Members

    @property
    def cost(self) -> float:
        return self.members.cost

    @property
    def progress(self) -> float:
        return self.members.progress

    def perform(self) -> Generator[None, None, list[Member]]:
        return self.members.perform()


class UndeclaredTrials:
    """Every candidate for a target with a direction, on the same folds. With nothing declared there are none.

    With the trials' own random `stream`, the errors are those that Auto would report without the directions. Trying
    only the candidates that won with them would be quicker, but would favour the directions, and hide a wrong one.
    """

    def __init__(self, problem: Problem, partitions: Sequence[Partition], stream: int) -> None:
        self._problem = replace(undeclared(problem), measured=problem.dependence)  # Not measured a second time.
        self._partitions = partitions
        self._items: dict[Candidate, list[_Unshown]] = {}
        if not in_force(problem.table, problem.roles):
            return
        bare = self._problem.bare()
        signs = signs_of(problem)
        folds = dict(enumerate(fold for each in partitions for fold in each.trial_folds))
        for index, candidate in enumerate(portfolio(self._problem)):
            if signs[:, candidate.outputs].any():
                self._items[candidate] = list(map(_Unshown, Members(bare, candidate, folds, (stream, index)).divided()))

    def items(self) -> dict[object, WorkItem]:
        """Each is its own key."""
        return {item: item for own in self._items.values() for item in own}

    def result(self, results: Mapping[Hashable, Any]) -> Undeclared | None:
        """None until a pool's `results` hold every item."""
        if not self._items or any(item not in results for item in self.items()):
            return None
        members = {candidate: [m for item in own for m in results[item]] for candidate, own in self._items.items()}
        ensemble = Ensemble(self._problem, self._partitions, members)
        cautious = self._partitions[0]
        return Undeclared(cautious, ensemble.fold_models(), ensemble.held_outputs(cautious))

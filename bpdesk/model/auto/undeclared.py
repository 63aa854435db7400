"""Auto's trials once more without the declared directions, to tell what those cost or gained."""

from collections.abc import Generator, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bpdesk.model.auto.candidates import portfolio
from bpdesk.model.auto.members import Member, Members
from bpdesk.model.auto.trials import Trials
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

    With the trials' own random streams, the errors are those that Auto would report without the directions. Trying
    only the candidates that won with them would be quicker, but would favour the directions, and hide a wrong one.
    """

    def __init__(self, problem: Problem, partitions: Sequence[Partition], results: Mapping[Hashable, Any]) -> None:
        free = replace(undeclared(problem), measured=problem.dependence)  # Not measured a second time.
        signs = signs_of(problem)
        candidates = portfolio(free) if in_force(problem.table, problem.roles) else []
        numbers = {each: number for number, each in enumerate(candidates) if signs[:, each.outputs].any()}
        self._trials = Trials(free, partitions, numbers, results)
        self._cautious = partitions[0]

    def rounds(self) -> Iterator[dict[object, WorkItem]]:
        return ({item: _Unshown(item) for item in items} for items in self._trials.rounds())

    def result(self) -> Undeclared | None:
        """None until every round is done."""
        ensemble = self._trials.ensemble() if self._trials.done else None
        if ensemble is None:
            return None
        return Undeclared(self._cautious, ensemble.fold_models(), ensemble.held_outputs(self._cautious))

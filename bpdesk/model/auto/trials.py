"""The cross-validation of Auto's candidates: first the heats of the race, then the other folds."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from bpdesk.model.auto.candidates import Candidate
from bpdesk.model.auto.ensemble import Ensemble
from bpdesk.model.auto.members import Member, Members
from bpdesk.model.auto.race import Hopefuls, heats_of, hopefuls_of
from bpdesk.model.problem import Problem
from bpdesk.model.validation.folds import Fold, Partition

_STREAM = 0


class Trials:
    """Plans the work items, each its own key, and reads them back from a pool's `results`.

    The number of each of the `candidates` picks its random stream.
    """

    def __init__(
        self,
        problem: Problem,
        partitions: Sequence[Partition],
        candidates: Mapping[Candidate, int],
        results: Mapping[Hashable, Any],
    ) -> None:
        self.problem = problem
        self._bare = problem.bare()
        self._partitions = partitions
        self._candidates = candidates
        self._results = results
        self._folds = dict(enumerate(fold for each in partitions for fold in each.trial_folds))
        self._heats = heats_of(partitions)
        self._hopefuls: dict[Fold, Hopefuls] = {}
        self._planned = False
        self.items: list[Members] = []

    @property
    def first_share(self) -> float:
        """About how much of the work the first round is."""
        return 0.6 if self._heats else 1.0

    @property
    def done(self) -> bool:
        return self._planned and all(item in self._results for item in self.items)

    def rounds(self) -> Iterator[list[Members]]:
        """Each round must be done before the next is asked for."""
        if not (self._heats and self._candidates):
            self._planned = True
            yield self._plan(list(self._candidates), self._folds)
            return
        yield self._plan(list(self._candidates), self._heats)
        members = self.members()
        for number, heat in self._heats.items():
            self._hopefuls[heat] = hopefuls_of(self.problem, heat, {c: own[number] for c, own in members.items()})
        kept = set().union(*(each for hopefuls in self._hopefuls.values() for each in hopefuls))
        rest = {number: fold for number, fold in self._folds.items() if number not in self._heats}
        self._planned = True
        yield self._plan([candidate for candidate in self._candidates if candidate in kept], rest)

    def members(self) -> dict[Candidate, dict[int, Member]]:
        """Those trained so far, by the numbers of their folds."""
        found: dict[Candidate, dict[int, Member]] = {candidate: {} for candidate in self._candidates}
        for item in self.items:
            found[item.candidate] |= dict(zip(item.folds, self._results.get(item, ()), strict=False))
        return found

    def ensemble(self) -> Ensemble | None:
        """Of the candidates that have been through every fold. None until the first, and some network, have."""
        tried = {
            candidate: [own[number] for number in self._folds]
            for candidate, own in self.members().items()
            if len(own) == len(self._folds)
        }
        if not tried or next(iter(self._candidates)) not in tried:
            return None
        if not self.done and not any(candidate.rule for candidate in tried):
            return None
        return Ensemble(self.problem, self._partitions, tried, self._hopefuls)

    def _plan(self, candidates: list[Candidate], folds: dict[int, Fold]) -> list[Members]:
        whole = (Members(self._bare, each, folds, (_STREAM, self._candidates[each])) for each in candidates)
        items = [item for each in whole for item in each.divided()]
        self.items += items
        return items

"""The settings that the factors and rules allow, before there is any model."""

from collections.abc import Sequence

import numpy as np

from bpdesk.analysis.plans.factors import Factor
from bpdesk.analysis.recipes.input_rules import InputRule, RuleMaker
from bpdesk.analysis.recipes.names import refuse_slips
from bpdesk.analysis.recipes.region import Region, unmet_error
from bpdesk.analysis.recipes.rules import RuleBook
from bpdesk.core.messages import Message
from bpdesk.data.formulas.inputs import DerivedInputs
from bpdesk.data.formulas.tree import names_in
from bpdesk.data.formulas.vocabulary import Vocabulary

_MOST_TRIES = 4
_MOST_CELLS = 30_000  # of the candidates that are moved onto the rules at a time


class FactorSpace:
    """Raises a `BpdeskError` if a rule cannot be read, or the rules conflict. Rules on results wait for a model."""

    def __init__(self, factors: Sequence[Factor], rules: Sequence[str], results: Sequence[str]) -> None:
        self.factors = factors
        self.lines = (*rules, *filter(None, (factor.rule() for factor in factors)))
        names = [*(factor.name for factor in factors), *results]
        columns = Vocabulary(names, {factor.name: factor.levels for factor in factors if factor.is_category})
        book = RuleBook(columns, self.lines)
        refuse_slips(book, columns, names)
        if book.faults:
            raise book.faults[min(book.faults)]
        ranges = [factor.range for factor in factors]
        maker = RuleMaker(DerivedInputs([factor.variable() for factor in factors]), ranges)
        self.rules: list[InputRule] = []
        for number, comparisons in sorted(book.rules.items()):
            if certain := [each for each in comparisons if set(names_in(each.gap)).isdisjoint(results)]:
                self.rules.append(maker.rule(Message("part.rule", "“{rule}”", rule=self.lines[number]), certain))
        self.region = Region(ranges, self.rules)
        self._example = self.region.example()
        self._sums = [bound.weights for rule in self.rules for bound in rule.bounds if bound.low == bound.high]

    @property
    def dimensions(self) -> int:
        """The degrees of freedom of a setting: a category has one fewer than its levels, and a fixed sum takes one."""
        free = sum(factor.count - 1 if factor.is_category else 1 for factor in self.factors)
        return free - (int(np.linalg.matrix_rank(self._sums)) if self._sums else 0)

    @property
    def unruled(self) -> list[int]:
        """The factors that no rule rests on."""
        return sorted(set(range(len(self.factors))).difference(*(rule.inputs for rule in self.rules)))

    @property
    def mixtures(self) -> tuple[tuple[str, ...], ...]:
        """The factors of each plain sum that a rule fixes."""
        plain = (np.flatnonzero(weights).tolist() for weights in self._sums if len(set(weights) - {0}) == 1)
        return tuple(tuple(self.factors[index].name for index in parts) for parts in plain if len(parts) > 1)

    def candidates(self, count: int, random: np.random.Generator) -> np.ndarray:
        """Distinct allowed raw rows from all over the region: about `count`, or all that were found."""
        size = min(count, _MOST_CELLS // len(self.factors)) if self.rules else count
        found = self._allowed(self._example)
        for _ in range(_MOST_TRIES):
            units = self._scattered(size // 2, random)
            first = self._allowed(units)
            if self.rules and len(first):
                # Moving onto a rule crowds the region's edges. Blends of those rows lie inside it.
                corners = self.region.encode(first)[random.integers(len(first), size=(len(units), 3))]
                blends = np.einsum("rc,rcf->rf", random.dirichlet(np.ones(3), len(units)), corners)
                units = np.where([bool(factor.listed) for factor in self.factors], corners[:, 0], blends)
            else:
                units = self._scattered(size // 2, random)
            before, found = len(found), np.unique(np.vstack([found, first, self._allowed(units)]), axis=0)
            if 2 * len(found) > count or len(found) == before:
                break
        if not len(found):
            raise unmet_error([rule.label for rule in self.rules])
        rounded = ~self.region.off_step(found)
        return random.permutation(found[rounded] if 4 * rounded.sum() > len(found) else found)

    def _scattered(self, count: int, random: np.random.Generator) -> np.ndarray:
        """Units, with each value of a factor as likely as any other."""
        columns = []
        for factor in self.factors:
            places = random.integers(factor.count, size=count)
            given = factor.range
            columns.append(np.array(factor.listed)[places] if factor.listed else given.low + places * given.step)
        return self.region.encode(np.column_stack(columns))

    def _allowed(self, units: np.ndarray) -> np.ndarray:
        if not len(units):
            return np.empty((0, len(self.factors)))
        raw, excess = self.region.decode(units)
        return raw[excess == 0]

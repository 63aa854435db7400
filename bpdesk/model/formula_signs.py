"""The signs that declared directions require of the inputs that formulas tie together.

A user can change only the free columns, and a change of one moves every formula that uses it. So a direction holds if
each input that moves pushes the target the declared way, or is unused.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bpdesk.data.formulas.direction import direction
from bpdesk.data.formulas.inputs import DerivedInputs
from bpdesk.data.formulas.tree import Name, names_in
from bpdesk.data.table import SECONDS_PER_DAY
from bpdesk.data.variables import Variable
from bpdesk.engine.monotone import Sign

# A formula's direction is proved for values from this many times smaller than the training rows' to as many larger.
_REACH = 1e9
_WAYS = {"rises": Sign.RISING, "falls": Sign.FALLING, "neither": Sign.UNUSED}


@dataclass
class Inherited:
    """What one target's declarations come to. Inputs are given by their places.

    `signs` has all that is required. `levers` has, for each declared input, the free ones along which its direction is
    held. `causes` has, for each input with a sign, the declared ones that led to it. The formulas in `conditional`
    keep their direction only while their columns keep their signs.
    """

    signs: dict[int, Sign] = field(default_factory=dict)
    levers: dict[int, list[int]] = field(default_factory=dict)
    causes: dict[int, set[int]] = field(default_factory=dict)
    conditional: set[int] = field(default_factory=set)

    def require(self, index: int, sign: Sign, causes: Collection[int]) -> None:
        self.signs[index] = sign if self.signs.get(index, sign) == sign else Sign.UNUSED
        self.causes.setdefault(index, set()).update(causes)


class Influences:
    """Which inputs move with which. Each answer is worked out once."""

    def __init__(self, inputs: Sequence[Variable]) -> None:
        derived = DerivedInputs(inputs)
        self._names = [variable.name for variable in inputs]
        self._trees = {index: derivation.tree for index, derivation in derived.order.items()}
        self._needs: dict[int, set[int]] = {}
        for index, tree in self._trees.items():
            used = [derived.places[name] for name in names_in(tree)]
            self._needs[index] = set(used).union(*(self._needs.get(each, ()) for each in used))
        sources = {source for index in self._trees for source in self.sources(index)}
        self._ranges = {self._names[source]: _same_sign(inputs[source]) for source in sources}
        self._known: dict[tuple[int, frozenset[int], bool], dict[int, Sign]] = {}

    def sources(self, index: int) -> list[int]:
        """The free inputs that one follows from. A free one is its own."""
        return sorted(self._needs.get(index, {index}) - self._trees.keys())

    def inherited(self, declared: Mapping[int, Sign]) -> Inherited:
        """A declared input whose sign comes out as unused is in conflict with another declaration."""
        found = Inherited(levers={index: [] for index in declared})
        for source in sorted({source for index in declared for source in self.sources(index)}):
            pulls = {i: _times(declared[i], way) for i, way in self._moved(source).items() if i in declared}
            if not pulls:
                continue
            sign, *others = {declared[source]} if source in declared else set(pulls.values())
            cut: frozenset[int] = frozenset()
            drivers = {source: sign}
            if others or sign == Sign.UNUSED:
                # It has no one direction, so it may act only through the declared formulas.
                cut = frozenset(pulls)
                drivers = {source: Sign.UNUSED} | {index: declared[index] for index in pulls}
            for driver, own in drivers.items():
                anywhere = self._moved(driver, cut, keeping_signs=False)
                moved = self._moved(driver, cut)
                for index, way in moved.items():
                    found.require(index, _times(own, way), pulls)
                found.conditional.update(index for index, way in anywhere.items() if moved.get(index) != way)
            for index in pulls if len(cut) <= 1 else ():
                found.levers[index].append(source)
        found.conditional -= {index for index, sign in found.signs.items() if sign == Sign.UNUSED}
        return found

    def _moved(self, source: int, cut: frozenset[int] = frozenset(), keeping_signs: bool = True) -> dict[int, Sign]:
        """The inputs that move as `source` rises, itself too, and which way. Those in `cut` count as free ones."""
        key = source, cut, keeping_signs
        if key not in self._known:
            formulas = {self._names[index]: tree for index, tree in self._trees.items() if index not in cut}
            ranges = self._ranges if keeping_signs else {}
            ways = {
                index: direction(Name(self._names[index]), self._names[source], ranges, formulas)
                for index, needs in self._needs.items()
                if source in needs
            }
            self._known[key] = {source: Sign.RISING} | {i: _WAYS[way] for i, way in ways.items() if way != "flat"}
        return self._known[key]


@lru_cache(maxsize=4)
def influences_of(inputs: tuple[Variable, ...]) -> Influences:
    """Every network of a training asks anew."""
    return Influences(inputs)


def _times(sign: Sign, way: Sign) -> Sign:
    return Sign.UNUSED if Sign.UNUSED in (sign, way) else Sign(sign * way)


def _same_sign(variable: Variable) -> tuple[float, float]:
    """The values with the signs of its training values. That includes 0 only if their range does."""
    unit = SECONDS_PER_DAY if variable.kind == "date" else 1
    low, high = variable.low / unit, variable.high / unit
    far = _REACH * (max(-low, high) or 1)
    return low / _REACH if low >= 0 else -far, high / _REACH if low < 0 and high <= 0 else far

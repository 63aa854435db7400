"""From factors, rules and results to the runs of a first plan, in the order in which to make them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.plans import classical
from bpdesk.analysis.plans.factors import Factor
from bpdesk.analysis.plans.filling import fill
from bpdesk.analysis.plans.space import FactorSpace
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.table import Column, Table, fold_name
from bpdesk.engine.threads import computing

PLAN_NAMES = {
    "space-filling": Message("plan.filling", "Space-filling"),
    "L9": Message("plan.l9", "Orthogonal array L9 (3⁴)"),
    "L16": Message("plan.l16", "Orthogonal array L16 (4⁵ or 2¹⁵)"),
    "L18": Message("plan.l18", "Orthogonal array L18 (2¹ × 3⁷)"),
    "L25": Message("plan.l25", "Orthogonal array L25 (5⁶)"),
    "L27": Message("plan.l27", "Orthogonal array L27 (3¹³)"),
    "full-factorial": Message("plan.factorial", "Full factorial"),
    "central-composite": Message("plan.composite", "Central composite"),
    "box-behnken": Message("plan.behnken", "Box-Behnken"),
}
_TEXTBOOK = {
    "full-factorial": classical.full_factorial,
    "central-composite": classical.central_composite,
    "box-behnken": classical.box_behnken,
}
MOST_FACTORS = 60
_CANDIDATES, _CANDIDATES_PER_RUN = 3000, 4
_FEWEST_SETTINGS = 8
_RUNS_FOR_A_REPEAT = (6, 10, 20, 40)  # A plan gets one more repeat at each of these sizes.


@dataclass(frozen=True, eq=False)
class Plan:
    """`table` has a column for each factor and an empty one for each result. Its notes describe the plan.

    `constraints` are the ranges, rules and goals for the rounds that follow.
    """

    table: Table
    factors: tuple[str, ...]
    constraints: Constraints


def make_plan(
    factors: Sequence[Factor],
    results: Sequence[str | Goal] = (),
    rules: Sequence[str] = (),
    kind: str = "space-filling",
    runs: int | None = None,
    repeats: int | None = None,
    seed: int = 0,
    units: Mapping[str, str] | None = None,
) -> Plan:
    """`runs` counts the `repeats`, and both are proposed if left out. `kind` is a key of `PLAN_NAMES`.

    A textbook plan has a size of its own, and any further runs are repeats. `units` are for names that state none.
    """
    goals = [Goal(result) if isinstance(result, str) else result for result in results]
    _check(factors, [goal.name for goal in goals], kind, runs, repeats, seed)
    random = np.random.default_rng(seed)
    with computing():
        space = FactorSpace(factors, rules, [goal.name for goal in goals])
        if kind == "space-filling":
            raw, runs, notes = _space_filling(space, runs, repeats, random)
        else:
            raw, notes = _textbook(space, kind)
            runs = len(raw) + (repeats or 0) if runs is None else runs
    if runs < len(raw):
        raise BpdeskError("too_few_runs", "This plan needs at least {runs} runs.", runs=len(raw))
    classical.check_size(runs)
    raw = random.permutation(np.vstack([raw, np.resize(random.permutation(raw), (runs - len(raw), len(factors)))]))
    replicates = runs - len(np.unique(raw, axis=0))
    summary = Message(
        "plan_summary",
        "{plan}: {runs} runs in random order, including {repeats} [replicate|replicates] to estimate the scatter.",
        plan=PLAN_NAMES[kind],
        runs=runs,
        repeats=replicates,
    )
    if not replicates:
        summary = Message(
            "plan_summary.unreplicated",
            "{plan}: {runs} runs in random order, with no replicates.",
            plan=PLAN_NAMES[kind],
            runs=runs,
        )
    columns = [factor.column(values) for factor, values in zip(factors, raw.T, strict=True)]
    columns += [Column(goal.name, "number", np.full(runs, np.nan)) for goal in goals]
    columns = [replace(column, unit=(units or {}).get(column.name, "")) for column in columns]
    constraints = Constraints(
        goals=tuple(goal for goal in goals if goal.describe()),
        input_ranges=tuple(
            factor.input_range(raw[:, index], index not in space.unruled)
            for index, factor in enumerate(factors)
            if not factor.is_category
        ),
        rules=space.lines,
        mixtures=space.mixtures or None,
    )
    return Plan(Table(tuple(columns), (summary, *notes)), tuple(factor.name for factor in factors), constraints)


def _check(
    factors: Sequence[Factor], results: list[str], kind: str, runs: int | None, repeats: int | None, seed: int
) -> None:
    if not 1 <= len(factors) <= MOST_FACTORS:
        raise BpdeskError("no_factors", "A plan needs from 1 to {most} factors.", most=MOST_FACTORS)
    seen = {""}
    for name in (*(factor.name for factor in factors), *results):
        if fold_name(name) in seen:
            raise BpdeskError(
                "bad_name", "Each column needs a name of its own; “{name}” cannot be used.", name=name.strip()
            )
        seen.add(fold_name(name))
    for factor in factors:
        factor.check()
    if kind not in PLAN_NAMES:
        raise BpdeskError("bad_plan", "There is no plan “{name}”. There are: {plans}.", name=kind, plans=[*PLAN_NAMES])
    if min(repeats or 0, seed) < 0 or (runs is not None and runs - (repeats or 0) < 2):
        raise BpdeskError(
            "bad_runs", "A plan needs at least 2 runs besides its replicates, and neither number can be negative."
        )
    classical.check_size(max(runs or 0, repeats or 0))


def _space_filling(
    space: FactorSpace, runs: int | None, repeats: int | None, random: np.random.Generator
) -> tuple[np.ndarray, int, list[Message]]:
    """The distinct rows, and the number of runs. The proposal is enough for a slope and a bend in each direction."""
    settings = max(2 * (space.dimensions + 1), _FEWEST_SETTINGS)
    if repeats is None:
        repeats = sum((runs or settings) >= size for size in _RUNS_FOR_A_REPEAT)
    settings = settings if runs is None else runs - repeats
    classical.check_size(settings)
    candidates = space.candidates(max(_CANDIDATES, _CANDIDATES_PER_RUN * settings), random)
    if len(candidates) < 2:
        raise BpdeskError(
            "one_setting",
            "The constraints allow only one combination of factors, so there is nothing to vary. Loosen one.",
        )
    raw = fill(space.factors, candidates, settings, space.unruled)
    notes = []
    if len(raw) < settings:
        notes.append(
            Message("few_settings", "Only {count} different combinations of factors are allowed.", count=len(raw))
        )
    elif len(raw) <= space.dimensions + 1:
        notes.append(
            Message(
                "few_runs",
                "There are too few runs to separate the effects of the factors. That takes at least {count} different "
                "runs.",
                count=space.dimensions + 2,
            )
        )
    return raw, runs or len(raw) + repeats, notes


def _textbook(space: FactorSpace, kind: str) -> tuple[np.ndarray, list[Message]]:
    """A full factorial drops the runs that break a rule. Any other plan would lose its balance, and is refused."""
    factors = space.factors
    raw, notes = (_TEXTBOOK[kind](factors), []) if kind in _TEXTBOOK else classical.orthogonal(kind, factors)
    broken = [rule for rule in space.rules if not rule.holds(raw).all()]
    if not broken:
        return raw, notes
    kept = raw[np.all([rule.holds(raw) for rule in broken], axis=0)]
    facts = {"count": len(raw) - len(kept), "rules": [rule.label for rule in broken]}
    if kind != "full-factorial" or len(kept) <= space.dimensions:
        raise BpdeskError(
            "plan_breaks_rules",
            "{count} [run|runs] of this plan would violate {rules}. Choose the space-filling plan, which meets every "
            "constraint.",
            **facts,
        )
    return kept, [
        Message("runs_left_out", "{count} [combination was|combinations were] left out for violating {rules}.", **facts)
    ]

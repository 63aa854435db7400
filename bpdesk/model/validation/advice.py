"""What to try next after a poor verdict."""

import math
from collections.abc import Iterator, Sequence

from bpdesk.core.messages import Message
from bpdesk.model.validation.folds import Partition
from bpdesk.model.validation.verdict import TargetVerdict, grade_of

_CASES_PER_INPUT_TO_SEE = 5
_FEW_CASES = 30
_NEAR_THE_FLOOR = 1.3
_MUCH_HARDER = 1.3


def next_steps(partition: Partition, verdicts: Sequence[TargetVerdict], inputs: int, auto: bool) -> Iterator[Message]:
    """One step, for the weakest target, unless its own figures are good."""
    weakest = min(verdicts, key=lambda verdict: (verdict.strength, verdict.expected_r2))
    if weakest.grade == "good":
        return
    cases = int(partition.dependence.units.max()) + 1
    if partition.dependence.space or partition.dependence.grouped:  # A block or a group is more than one case.
        cases = partition.dependence.cases.count
    error = weakest.scores[0].error if weakest.scores else math.nan
    known = weakest.other.scores[0].error if weakest.other and weakest.reading == "new" else error
    if partition.drifts and not partition.dependence.panel:
        yield Message(
            "next_step.drift",
            "Next: add the input that causes the drift, or record for longer. To predict it from its own past, choose "
            "“Forecast a series”.",
        )
    elif weakest.scores and grade_of(weakest.code, weakest.scores[0].r2) == "good":
        return  # Only a caveat holds the grade down, and that says what to do.
    elif error > _MUCH_HARDER * known:
        yield Message(
            "next_step.groups",
            "Next: measure new groups rather than more rows of these, or add an input that describes how they differ.",
        )
    elif weakest.noise_floor and error < _NEAR_THE_FLOOR * weakest.noise_floor:
        yield Message(
            "next_step.noise",
            "Next: measure more precisely, or average replicates. Most of the error is measurement scatter.",
        )
    elif cases < max(_FEW_CASES, _CASES_PER_INPUT_TO_SEE * inputs):
        yield Message(
            "next_step.rows",
            "Next: collect more cases; {cases} are few for {inputs} [input|inputs]. The Optimize page can propose the "
            "next ones.",
            cases=cases,
            inputs=inputs,
        )
    elif not auto:  # One network that does badly says nothing of the inputs.
        yield Message("next_step.auto", "Next: train with Auto, to see whether other settings do better than these.")
    else:
        yield Message(
            "next_step.inputs",
            "Next: look for a cause of “{name}” that is not among the inputs. That will help more than changing the "
            "settings.",
            name=weakest.name,
        )

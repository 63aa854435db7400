"""The verdict on every target, in a few words."""

from __future__ import annotations

from bpdesk.core.messages import Message, phrase
from bpdesk.model.validation.verdict import WEAKEST_FIRST, Verdict


def in_brief(verdict: Verdict) -> str:
    """The headline and any input that gives a target away; then, on a line of its own, how the other targets stand."""
    others = [target for target in verdict.targets if target.sentence != verdict.headline]
    standings = []
    for code in WEAKEST_FIRST:
        names = [target.name for target in others if target.code == code]
        if names and len(verdict.targets) > 1:
            standings.append(_standing(code, names))
    return "\n".join(" ".join(map(str, line)) for line in ([verdict.headline, *verdict.caveats], standings) if line)


def _standing(code: str, names: list[str]) -> Message:
    return {
        "no_signal": phrase("No signal for {names}.", names=names),
        "too_few_rows": phrase("Too few rows to tell for {names}.", names=names),
        "worse_than_simple": phrase("Worse than a simple method for {names}.", names=names),
        "same_as_simple": phrase("Level with a simple method for {names}.", names=names),
        "better": phrase("Better than simple methods for {names}.", names=names),
    }[code]

"""What a model is worth."""

from __future__ import annotations

from dataclasses import dataclass

from bpdesk.core.messages import Message

UNCHECKED = Message("unchecked", "This network has not been cross-validated, so its scores rest on a single split.")


@dataclass(frozen=True)
class Verdict:
    """The headline's code is the verdict's."""

    headline: Message = UNCHECKED

    def summary(self) -> dict[str, object]:
        """As `bpdesk train --json` prints it."""
        return {"code": self.headline.code, "text": str(self.headline), "targets": {}}

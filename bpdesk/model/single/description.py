"""How a part's description tells that its network imitates the ensemble. Kept apart, so as to import no trainer."""

from bpdesk.core.messages import Message

TAUGHT = Message("design.taught", "trained to imitate the ensemble")
UNTAUGHT = Message("design.untaught", "trained on the measured values")


def is_taught(description: Message | None) -> bool:
    return description is not None and description.arguments.get("source") == TAUGHT

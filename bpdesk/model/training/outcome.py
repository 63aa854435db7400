"""How training ended, in numbers and in plain words."""

from dataclasses import dataclass

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings

GIVEN = "given"


@dataclass(frozen=True)
class Outcome:
    """`sse` is that of the kept weights, on the training rows in scaled units. `choices` are Auto's."""

    epochs: int
    best_epoch: int
    stop_reason: str
    sse: float
    seconds: float
    explanation: Message
    choices: tuple[Message, ...] = ()

    @property
    def given(self) -> bool:
        """Whether the weights came from the user, and not from any training here."""
        return self.stop_reason == GIVEN


def explain_stop(reason: str, epochs: int, best_epoch: int, settings: Settings) -> Message:
    at = {"epochs": epochs}
    if reason == "max_epochs" and settings.goal:
        return Message(
            "max_epochs.short",
            "Stopped at the maximum of {epochs} [epoch|epochs], without reaching the error goal.",
            **at,
        )
    return {
        "goal": Message("goal", "Stopped at epoch {epochs}: the error goal was reached.", **at),
        "max_epochs": Message("max_epochs", "Stopped at the maximum of {epochs} [epoch|epochs].", **at),
        "validation": Message(
            "validation",
            "Stopped at epoch {epochs}: the validation error had stopped falling, so more training would only overfit. "
            "The weights of epoch {best} are kept.",
            **at,
            best=best_epoch,
        ),
        "converged": Message("converged", "Stopped at epoch {epochs}: no step lowers the error any further.", **at),
        "diverged": Message(
            "diverged",
            "Diverged at epoch {epochs}: the error grew out of control. The last good weights are kept. Try a lower "
            "learning rate.",
            **at,
        ),
        "cancelled": Message(
            "cancelled", "Stopped by you at epoch {epochs}. The model can be used, or trained further.", **at
        ),
    }[reason]

"""The window's messages, reworded for the reader of a report or an export, who has no window."""

from collections.abc import Mapping
from typing import Any

from bpdesk.core.messages import Message, phrase

#: By a message's key, or a phrase's template, the wording to use with the same arguments. None leaves it out.
Wordings = Mapping[str, Message | None]
ON_PAPER: Wordings = {
    "mixes.question": None,
    "next_step.auto": None,
    "No event was held out, so the grades are not scored. Train with Auto, or check the network.": phrase(
        "No event was kept for testing, so the grades are not scored."
    ),
    "added.own": phrase("{count} [row was|rows were] added to the data."),
    # Its count of networks takes in the linear fits, which the report tells apart.
    "auto": phrase("Auto tried {kinds} [kind|kinds] of model."),
    "bounded.above": phrase("“{name}” is never predicted above {limit}, because {reason}."),
    "bounded.below": phrase("“{name}” is never predicted below {limit}, because {reason}."),
    "decimal_slip": phrase("“{name}” seems to have lost its decimal point: {cells}. Such rows were left out."),
    "diverged": phrase("Training diverged at epoch {epochs}, and the last good weights were kept."),
    "filled_inputs.learnt": phrase(
        "In “{name}”, {count} [cell without a number was|cells without a number were] taken as {fill}."
    ),
    "held_out": phrase("The ranking was measured on {rows} held-out rows."),
    "held_out.folds": phrase("The ranking was measured on {rows} rows, each predicted by networks that never saw it."),
    "mistyped": phrase(
        "“{name}” is almost surely mistyped: {cells}. The other rows suggest {expected}. Such rows were left out."
    ),
    "wild_values": phrase("“{name}” has outliers, which were not used to set its scaling: {cells}."),
    "wild_values.unscaled": phrase(
        "“{name}” has outliers, which squeeze the other values into a narrow range: {cells}."
    ),
    "sample": phrase("Source of the data: {source}"),
    "cancelled": phrase("Training was stopped manually at epoch {epochs}."),
    "cancelled.auto": phrase("Training was stopped manually. The model is the best found until then."),
    "cancelled.backtests": phrase("Training was stopped manually before the backtests were done."),
    "cancelled.forecast": phrase("Training was stopped manually. The model is the best found until then."),
    "log_scale": phrase("Fitted and scored on a log scale, where errors are relative: {names}."),
    "next_step.drift": phrase("Next: add the input that causes the drift, or record for longer."),
    "next_step.rows": phrase("Next: collect more cases; {cases} are few for {inputs} [input|inputs]."),
    "rough_intervals": phrase("The intervals are only an estimate, since too few rows were kept to test them."),
    "beyond_backtests": phrase(
        "The interval was tested {steps} [step|steps] ahead. Beyond that it is only an estimate."
    ),
    "bounded.by_transform": phrase(
        "“{name}” is never forecast below 0, because its square root or logarithm is modelled."
    ),
    "decision_unsure.seen": phrase(
        "No “{level}” was kept for testing, so fewer new cases will be detected than the scores suggest."
    ),
}


def reworded(message: Message, wordings: Wordings) -> Message | None:
    """The messages among its arguments are reworded too."""
    if (wording := wordings.get(message.key or message.template, message)) is None:
        return None

    def argument(value: Any) -> Any:
        if isinstance(value, list):
            return [argument(item) for item in value]
        return (reworded(value, wordings) or "") if isinstance(value, Message) else value

    return Message(message.key, wording.template, **{name: argument(v) for name, v in message.arguments.items()})

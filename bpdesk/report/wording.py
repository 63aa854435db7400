"""The window's messages, reworded for a reader who has no window."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from bpdesk.core.messages import Message, Rendered, phrase
from bpdesk.report.blocks import Block, Bullets, Paragraph

#: By a message's key, or a phrase's template, the wording to use with the same arguments. None leaves it out.
Wordings = Mapping[str, Message | None]
_CHINESE_STOPS = ("。", "：", "？", "！")
_ON_PAPER: Wordings = {
    "mixes.question": None,
    "No event was held out, so the grades are not scored. Train with Auto, or check the network.": phrase(
        "No event was kept for testing, so the grades are not scored."
    ),
    "added.own": phrase("Rows added to the data: {count}."),
    # Its count of networks takes in the linear fits, which the report tells apart.
    "auto": phrase("Auto tried {kinds} kinds of model."),
    "bounded.above": phrase("“{name}” is never predicted above {limit}, because {reason}."),
    "bounded.below": phrase("“{name}” is never predicted below {limit}, because {reason}."),
    "diverged": phrase("Training diverged at epoch {epochs}, and the last good weights were kept."),
    "held_out": phrase("The ranking was measured on {rows} held-out rows."),
    "held_out.folds": phrase("The ranking was measured on {rows} rows, each predicted by networks that never saw it."),
    "mistyped": phrase(
        "“{name}” is almost surely mistyped: {cells}. The other rows suggest {expected}. Such rows were left out."
    ),
    "wild_values": phrase("“{name}” has wild values, which do not set its scale: {cells}."),
    "wild_values.unscaled": phrase("“{name}” has wild values, which flatten the rest: {cells}."),
    "sample": phrase("Source of the data: {source}"),
    "cancelled": phrase("Training was stopped by hand at epoch {epochs}."),
    "cancelled.auto": phrase("Training was stopped by hand. The model is the best found until then."),
    "cancelled.backtests": phrase("Training was stopped by hand before the backtests were done."),
    "cancelled.forecast": phrase("Training was stopped by hand. The model is the best found until then."),
    "log_scale": phrase("Fitted and scored on a log scale, where errors count as factors: {names}."),
    "next_step.drift": phrase("Next: add the input that causes the drift, or record for longer."),
    "next_step.rows": phrase("Next: more cases, as {cases} are few for {inputs} inputs."),
    "rough_intervals": phrase("The intervals are only an estimate, since too few rows were kept to test them."),
    "beyond_backtests": phrase("The band was tested {steps} steps ahead. Beyond that it is an estimate."),
    "bounded.by_transform": phrase(
        "“{name}” is never forecast below 0, because it is learnt as a root or a logarithm."
    ),
    "decision_unsure.seen": phrase(
        "No “{level}” was kept for testing, so fewer new cases will be caught than it seems."
    ),
}
_FORMAL: Wordings = {"graded": phrase("{sentence} The grade is “{grade}”.")}


def reworded(message: Message, wordings: Wordings) -> Message | None:
    """The messages among its arguments are reworded too."""
    if (wording := wordings.get(message.key or message.template, message)) is None:
        return None

    def argument(value: Any) -> Any:
        if isinstance(value, list):
            return [argument(item) for item in value]
        return (reworded(value, wordings) or "") if isinstance(value, Message) else value

    return Message(message.key, wording.template, **{name: argument(v) for name, v in message.arguments.items()})


def within(message: Message) -> Iterator[Message]:
    """The message, and all those that it is made of."""
    yield message
    for value in message.arguments.values():
        if isinstance(value, Message):
            yield from within(value)


def without_the_window(blocks: Iterable[Block], formal: bool) -> Iterator[Block]:
    """With no word on what to press or to set."""
    wordings = {**_ON_PAPER, **_FORMAL} if formal else _ON_PAPER

    def text(line: str) -> str:
        return str(reworded(line.message, wordings) or "") if isinstance(line, Rendered) else line

    for block in blocks:
        if isinstance(block, Bullets):
            if lines := tuple(filter(None, map(text, block.lines))):
                yield Bullets(lines)
        elif not isinstance(block, Paragraph):
            yield block
        elif said := text(block.text):
            yield replace(block, text=said)


def joined(sentences: Iterable[object]) -> str:
    """Chinese has no space after a full stop."""
    texts = (str(sentence) for sentence in sentences if sentence)
    return "".join(text if text.endswith(_CHINESE_STOPS) else f"{text} " for text in texts).rstrip()

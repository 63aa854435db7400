"""A report's sentences: reworded for a reader who has no window, and joined."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bpdesk.core.messages import Message, Rendered, phrase
from bpdesk.core.rewording import ON_PAPER, Wordings, reworded
from bpdesk.report.blocks import Block, Bullets, Paragraph

_CHINESE_STOPS = ("。", "：", "？", "！")
_FORMAL: Wordings = {"graded": phrase("{sentence} The grade is “{grade}”.")}


def within(message: Message) -> Iterator[Message]:
    """The message, and all those that it is made of."""
    yield message
    for value in message.arguments.values():
        if isinstance(value, Message):
            yield from within(value)


def without_the_window(blocks: Iterable[Block], formal: bool) -> Iterator[Block]:
    """With no word on what to press or to set."""
    wordings = {**ON_PAPER, **_FORMAL} if formal else ON_PAPER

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

"""Turns blocks into a paper: running text that refers to numbered figures and tables."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bpdesk.core.messages import tr
from bpdesk.report.blocks import Block, Bullets, Equation, Grid, Heading, Paragraph, Picture
from bpdesk.report.inline import REF, marked
from bpdesk.report.wording import joined

_FULL_STOPS = (".", "。", "?", "？")
_LONGEST_PARAGRAPH = 600


def as_paper(blocks: Iterable[Block]) -> list[Block]:
    paper: list[Block] = []
    counts: Counter[type] = Counter()
    for block in blocks:
        continues = isinstance(block, Grid) and block.continues
        counts[type(block)] += not continues
        number = counts[type(block)]
        match block:
            case Heading(text):
                paper.append(replace(block, text=f"{number}\u2002{text}"))
            case Paragraph(text):
                paper.append(Paragraph(text))
            case Bullets(lines) if all(line.endswith(_FULL_STOPS) for line in lines):
                for line in lines:
                    _run_on(paper, line)
            case Equation():
                paper.append(replace(block, number=number))
            case Grid() | Picture():
                is_table = isinstance(block, Grid)
                label = tr("Table {number}", number=number) if is_table else tr("Figure {number}", number=number)
                if not continues:
                    _run_on(paper, block.lead.replace(REF, marked("reference", label)))
                paper.append(replace(block.with_even_decimals() if isinstance(block, Grid) else block, label=label))
            case _:
                paper.append(block)
    return paper


def _run_on(paper: list[Block], sentence: str) -> None:
    """Add it to the last paragraph, if the paper ends in one that is not too long."""
    if paper and isinstance(last := paper[-1], Paragraph) and len(last.text) + len(sentence) <= _LONGEST_PARAGRAPH:
        paper[-1] = Paragraph(joined([last.text, sentence]))
    else:
        paper.append(Paragraph(sentence))

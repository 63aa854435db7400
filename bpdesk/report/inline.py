"""Symbols and cross-references inside a line of text.

They are set off by Unicode's noncharacters, which exist for a program's own use, so no name is taken for one.
"""

import re
from collections.abc import Iterator
from typing import Literal

SpanKind = Literal["text", "symbol", "index", "reference"]
_OPENINGS: dict[SpanKind, str] = {"symbol": "\ufdd0", "index": "\ufdd1", "reference": "\ufdd2"}
_KINDS = {mark: kind for kind, mark in _OPENINGS.items()}
_CLOSING = "\ufdd3"
_MARKED = re.compile("([\ufdd0-\ufdd2])(.*?)\ufdd3")
#: In the sentence that introduces a figure or a table, this stands for its label.
REF = "\ufdd4"


def marked(kind: SpanKind, text: str) -> str:
    return _OPENINGS[kind] + text + _CLOSING if text else ""


def symbol(letter: str, index: object = "") -> str:
    return marked("symbol", letter) + marked("index", str(index))


def spans(text: str) -> Iterator[tuple[SpanKind, str]]:
    start = 0
    for found in _MARKED.finditer(text):
        if found.start() > start:
            yield "text", text[start : found.start()]
        yield _KINDS[found[1]], found[2]
        start = found.end()
    if start < len(text):
        yield "text", text[start:]


def is_italic(kind: SpanKind, text: str) -> bool:
    """Variables are, and numbers are not."""
    return kind == "symbol" or (kind == "index" and text.isalpha())


def unmarked(text: str) -> str:
    return _MARKED.sub(r"\2", text)

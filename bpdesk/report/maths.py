"""A displayed formula as a tree, and its spelling in Word's OMML and in MathML. `pdf_maths` draws it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Literal

_TOKEN = re.compile(r"[A-Za-z]+|\d+(?:\.\d+)?|.")
_OMML = "http://schemas.openxmlformats.org/officeDocument/2006/math"
# Each kind's element, and the elements of its parts, in the order of `Shape.parts`.
_OMML_SHAPES = {
    "sub": ("sSub", "e", "sub"),
    "sup": ("sSup", "e", "sup"),
    "scripts": ("sSubSup", "e", "sub", "sup"),
    "fraction": ("f", "num", "den"),
    "brackets": ("d", "e"),
    "sum": ("nary", "sub", "sup", "e"),
}
_OMML_SUM = '<m:naryPr><m:chr m:val="∑"/><m:limLoc m:val="undOvr"/></m:naryPr>'
_MATHML_SHAPES = {
    "sub": "<msub>{}{}</msub>",
    "sup": "<msup>{}{}</msup>",
    "scripts": "<msubsup>{}{}{}</msubsup>",
    "fraction": "<mfrac>{}{}</mfrac>",
    "brackets": "<mrow><mo>(</mo>{}<mo>)</mo></mrow>",
    "sum": "<munderover><mo>∑</mo>{}{}</munderover>{}",
}


@dataclass(frozen=True)
class Shape:
    """Its `parts`: a base and scripts; a numerator and a denominator; what is enclosed; from, to and the term."""

    kind: Literal["sub", "sup", "scripts", "fraction", "brackets", "sum"]
    parts: tuple[Formula, ...]


#: A tuple is a row. In a text, a single letter is a variable and a word is a function.
Formula = str | Shape | tuple["Formula", ...]


def sub(base: Formula, index: Formula) -> Shape:
    return Shape("sub", (base, index))


def sup(base: Formula, power: Formula) -> Shape:
    if isinstance(base, Shape) and base.kind == "sub":
        return Shape("scripts", (*base.parts, power))
    return Shape("sup", (base, power))


def fraction(above: Formula, below: Formula) -> Shape:
    return Shape("fraction", (above, below))


def brackets(*inside: Formula) -> Shape:
    return Shape("brackets", (inside,))


def summed(index: str, last: object, *term: Formula) -> Shape:
    return Shape("sum", (f"{index}=1", str(last), term))


def tokens(text: str) -> Iterator[tuple[Literal["variable", "function", "number", "operator"], str]]:
    for token in _TOKEN.findall(text):
        if token.isalpha():
            yield "variable" if len(token) == 1 else "function", token
        else:
            yield "number" if token[0].isdigit() else "operator", token


def omml(formula: Formula) -> str:
    return f'<m:oMathPara xmlns:m="{_OMML}"><m:oMath>{_omml(formula)}</m:oMath></m:oMathPara>'


def _omml(formula: Formula) -> str:
    if isinstance(formula, tuple):
        return "".join(map(_omml, formula))
    if isinstance(formula, str):
        upright = '<m:rPr><m:sty m:val="p"/></m:rPr>'
        return "".join(
            f"<m:r>{upright if kind == 'function' else ''}<m:t>{escape(token)}</m:t></m:r>"
            for kind, token in tokens(formula)
        )
    tag, *names = _OMML_SHAPES[formula.kind]
    parts = "".join(f"<m:{name}>{_omml(part)}</m:{name}>" for name, part in zip(names, formula.parts, strict=True))
    return f"<m:{tag}>{_OMML_SUM if formula.kind == 'sum' else ''}{parts}</m:{tag}>"


def mathml(formula: Formula) -> str:
    return f'<math display="block">{_mathml(formula)}</math>'


def _mathml(formula: Formula) -> str:
    if isinstance(formula, tuple):
        inside = "".join(map(_mathml, formula))
    elif isinstance(formula, str):
        tags = {"variable": "mi", "function": "mi", "number": "mn", "operator": "mo"}
        inside = "".join(f"<{tags[kind]}>{escape(token)}</{tags[kind]}>" for kind, token in tokens(formula))
    else:
        inside = _MATHML_SHAPES[formula.kind].format(*map(_mathml, formula.parts))
    return f"<mrow>{inside}</mrow>"

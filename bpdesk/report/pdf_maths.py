"""Typesets a formula with a QPainter. Lengths that are not named otherwise are in ems."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath

from bpdesk.report.looks import SERIF_FONTS
from bpdesk.report.maths import Formula, tokens

_ASCENT, _DESCENT, _AXIS = 0.75, 0.25, 0.26
_SCRIPT, _BIG_SIGN = 0.7, 1.5
_SPACED = "=+−·"
_THIN, _MEDIUM = 0.06, 0.24


@dataclass(frozen=True)
class Box:
    """In the painter's units. `paint` takes the left end of the baseline."""

    width: float
    ascent: float
    descent: float
    paint: Callable[[QPainter, float, float], object]


def typeset(formula: Formula, em: float, is_script: bool = False) -> Box:
    if isinstance(formula, tuple):
        return _row([typeset(part, em, is_script) for part in formula])
    if isinstance(formula, str):
        return _row([_token(kind, token, em, is_script) for kind, token in tokens(formula)])
    parts = formula.parts
    if formula.kind == "brackets":
        inside = typeset(parts[0], em, is_script)
        return _row([_bracket(inside, em, opens=True), inside, _bracket(inside, em, opens=False)])
    if formula.kind == "fraction":
        return _fraction(typeset(parts[0], em, is_script), typeset(parts[1], em, is_script), em)
    if formula.kind == "sum":
        start, end = (typeset(part, _SCRIPT * em, True) for part in parts[:2])
        sign = _token("operator", "∑", _BIG_SIGN * em, True)
        return _row([_centred([(end, -1.15 * em), (sign, 0.15 * em), (start, 1.1 * em)], em), typeset(parts[2], em)])
    base = typeset(parts[0], em, is_script)
    scripts = [typeset(part, _SCRIPT * em, True) for part in parts[1:]]
    low, high = 0.24 * em, 0.33 * em - base.ascent
    drops = {"sub": [low], "sup": [high], "scripts": [low, high]}[formula.kind]
    placed = [(script, base.width, drop) for script, drop in zip(scripts, drops, strict=True)]
    return _placed([(base, 0, 0), *placed], base.width + max(script.width for script in scripts) + _THIN * em)


def _token(kind: str, token: str, em: float, is_script: bool) -> Box:
    font = QFont(list(SERIF_FONTS))
    font.setPixelSize(round(em))
    font.setItalic(kind == "variable")
    before = em * (_MEDIUM if token in _SPACED and not is_script else _THIN if kind == "function" else 0)
    after = em * _MEDIUM if token == "," else before + em * _THIN * (kind == "variable") / 2

    def paint(painter: QPainter, x: float, y: float) -> None:
        painter.setFont(font)
        painter.drawText(QPointF(x + before, y), token)

    return Box(before + QFontMetricsF(font).horizontalAdvance(token) + after, _ASCENT * em, _DESCENT * em, paint)


def _placed(boxes: Sequence[tuple[Box, float, float]], width: float) -> Box:
    """Each box with how far it is moved right and down."""
    return Box(
        width,
        max(box.ascent - down for box, _, down in boxes),
        max(box.descent + down for box, _, down in boxes),
        lambda painter, x, y: [box.paint(painter, x + right, y + down) for box, right, down in boxes],
    )


def _row(boxes: Sequence[Box]) -> Box:
    placed, left = [], 0.0
    for box in boxes:
        placed.append((box, left, 0.0))
        left += box.width
    return _placed(placed, left)


def _centred(boxes: Sequence[tuple[Box, float]], em: float) -> Box:
    width = max(box.width for box, _ in boxes) + _MEDIUM * em
    return _placed([(box, (width - box.width) / 2, down) for box, down in boxes], width)


def _fraction(above: Box, below: Box, em: float) -> Box:
    width, axis, gap = max(above.width, below.width), -_AXIS * em, 2 * _THIN * em
    bar = Box(width, 0, 0, lambda painter, x, y: painter.fillRect(QRectF(x, y, width, em / 22), painter.pen().color()))
    return _centred([(above, axis - gap - above.descent), (bar, axis), (below, axis + gap + below.ascent)], em)


def _bracket(inside: Box, em: float, opens: bool) -> Box:
    """A crescent as tall as what it encloses."""
    height = inside.ascent + inside.descent
    width = 0.28 * em + 0.07 * height
    tips, back, belly = (x if opens else width - x for x in (0.85 * width, -0.45 * width, 0.15 * em - 0.45 * width))
    shape = QPainterPath(QPointF(tips, -inside.ascent))
    shape.quadTo(back, inside.descent - height / 2, tips, inside.descent)
    shape.quadTo(belly, inside.descent - height / 2, tips, -inside.ascent)
    return Box(
        width,
        inside.ascent,
        inside.descent,
        lambda painter, x, y: painter.fillPath(shape.translated(x, y), painter.pen().color()),
    )

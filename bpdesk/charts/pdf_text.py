"""Makes the Chinese text of a PDF from Qt searchable.

A font draws 网 and the radical ⽹ with one glyph, and Qt tells the reader that a glyph stands for the lowest character
that has it: the radical. Qt writes that table uncompressed, so it is mended in place, and no offset moves.
"""

import re
import unicodedata

from PySide6.QtGui import QFont, QTextLayout

_TABLE = re.compile(rb"beginbfrange.*?endbfrange", re.DOTALL)
_RADICAL = re.compile(rb"<(2E[89A-F][0-9A-F]|2F[0-9A-D][0-9A-F])>", re.IGNORECASE)
_IDEOGRAPHS = range(0x4E00, 0xA000)


def searchable(pdf: bytes, font: QFont) -> bytes:
    """`font` is the one that the text was set in."""

    def mend(found: re.Match[bytes]) -> bytes:
        return b"<%04X>" % ord(_ideograph(chr(int(found[1], 16)), font))

    return _TABLE.sub(lambda table: _RADICAL.sub(mend, table[0]), pdf)


def _ideograph(radical: str, font: QFont) -> str:
    if (usual := unicodedata.normalize("NFKC", radical)) != radical:
        return usual
    # Unicode has no such mapping for simplified radicals such as ⻓, so the font is asked.
    layout = QTextLayout(radical, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    for run in layout.glyphRuns():
        glyphs = run.rawFont().glyphIndexesForString("".join(map(chr, _IDEOGRAPHS)))
        if (glyph := run.glyphIndexes()[0]) and glyph in glyphs:
            return chr(_IDEOGRAPHS[glyphs.index(glyph)])
    return radical

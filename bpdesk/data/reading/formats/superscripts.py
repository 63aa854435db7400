"""Digits that a workbook raises by their font. The parser drops fonts, and would read 10⁷ as 107."""

import io
import re
from zipfile import ZipFile

_SHARED = "xl/sharedStrings.xml"
_RAISED = re.compile(
    rb'(\d</t></r><r><rPr>(?:<(?!/rPr|vertAlign)[^<>]*>)*<vertAlign val="superscript"/>(?:<(?!/rPr)[^<>]*>)*</rPr>'
    rb"<t[^<>]*>)([-+\d]+)"
)
_TO_SUPERSCRIPT = str.maketrans("+-0123456789", "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def shares_superscripts(archive: ZipFile) -> bool:
    return _SHARED in archive.namelist() and bool(_RAISED.search(archive.read(_SHARED)))


def with_superscript_characters(archive: ZipFile) -> bytes:
    """The workbook, with such digits after a number as characters of their own."""

    def raised(found: re.Match[bytes]) -> bytes:
        return found[1] + found[2].decode().translate(_TO_SUPERSCRIPT).encode()

    with ZipFile(buffer := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            copy.writestr(
                name, _RAISED.sub(raised, archive.read(name)) if name.endswith(".xml") else archive.read(name)
            )
    return buffer.getvalue()

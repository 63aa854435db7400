"""A report as a Word document, in Word's own styles so that it can be pasted into another."""

import io
import re
from datetime import datetime
from pathlib import Path
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from bpdesk.charts.language import CHINESE_FONTS
from bpdesk.charts.theme import LIGHT
from bpdesk.report.blocks import Bullets, Grid, Heading, Paragraph, Picture, Report, tint

_A4_MILLIMETRES = (210, 297)
_MARGIN_MILLIMETRES = 20
_TEXT_MILLIMETRES = _A4_MILLIMETRES[0] - 2 * _MARGIN_MILLIMETRES
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STYLES = {
    "Normal": (10, LIGHT.text),
    "Title": (22, LIGHT.text),
    "Subtitle": (10, LIGHT.muted),
    "Heading 1": (13, LIGHT.accent),
    "Caption": (9, LIGHT.muted),
}


def write_word(report: Report, path: Path) -> None:
    document = _blank(report)
    document.add_paragraph(_clean(report.title), "Title")
    document.add_paragraph(_clean(report.subtitle), "Subtitle")
    for block in report.blocks:
        match block:
            case Heading(text):
                document.add_paragraph(_clean(text), "Heading 1")
            case Paragraph(text, tone):
                paragraph = document.add_paragraph()
                paragraph.add_run(_clean(text)).bold = bool(tone)
                if tone:
                    paragraph._p.get_or_add_pPr().append(_element("w:shd", val="clear", fill=tint(tone)[1:]))
            case Bullets(lines):
                for line in lines:
                    document.add_paragraph(_clean(line), "List Bullet")
            case Grid():
                _add_grid(document, block)
            case Picture(caption, png):
                document.add_paragraph(_clean(caption), "Caption")
                document.add_picture(io.BytesIO(png), width=Mm(_TEXT_MILLIMETRES))
    packed = io.BytesIO()  # On a full disk python-docx leaves its zip open, which complains when it is collected.
    document.save(packed)
    path.write_bytes(packed.getbuffer())


def _blank(report: Report) -> Any:
    document = docx.Document()
    facts = document.core_properties
    facts.title = _clean(report.title)[:200]
    facts.author = facts.comments = ""
    facts.created = facts.modified = datetime.now()
    page = document.sections[0]
    page.page_width, page.page_height = map(Mm, _A4_MILLIMETRES)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN_MILLIMETRES)
    for name, (size, colour) in _STYLES.items():
        style = document.styles[name]
        style.font.size = Pt(size)
        style.font.color.rgb = RGBColor.from_string(colour[1:])
        style.font.italic = False
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()
        fonts.set(qn("w:eastAsia"), CHINESE_FONTS[0])
        style.font.name = "Calibri"
    document.styles["Normal"].paragraph_format.space_after = Pt(6)
    for language in document.styles.element.xpath("w:docDefaults//w:lang"):
        language.set(qn("w:eastAsia"), "zh-CN")
    caption = document.styles["Caption"].paragraph_format
    caption.keep_with_next = True
    caption.space_before, caption.space_after = Pt(10), Pt(3)
    return document


def _add_grid(document: Any, grid: Grid) -> None:
    document.add_paragraph(_clean(grid.caption), "Caption")
    table = document.add_table(0, len(grid.header))
    borders, margins = _element("w:tblBorders"), _element("w:tblCellMar")
    for side in ("top", "bottom", "insideH"):
        borders.append(_element(f"w:{side}", val="single", sz="4", color=LIGHT.border[1:]))
    margins.extend(_element(f"w:{side}", w="50", type="dxa") for side in ("left", "right"))
    # Word insists on the order of a table's properties, and tblLook comes after these.
    for element in (borders, margins):
        table._tbl.tblPr.insert_element_before(element, "w:tblLook")
    # Word shares the width equally unless told otherwise, and would break long names beside short numbers.
    for column, share in zip(table.columns, grid.shares(), strict=True):
        column.width = Mm(_TEXT_MILLIMETRES * share)
    for number, texts in enumerate((grid.header, *grid.rows)):
        row = table.add_row()
        if not number:
            row._tr.get_or_add_trPr().append(_element("w:tblHeader"))
        for cell, text, numeric in zip(row.cells, texts, grid.numeric, strict=True):
            if not number:
                cell._tc.get_or_add_tcPr().append(_element("w:shd", val="clear", fill=LIGHT.raised[1:]))
            paragraph = cell.paragraphs[0]
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if numeric else WD_ALIGN_PARAGRAPH.LEFT
            paragraph.paragraph_format.space_after = paragraph.paragraph_format.space_before = Pt(1)
            run = paragraph.add_run(_clean(text))
            run.font.size = Pt(7.5)
            run.bold = not number
    document.add_paragraph().paragraph_format.space_after = 0


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)

"""A report as a Word document, in Word's own styles so that it can be pasted into another.

Labels and references are fields, which Word numbers afresh in the document that they are pasted into.
"""

import io
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from bpdesk.charts.theme import LIGHT
from bpdesk.core.messages import tr
from bpdesk.report.blocks import Bullets, Equation, Grid, Heading, Paragraph, Picture, Report
from bpdesk.report.inline import is_italic, spans
from bpdesk.report.looks import A4_MILLIMETRES, Look, digit_ems, tint
from bpdesk.report.maths import omml

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LABEL = re.compile(r"(\D*)(\d+)")
_LONG_WORD = re.compile(r"[!-~]{12}")
# Without a space, LibreOffice takes Latin names between Chinese commas for one word.
_LISTED_NAME = re.compile(r"(?<=[!-~])、(?=[A-Za-z])")
_LONGEST_PROPERTY = 200
_MOST_ROWS_UNSPLIT = 16
_CELL_MARGIN_TWIPS = 50
_NUMBER_MILLIMETRES = 14
_THICK, _THIN = "12", "6"  # in eighths of a point
_BODY, _CELL = "Body Text", "Table Text"


def write_word(report: Report, path: Path) -> None:
    writer = _Writer(report)
    document = writer.document
    writer.add(report.title, "Title")
    writer.add(report.subtitle, "Subtitle")
    for block, following in zip(report.blocks, (*report.blocks[1:], None), strict=True):
        match block:
            case Heading(text, new_page):
                writer.add(text, "Heading 1").paragraph_format.page_break_before = new_page or None
            case Paragraph(text, tone) if tone:
                writer.box(text, tone)
            case Paragraph(text):
                writer.body(text).paragraph_format.keep_with_next = isinstance(following, Equation) or None
            case Bullets(lines):
                for line in lines:
                    writer.add(line, "List Bullet")
            case Equation():
                writer.equation(block)
            case Grid():
                writer.grid(block)
            case Picture():
                writer.picture(block)
        if isinstance(block, Grid) and isinstance(following, Paragraph | Bullets | None):
            writer.gap()
    packed = io.BytesIO()  # On a full disk python-docx leaves its zip open, which complains when it is collected.
    document.save(packed)
    path.write_bytes(packed.getbuffer())


class _Writer:
    def __init__(self, report: Report) -> None:
        self.document = _blank(report)
        self._look, self._is_chinese = report.look, report.language == "zh"
        # Looking a style up by its name is slow, and a table has a paragraph in each cell.
        self._cell_style = self.document.styles[_CELL].style_id
        labels = dict.fromkeys(block.label for block in report.blocks if isinstance(block, Grid | Picture))
        self._bookmarks = {label: number for number, label in enumerate(labels, 1)}

    def add(self, text: str, style: str) -> Any:
        return self._write(self.document.add_paragraph(style=style), text)

    def body(self, text: str) -> Any:
        paragraph = self.add(text, _BODY)
        if self._is_chinese and _LONG_WORD.search(text):  # Justified, the line before it would gape.
            paragraph.alignment = ALIGN.LEFT
        return paragraph

    def _write(self, paragraph: Any, text: str, bold: bool = False) -> Any:
        for kind, part in spans(_LISTED_NAME.sub("、 ", _clean(text))):
            if kind == "reference" and part in self._bookmarks:
                _field(paragraph, f"REF {self._bookmark(part)} \\h", part)
                continue
            run = paragraph.add_run(part)
            if bold:
                run.bold = True
            if is_italic(kind, part):
                run.italic = True
            if kind == "index":
                run.font.subscript = True
            if self._is_chinese and "“" in part:  # Or Word sets the quotation marks in the Latin font.
                run._r.get_or_add_rPr().get_or_add_rFonts().set(qn("w:hint"), "eastAsia")
        return paragraph

    def _bookmark(self, label: str) -> str:
        return f"_Ref{self._bookmarks[label]:09d}"

    def gap(self) -> None:
        """A table has no space of its own below it."""
        spacing = self.document.add_paragraph().paragraph_format
        spacing.space_after, spacing.line_spacing = 0, Pt(8)

    def box(self, text: str, tone: str) -> None:
        paragraph = self._write(self.document.add_paragraph(), text, bold=True)
        colour, borders = tint(tone)[1:], _element("w:pBdr")
        sides = ("top", "left", "bottom", "right")
        borders.extend(_element(f"w:{side}", val="single", sz="4", space="5", color=colour) for side in sides)
        paragraph._p.get_or_add_pPr().extend([borders, _element("w:shd", val="clear", fill=colour)])
        spacing = paragraph.paragraph_format
        spacing.left_indent = spacing.right_indent = spacing.space_before = Pt(6)
        spacing.space_after = Pt(9)

    def _caption(self, block: Grid | Picture) -> Any:
        paragraph = self.document.add_paragraph(style="Caption")
        if found := _LABEL.fullmatch(block.label):
            if isinstance(block, Grid) and block.continues:
                _field(paragraph, f"REF {self._bookmark(block.label)} \\h", block.label)
            else:
                number = str(self._bookmarks[block.label])
                paragraph._p.append(_element("w:bookmarkStart", id=number, name=self._bookmark(block.label)))
                paragraph.add_run(found[1])
                _field(paragraph, f"SEQ {found[1].strip()} \\* ARABIC", found[2])
                paragraph._p.append(_element("w:bookmarkEnd", id=number))
            paragraph.add_run("\u2002")
        return self._write(paragraph, block.caption)

    def picture(self, picture: Picture) -> None:
        look = self._look
        if not look.formal:
            self._caption(picture)
        paragraph = self.document.add_paragraph()
        shape = paragraph.add_run().add_picture(io.BytesIO(picture.png(look)), width=Mm(look.text_millimetres))
        shape._inline.docPr.set("descr", _clean(picture.caption))
        if look.formal:
            paragraph.paragraph_format.keep_with_next, paragraph.paragraph_format.space_after = True, 0
            spacing = self._caption(picture).paragraph_format
            spacing.keep_with_next, spacing.space_before, spacing.space_after = False, Pt(2), Pt(10)

    def equation(self, equation: Equation) -> None:
        """In a table with no lines, since Word shrinks an equation that shares its paragraph with its number."""
        table = self.document.add_table(0, 3)
        table.autofit = False
        widths = _NUMBER_MILLIMETRES, self._look.text_millimetres - 2 * _NUMBER_MILLIMETRES, _NUMBER_MILLIMETRES
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Mm(width)
        _, middle, right = table.add_row().cells
        middle.paragraphs[0]._p.append(parse_xml(omml(equation.formula)))
        middle.paragraphs[0].alignment = ALIGN.CENTER
        if equation.number:
            right.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
            paragraph = right.paragraphs[0]
            paragraph.alignment = ALIGN.RIGHT
            paragraph.add_run("(")
            _field(paragraph, f"SEQ {tr('Equation')} \\* ARABIC", str(equation.number))
            paragraph.add_run(")")

    def grid(self, grid: Grid) -> None:
        look = self._look
        self._caption(grid)
        table = _ruled_table(self.document, len(grid.header), look)
        digit = digit_ems()
        points, shares = grid.fitted(look, digit)
        # Word shares the width equally unless told otherwise, and would break long names beside short numbers.
        widths = [Mm(look.text_millimetres * share) for share in shares]
        for column, width in zip(table.columns, widths, strict=True):
            column.width = width
        together = len(grid.rows) if len(grid.rows) <= _MOST_ROWS_UNSPLIT else 2
        for number, texts in enumerate((grid.header, *grid.rows)):
            row = table.add_row()
            row._tr.get_or_add_trPr().append(_element("w:cantSplit"))
            if not number:
                row._tr.get_or_add_trPr().append(_element("w:tblHeader"))
            for index, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                if not number:
                    cell._tc.get_or_add_tcPr().append(_header_mark(look))
                paragraph = self._write(cell.paragraphs[0], text, bold=not number and not look.formal)
                paragraph._p.style = self._cell_style
                for run in paragraph.runs if points < look.cell else ():
                    run.font.size = Pt(points)
                paragraph.paragraph_format.keep_with_next = number < together or None
                if number and (inset := grid.inset(index, text)) is not None:
                    half = widths[index].pt / 2 - _CELL_MARGIN_TWIPS / 20
                    paragraph.alignment = ALIGN.RIGHT
                    paragraph.paragraph_format.right_indent = Pt(max(half - inset * digit * points, 0))
                elif grid.numeric[index]:
                    paragraph.alignment = ALIGN.CENTER


def _ruled_table(document: Any, columns: int, look: Look) -> Any:
    table = document.add_table(0, columns)
    table.autofit = False
    borders, margins = _element("w:tblBorders"), _element("w:tblCellMar")
    size, colour = (_THICK, look.ink) if look.formal else ("4", LIGHT.border)
    for side in ("top", "bottom") if look.formal else ("top", "bottom", "insideH"):
        borders.append(_element(f"w:{side}", val="single", sz=size, color=colour[1:]))
    margins.extend(_element(f"w:{side}", w=str(_CELL_MARGIN_TWIPS), type="dxa") for side in ("left", "right"))
    # Word insists on the order of a table's properties.
    table._tbl.tblPr.insert_element_before(borders, "w:tblLayout", "w:tblLook")
    table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
    return table


def _header_mark(look: Look) -> Any:
    if not look.formal:
        return _element("w:shd", val="clear", fill=LIGHT.raised[1:])
    borders = _element("w:tcBorders")
    borders.append(_element("w:bottom", val="single", sz=_THIN, color=look.ink[1:]))
    return borders


def _blank(report: Report) -> Any:
    document = docx.Document()
    facts = document.core_properties
    facts.title = _clean(report.title)[:_LONGEST_PROPERTY]
    facts.author = facts.last_modified_by = _clean(report.author)[:_LONGEST_PROPERTY]
    facts.comments = ""
    facts.created = facts.modified = datetime.now(UTC)
    page = document.sections[0]
    page.page_width, page.page_height = map(Mm, A4_MILLIMETRES)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(report.look.margin_millimetres)
    page.footer_distance = Mm(report.look.margin_millimetres / 2)
    foot = page.footer.paragraphs[0]
    foot.alignment = ALIGN.CENTER if report.look.formal else ALIGN.RIGHT
    _field(foot, "PAGE", "1")
    _set_styles(document.styles, report.look)
    return document


def _set_styles(styles: Any, look: Look) -> None:
    styles.add_style(_CELL, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    # Its size, its colour, and the space before and after it, in points.
    for name, (size, colour, before, after) in {
        "Normal": (look.body, look.ink, 0, 6),
        _BODY: (look.body, look.ink, 0, 4 if look.formal else 6),
        "Title": (look.title, look.ink, 0, 4),
        "Subtitle": (look.body, look.muted, 0, 10),
        "Heading 1": (look.heading, look.accent, 14, 5),
        "Caption": (look.caption, look.muted, 8, 3),
        _CELL: (look.cell, look.ink, 1.5, 1.5),
        "Footer": (look.caption, look.muted, 0, 0),
    }.items():
        style = styles[name]
        style.font.size, style.font.italic = Pt(size), False
        style.font.bold = name in ("Title", "Heading 1")
        style.font.color.rgb = RGBColor.from_string(colour[1:])
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()
        fonts.set(qn("w:eastAsia"), look.chinese_fonts[0])
        style.font.name = look.latin_fonts[0]
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.0
        for ornament in style.element.xpath("w:pPr/w:pBdr | w:rPr/w:spacing"):
            ornament.getparent().remove(ornament)
    for language in styles.element.xpath("w:docDefaults//w:lang"):
        language.set(qn("w:eastAsia"), "zh-CN")
    styles["Caption"].paragraph_format.keep_with_next = True
    if look.formal:
        for name in ("Title", "Subtitle", "Caption"):
            styles[name].paragraph_format.alignment = ALIGN.CENTER
        body = styles[_BODY].paragraph_format
        body.first_line_indent, body.alignment, body.line_spacing = Pt(2 * look.body), ALIGN.JUSTIFY, 1.25
    else:
        # Chinese fonts have tall lines, with which a summary would not keep to its page.
        for name, size in ((_BODY, look.body), ("List Bullet", look.body), (_CELL, look.cell)):
            styles[name].paragraph_format.line_spacing = Pt(1.4 * size)


def _field(paragraph: Any, instruction: str, shown: str) -> None:
    field = _element("w:fldSimple", instr=f" {instruction} ")
    field.append(paragraph.add_run(shown)._r)
    paragraph._p.append(field)


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)

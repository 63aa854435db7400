"""A report as one HTML file, with its pictures inside."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from bpdesk.charts.theme import LIGHT
from bpdesk.locations import RESOURCES
from bpdesk.report.blocks import Report, full_caption
from bpdesk.report.inline import is_italic, spans
from bpdesk.report.looks import tint
from bpdesk.report.maths import mathml


def write_html(report: Report, path: Path) -> None:
    look = report.look
    templates = Environment(loader=FileSystemLoader(RESOURCES), autoescape=True, trim_blocks=True)
    fonts = [*look.latin_fonts, *look.chinese_fonts, "serif"] if look.formal else ["system-ui", *look.chinese_fonts]
    page = templates.get_template("report.html").render(
        report=report,
        look=look,
        theme=LIGHT,
        fonts=", ".join(fonts),
        tint=tint,
        spans=spans,
        is_italic=is_italic,
        full_caption=full_caption,
        mathml=mathml,
        base64=lambda data: b64encode(data).decode("ascii"),
    )
    path.write_text(page, encoding="utf-8")

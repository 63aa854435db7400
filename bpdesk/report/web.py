"""A report as one HTML file, with its pictures inside."""

from __future__ import annotations

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from bpdesk.charts.language import CHINESE_FONTS
from bpdesk.charts.theme import LIGHT
from bpdesk.locations import RESOURCES
from bpdesk.report.blocks import Report, tint


def write_html(report: Report, path: Path) -> None:
    templates = Environment(loader=FileSystemLoader(RESOURCES), autoescape=True, trim_blocks=True)
    page = templates.get_template("report.html").render(
        report=report,
        theme=LIGHT,
        fonts=", ".join(CHINESE_FONTS),
        tint=tint,
        base64=lambda data: b64encode(data).decode("ascii"),
    )
    path.write_text(page, encoding="utf-8")

"""Writes a project's report in the format that the file's suffix names."""

import os
import sys
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from PySide6.QtGui import QGuiApplication

from bpdesk.charts.language import CHINESE_FONTS, use_language
from bpdesk.charts.theme import LIGHT
from bpdesk.core.errors import BpdeskError
from bpdesk.data.atomic import replacing
from bpdesk.locations import RESOURCES
from bpdesk.project.project import Project
from bpdesk.report.blocks import Report, tint
from bpdesk.report.outline import outline
from bpdesk.report.pdf import write_pdf
from bpdesk.report.word import write_word


def _write_html(report: Report, path: Path) -> None:
    """One file, with its pictures inside."""
    templates = Environment(loader=FileSystemLoader(RESOURCES), autoescape=True, trim_blocks=True)
    page = templates.get_template("report.html").render(
        report=report,
        theme=LIGHT,
        fonts=", ".join(CHINESE_FONTS),
        tint=tint,
        base64=lambda data: b64encode(data).decode("ascii"),
    )
    path.write_text(page, encoding="utf-8")


_WRITERS: dict[str, Callable[[Report, Path], None]] = {".docx": write_word, ".pdf": write_pdf, ".html": _write_html}


def start_drawing() -> None:
    if QGuiApplication.instance() is None:
        # Only Linux needs a display to draw, and elsewhere Qt's offscreen platform has no fonts.
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QGuiApplication([])


def write_report(project: Project, path: Path, language: str = "en") -> None:
    """This sets the language of the whole process, so the window calls it in a child process."""
    if path.suffix.lower() not in _WRITERS:
        raise BpdeskError("report_format", "A report can be written as {suffixes}.", suffixes=list(_WRITERS))
    start_drawing()
    use_language(language)
    report = outline(project, language)
    with replacing(path) as temporary:
        _WRITERS[path.suffix.lower()](report, temporary)

"""Writes a project's report in the format that the file's suffix names."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication

from bpdesk.charts.headless import start_qt
from bpdesk.charts.language import use_language
from bpdesk.core.errors import BpdeskError
from bpdesk.data.atomic import replacing
from bpdesk.project.project import Project
from bpdesk.project.report_options import USUAL_SECTIONS, ReportOptions, Style, sections_named
from bpdesk.report.blocks import Report
from bpdesk.report.looks import Look
from bpdesk.report.outline import outline
from bpdesk.report.pdf import write_pdf
from bpdesk.report.web_page import write_html
from bpdesk.report.word import write_word

_WRITERS: dict[str, Callable[[Report, Path], None]] = {".docx": write_word, ".pdf": write_pdf, ".html": write_html}
_LANGUAGES = ("en", "zh")


def write_report(
    project: Project,
    path: str | PathLike[str],
    language: str = "en",
    *,
    style: Style = "full",
    sections: str | Iterable[str] | None = None,
    title: str | None = None,
    author: str | None = None,
    comment: str | None = None,
) -> None:
    """The title, author and comment are the project's unless given, and the sections are those usual for the style.

    This sets the language of the whole process, so the window calls it in a child process.
    """
    path, saved = Path(path), project.report
    if path.suffix.lower() not in _WRITERS:
        raise BpdeskError("report_format", "A report can be written as {suffixes}.", suffixes=list(_WRITERS))
    for given, known in ((style, list(USUAL_SECTIONS)), (language, list(_LANGUAGES))):
        if given not in known:
            raise BpdeskError(
                "report_choice", "A report cannot be “{given}”. Choose from {known}.", given=given, known=known
            )
    options = ReportOptions(
        saved.title if title is None else title,
        saved.author if author is None else author,
        saved.comment if comment is None else comment,
        style,
        None if sections is None else sections_named(sections),
    )
    start_qt()
    use_language(language)
    report = outline(project, language, options)
    with _lettering(report.look), replacing(path) as temporary:
        _WRITERS[path.suffix.lower()](report, temporary)


@contextmanager
def _lettering(look: Look) -> Iterator[None]:
    """Figures and PDF pages are drawn in the application's font, which for a paper is the paper's own."""
    usual = QGuiApplication.font()
    if look.formal:
        # Only installed ones, or the system's stand-in for the first would be used for them all.
        families = [name for name in (*look.latin_fonts, *look.chinese_fonts) if QFontDatabase.hasFamily(name)]
        font = QFont(usual)
        font.setFamilies([*families, *usual.families()])
        QGuiApplication.setFont(font)
    try:
        yield
    finally:
        QGuiApplication.setFont(usual)

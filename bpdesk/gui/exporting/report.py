"""Writes the report from the window, in a child process so that the window never waits for it."""

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.exporting.report_dialog import ReportDialog
from bpdesk.gui.jobs import Progress
from bpdesk.gui.widgets.file_dialogs import ask_to_save
from bpdesk.project.file import save_project
from bpdesk.project.project import Project
from bpdesk.project.report_options import ReportOptions

_USERS_ERROR = 2  # the command's exit status after an error that it has explained
_POLL_SECONDS = 0.05
_POLLS_TO_HALF_WAY = 20  # the child reports no progress, so the bar creeps towards its end


def ask_for_report(document: Document, parent: QWidget) -> None:
    dialog = ReportDialog(document, parent, _save)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def _save(document: Document, parent: QWidget, options: ReportOptions, code: str) -> bool:
    """Whether a file was chosen."""
    kinds = {".docx": tr("Word document"), ".pdf": tr("PDF document"), ".html": tr("Web page")}
    if path := ask_to_save(parent, tr("Write the report"), options.title or document.project.name, kinds):
        document.edit(tr("Write the report"), report=options)
        document.jobs.write(path, partial(_write, document.project, path, code))
    return path is not None


def _write(project: Project, path: Path, code: str, progress: Progress) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy, errors = Path(folder, "project.bpdesk"), Path(folder, "errors.txt")
        save_project(replace(project, runs=(project.trained_run,), current=0), copy)
        command = [sys.executable, "-m", "bpdesk", "report", str(copy), "-o", str(path), "--language", code]
        command += ["--style", project.report.style, "--sections", ",".join(project.report.chosen)]
        with errors.open("wb") as log, subprocess.Popen(command, stderr=log) as child:
            try:
                _wait(child, progress)
            finally:
                child.kill()
        cause = errors.read_text(encoding="utf-8", errors="replace").strip()
    if child.returncode == _USERS_ERROR:
        raise BpdeskError("report_failed", "The report was not written. {cause}", cause=cause.rpartition("bpdesk: ")[2])
    if child.returncode:
        raise RuntimeError(cause)


def _wait(child: subprocess.Popen[bytes], progress: Progress) -> None:
    polls = 0
    while child.poll() is None:
        time.sleep(_POLL_SECONDS)
        polls += 1
        progress(polls / (polls + _POLLS_TO_HALF_WAY))

"""Writes the report from the window, in a child process so that the window never waits for it."""

from __future__ import annotations

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.preferences import language
from bpdesk.gui.tasks import Progress
from bpdesk.gui.widgets.file_dialogs import ask_to_save
from bpdesk.project.file import save_project
from bpdesk.project.project import Project

_USERS_ERROR = 2


def ask_for_report(document: Document, parent: QWidget) -> None:
    kinds = {".docx": tr("Word document"), ".pdf": tr("PDF document"), ".html": tr("Web page")}
    if path := ask_to_save(parent, tr("Write the report"), document.project.name, kinds):
        document.tasks.write(path, partial(_write, document.project, path, language()))


def _write(project: Project, path: Path, code: str, progress: Progress) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy, said = Path(folder, "project.bpdesk"), Path(folder, "said.txt")
        save_project(replace(project, runs=(project.trained_run,), current=0), copy)
        command = [sys.executable, "-m", "bpdesk", "report", str(copy), "-o", str(path), "--language", code]
        with said.open("wb") as log, subprocess.Popen(command, stderr=log) as child:
            try:
                _wait(child, progress)
            finally:
                child.kill()
        cause = said.read_text(encoding="utf-8", errors="replace").strip()
    if child.returncode == _USERS_ERROR:
        raise BpdeskError("report_failed", "The report was not written. {cause}", cause=cause.rpartition("bpdesk: ")[2])
    if child.returncode:
        raise RuntimeError(cause)


def _wait(child: subprocess.Popen[bytes], progress: Progress) -> None:
    turns = 0
    while child.poll() is None:
        time.sleep(0.05)
        turns += 1
        progress(turns / (turns + 20))

"""Asking for a file, starting in the folder last used."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from bpdesk.core.messages import tr
from bpdesk.gui.preferences import recall, remember


def ask_to_open(parent: QWidget, title: str, kind: str, suffixes: Iterable[str]) -> Path | None:
    filters = [f"{kind} ({' '.join(f'*{suffix}' for suffix in suffixes)})", f"{tr('All files')} (*)"]
    chosen, _ = QFileDialog.getOpenFileName(parent, title, recall("folder", ""), ";;".join(filters))
    return _remembered(chosen)


def ask_to_save(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps a suffix to its description. The path returned always has one of those suffixes."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    dialog = QFileDialog(parent, title, recall("folder", ""))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(re.sub(r'[\\/:*?"<>|.]', "_", name))
    path = _remembered(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path is None or path.suffix.lower() in kinds:
        return path
    # "mix 1.5" has no real suffix. Ask again with one, so that the dialog checks for a file of that name.
    path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
    return ask_to_save(parent, title, path.stem, kinds) if path.exists() else path


def _remembered(chosen: str) -> Path | None:
    if not chosen:
        return None
    remember("folder", str(Path(chosen).parent))
    return Path(chosen)

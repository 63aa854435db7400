"""Asking for several rasters at once."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from bpdesk.core.messages import tr
from bpdesk.gui.preferences import recall, remember
from bpdesk.maps.rasters import RASTER_SUFFIXES


def ask_for_rasters(parent: QWidget) -> list[Path]:
    filters = [f"{tr('Rasters')} ({' '.join(f'*{suffix}' for suffix in RASTER_SUFFIXES)})", f"{tr('All files')} (*)"]
    chosen, _ = QFileDialog.getOpenFileNames(parent, tr("Add rasters"), recall("folder", ""), ";;".join(filters))
    if chosen:
        remember("folder", str(Path(chosen[0]).parent))
    return list(map(Path, chosen))

"""The run sheet that goes to the laboratory, for a printer or as a PDF."""

from datetime import date
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFont, QGuiApplication, QPagedPaintDevice, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from bpdesk.charts.pdf_text import searchable
from bpdesk.core.messages import tr
from bpdesk.data.atomic import replacing
from bpdesk.data.formulas.columns import measured_for, result_names
from bpdesk.data.table import Table
from bpdesk.project.campaign import heading_of
from bpdesk.project.project import Project

_MOST_COLUMNS_UPRIGHT = 8
_POINTS = 9
_SHARE_TO_WRITE = 1.5  # A result's column is this much wider than a factor's.


def print_sheet(project: Project, sheet: Table, device: QPagedPaintDevice) -> None:
    """Every setting in full, and room to write the results. Predictions are left off, so that they sway nobody."""
    results = result_names(project.table, project.roles)
    names = [sheet.names[0], *measured_for(project.table, project.roles.inputs), *results]
    columns = list(filter(None, map(sheet.find, names)))
    if len(columns) > _MOST_COLUMNS_UPRIGHT:
        device.setPageOrientation(QPageLayout.Orientation.Landscape)
    shares = [_SHARE_TO_WRITE if column.name in results else 1 for column in columns]
    header = "".join(
        f'<th width="{100 * share / sum(shares):.1f}%">{escape(heading_of(column))}</th>'
        for column, share in zip(columns, shares, strict=True)
    )
    lines = ("".join(f'<td align="center">{escape(c.text(row))}</td>' for c in columns) for row in range(sheet.rows))
    about = " · ".join([tr("Run sheet"), date.today().isoformat(), tr("Do the runs in this order.")])
    document = QTextDocument()
    document.setDefaultFont(QFont(QGuiApplication.font().families(), _POINTS))
    document.setHtml(
        f"<h2>{escape(project.name)}</h2><p>{escape(about)}</p>"
        '<table width="100%" border="1" cellpadding="6" style="border-collapse: collapse; border-color: gray">'
        f"<thead><tr>{header}</tr></thead>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
    )
    document.print_(device)


def write_sheet(project: Project, sheet: Table, path: Path) -> None:
    # Through memory, because QPdfWriter would not tell of a full disk.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    print_sheet(project, sheet, writer)
    with replacing(path) as temporary:
        temporary.write_bytes(searchable(bytes(buffer.data().data()), QGuiApplication.font()))

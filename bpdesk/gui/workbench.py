"""An open project: the side panel and the pages."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSplitter, QStackedWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import phrase, tr
from bpdesk.gui.document import Document
from bpdesk.gui.exporting.figure_dialog import offer_export
from bpdesk.gui.exporting.figure_editor import FigureFollower
from bpdesk.gui.pages.page import Page
from bpdesk.gui.panel.side_panel import SidePanel
from bpdesk.gui.preferences import recall, remember
from bpdesk.gui.widgets.basics import boxed, column, tab_bar
from bpdesk.project.campaign import plan_of

# The page with key "data" is the class DataPage in pages/data/page.py. Each is imported when first shown.
PAGES = {
    "data": phrase("Data"),
    "training": phrase("Training"),
    "results": phrase("Results"),
    "explore": phrase("Explore"),
    "predict": phrase("Predict"),
    "optimize": phrase("Optimize"),
    "compare": phrase("Compare"),
}
_PANEL_WIDTH = 336


class Workbench(QSplitter):
    def __init__(self, document: Document, first_page: str | None = None) -> None:
        super().__init__()
        self._document = document
        self._pages: dict[str, Page] = {}
        offer_export(document)
        FigureFollower(document, self)
        self.panel = SidePanel(document)
        self.tabs = tab_bar(name=tr("Pages"))
        self.tabs.setObjectName("pages")
        self._stack = QStackedWidget()
        for number, (key, title) in enumerate(PAGES.items(), 1):
            self.tabs.setTabToolTip(self.tabs.addTab(str(title)), f"Ctrl+{number}")
            QShortcut(QKeySequence(f"Ctrl+{number}"), self, partial(self.show_page, key))
        pages = column(self.tabs, (self._stack, 1), margin=(SPACE.s, SPACE.xs, SPACE.m, SPACE.m))
        self.addWidget(self.panel)
        self.addWidget(boxed(pages))
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        self.setSizes([recall("panel_width", _PANEL_WIDTH), 1000])
        first_page = first_page or ("data" if plan_of(document.project) and not document.project.run else None)
        self.tabs.setCurrentIndex(list(PAGES).index(first_page or ("results" if document.project.run else "training")))
        self.tabs.currentChanged.connect(self._show_tab)
        document.page_requested.connect(self.show_page)
        document.trainer.state_changed.connect(self._watch_training)
        # Making the panel and a page in one turn of the event loop would be felt. A delay of 0 may not end the turn.
        QTimer.singleShot(1, self, self._show_tab)

    @property
    def current_page(self) -> str:
        return list(PAGES)[self.tabs.currentIndex()]

    def page(self, key: str) -> Page:
        if key not in self._pages:
            module = import_module(f"bpdesk.gui.pages.{key}.page")
            self._pages[key] = getattr(module, f"{key.title()}Page")(self._document, self._stack)
            self._stack.addWidget(self._pages[key])
        return self._pages[key]

    def show_page(self, key: str, payload: object = None) -> None:
        self.tabs.setCurrentIndex(list(PAGES).index(key))
        self._stack.setCurrentWidget(self.page(key))
        if payload is not None:
            self.page(key).receive(payload)

    def remember_layout(self) -> None:
        if self.panel.isVisible():
            remember("panel_width", self.panel.width())

    def _show_tab(self) -> None:
        if self._document.is_open:
            self._stack.setCurrentWidget(self.page(self.current_page))

    def _watch_training(self) -> None:
        trainer = self._document.trainer
        if trainer.state == "running" and trainer.snapshot is None:
            self.show_page("training")

"""A step's formula, and a line of numbers for each neuron or weight."""

import html

from PySide6.QtCore import QUrl, Signal
from PySide6.QtWidgets import QFrame, QTextBrowser

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.charts.topology import Weight
from bpdesk.core.messages import tr
from bpdesk.gui.widgets.basics import column, label, named, set_look
from bpdesk.lesson.working import Line, Working


class WorkingCard(QFrame):
    """Shows a `Working`. A weight's name is a link that chooses it."""

    weight_picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        set_look(self, "card")
        self._shown: tuple[Line, ...] = ()
        self.formula = label(look="heading", wrap=True)
        self.explanation = label(look="muted", wrap=True)
        self.lines = named(QTextBrowser(openLinks=False), tr("Calculation for this row"))
        self.lines.setStyleSheet("QTextBrowser { border: none; padding: 0; background: transparent; }")
        self.lines.document().setDocumentMargin(0)
        self.lines.anchorClicked.connect(self._pick)
        self.setLayout(column(self.formula, self.explanation, (self.lines, 1), spacing=SPACE.xs, margin=SPACE.m))

    def show_working(self, working: Working, chosen: Weight) -> None:
        self._shown = working.lines
        self.formula.setText(working.formula)
        self.explanation.setText(str(working.explanation))
        rows = "".join(_table_row(index, line, line.weight == chosen) for index, line in enumerate(working.lines))
        self.lines.setHtml(f'<table width="100%" cellspacing="0" cellpadding="3">{rows}</table>')
        self.lines.scrollToAnchor("chosen")

    def _pick(self, link: QUrl) -> None:
        if weight := self._shown[int(link.fragment())].weight:
            self.weight_picked.emit(Weight(*weight))


def _table_row(index: int, line: Line, chosen: bool) -> str:
    colours = theme.current()
    name, text = (html.escape(part).replace("\n", "<br>") for part in (line.name, line.text))
    if line.weight:
        anchor = 'name="chosen"' if chosen else ""
        name = f'<a href="#{index}" {anchor} style="color: {colours.accent}; text-decoration: none">{name}</a>'
    stripe = colours.surface if index % 2 else colours.raised
    fill = theme.blend(colours.surface, colours.accent, 0.2) if chosen else stripe
    return f'<tr bgcolor="{fill}"><td width="26%">{name}</td><td>{text}</td></tr>'

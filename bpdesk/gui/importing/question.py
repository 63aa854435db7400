"""Asks which way a file is meant, or says why it cannot be read as chosen."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase, tr
from bpdesk.data.reading import AmbiguousFile, Choice, ReadOptions
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import ElidedLabel, boxed, button, clear, column, label, row, scrolled, set_look


class Question(QWidget):
    answered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._heading = label(look="heading")
        self.banner = Banner()
        self.buttons: list[QPushButton] = []
        self._choices = column()
        self.setLayout(column(self._heading, self.banner, (scrolled(boxed(self._choices)), 1), spacing=SPACE.m))

    def ask(self, error: BpdeskError, given: ReadOptions) -> None:
        if isinstance(error, AmbiguousFile):
            self._heading.setText(tr("How should this be read?"))
            self.banner.say(error.question, "info")
            choices = error.choices
        else:
            self._heading.setText(tr("It cannot be read this way"))
            self.banner.say(error.message)
            go_back = Choice(phrase("Go back to the automatic choices"), ReadOptions())
            choices = () if given == ReadOptions() else (go_back,)
        clear(self._choices)
        self.buttons = [self._tile(choice) for choice in choices]
        for tile in self.buttons:
            self._choices.addWidget(tile)
        self._choices.addStretch(1)

    def _tile(self, choice: Choice) -> QPushButton:
        tile = button("", partial(self.answered.emit, choice.options))
        set_look(tile, "tile")
        tile.setAccessibleName(str(choice.label))
        layout = row(ElidedLabel(choice.label), margin=SPACE.m)
        tile.setLayout(layout)
        tile.setMinimumHeight(layout.sizeHint().height())
        return tile

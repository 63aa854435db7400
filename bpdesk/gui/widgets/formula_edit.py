"""A field for a formula, which completes names and underlines a fault."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QTextEdit

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE, blend
from bpdesk.data.formulas.tree import FUNCTIONS, spelled
from bpdesk.gui.widgets.basics import named

_LINES = 3
# The start of a name, with its opening quote if it has one. Digits in front of it are a factor.
_BEGUN = re.compile(r'"?([^\W\d]\w*)$')
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_FOR_THE_LIST = (*_ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Escape)


class FormulaEdit(QPlainTextEdit):
    """Names that contain what is being typed are offered; Down offers all. Enter emits `entered`."""

    entered = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(tabChangesFocus=True)
        named(self, name)
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + SPACE.l)
        self._choices = QStringListModel(self)
        self.completer = QCompleter(self._choices, self)
        self.completer.setWidget(self)
        self.completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.completer.activated.connect(self._complete)
        self.textChanged.connect(self._follow_typing)

    def set_names(self, names: Sequence[str]) -> None:
        self._choices.setStringList([*map(spelled, names), *(f"{function}(" for function in FUNCTIONS)])

    def set_formula(self, text: str) -> None:
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._hide_list()

    def mark(self, start: int = 0, end: int = 0) -> None:
        """Underline these characters, or none. A fault at the very end marks the last one."""
        text = self.toPlainText()
        start = max(min(start, end - 1), 0)
        selection = QTextEdit.ExtraSelection()
        cursor = self.textCursor()
        cursor.setPosition(_qt_length(text[:start]))
        cursor.setPosition(_qt_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        colours, look = theme.current(), QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(QColor(colours.danger))
        look.setBackground(QColor(blend(colours.surface, colours.danger, 0.15)))
        selection.cursor, selection.format = cursor, look
        self.setExtraSelections([selection] if end else [])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        if popup and popup.isVisible() and event.key() in _FOR_THE_LIST:
            event.ignore()
        elif event.key() in _ENTER:
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Down and self.textCursor().atEnd():
            self._offer(self._begun()[1])
        else:
            super().keyPressEvent(event)

    def _begun(self) -> tuple[str, str]:
        """What a completion replaces, and the letters of it."""
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
        found = _BEGUN.search(cursor.selectedText())
        return (found[0], found[1]) if found else ("", "")

    def _follow_typing(self) -> None:
        letters = self._begun()[1]
        if letters and self.hasFocus() and letters not in self._choices.stringList():
            self._offer(letters)
        else:
            self._hide_list()

    def _offer(self, letters: str) -> None:
        self.completer.setCompletionPrefix(letters)
        self.completer.complete(self.rect())
        if popup := self.completer.popup():
            popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _hide_list(self) -> None:
        if popup := self.completer.popup():
            popup.hide()

    def _complete(self, choice: str) -> None:
        cursor = self.textCursor()
        cursor.setPosition(cursor.position() - _qt_length(self._begun()[0]), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(choice)
        self.setTextCursor(cursor)


def _qt_length(text: str) -> int:
    """Qt counts a rare character twice."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2

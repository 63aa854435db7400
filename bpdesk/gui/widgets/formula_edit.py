"""A field for a formula, which completes names and underlines a fault."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent, QTextCharFormat, QTextCursor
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
    """Names that contain what is being typed are offered; Down offers all. Enter emits `entered`.

    With `many`, it holds a formula on each line and grows with its card, and Enter starts a new line.
    """

    entered = Signal()

    def __init__(self, name: str, many: bool = False) -> None:
        super().__init__(tabChangesFocus=True)
        named(self, name)
        self._many = many
        if not many:
            self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + SPACE.l)
        self._choices = QStringListModel(self)
        self.completer = QCompleter(self._choices, self)
        self.completer.setWidget(self)
        self.completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.completer.activated.connect(self._complete)
        self.textChanged.connect(self._follow_typing)

    def set_names(self, names: Sequence[str]) -> None:
        choices = [*map(spelled, names), *(f"{function}(" for function in FUNCTIONS)]
        if choices != self._choices.stringList():
            was_offering = self._is_offering()
            self._choices.setStringList(choices)
            if was_offering:
                self._follow_typing()

    def set_formula(self, text: str) -> None:
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._hide_list()

    def replace_text(self, text: str) -> None:
        """While the user may be typing: the cursor keeps its line and its place in it."""
        number, place = self.textCursor().blockNumber(), self.textCursor().positionInBlock()
        self.set_formula(text)
        if (line := self.document().findBlockByNumber(number)).isValid():
            cursor = self.textCursor()
            cursor.setPosition(line.position() + min(place, line.length() - 1))
            self.setTextCursor(cursor)

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self._cursor_over(start, end))
        self.setFocus()

    def mark(self, start: int = 0, end: int = 0) -> None:
        """Underline these characters, or none."""
        self.mark_all([(start, end)] if end else [])

    def mark_all(self, faults: Sequence[tuple[int, int]], names: Sequence[tuple[int, int]] = ()) -> None:
        """Underline the faults, and colour the new `names`. A fault at the end of a line marks its last character."""
        colours, look = theme.current(), QTextCharFormat()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(QColor(colours.danger))
        look.setBackground(QColor(blend(colours.surface, colours.danger, 0.15)))
        coloured = QTextCharFormat()
        coloured.setForeground(QColor(colours.accent))
        selections = []
        for spans, form in ((names, coloured), (faults, look)):
            for start, end in spans:
                selections.append(selection := QTextEdit.ExtraSelection())
                selection.cursor, selection.format = self._cursor_over(max(min(start, end - 1), 0), end), form
        self.setExtraSelections(selections)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_offering() and event.key() in _FOR_THE_LIST:
            event.ignore()
        elif event.key() in _ENTER and not self._many:
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Down and self.textCursor().atEnd():
            self._offer(self._begun()[1])
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_offering():  # The list stays under the cursor.
            self._offer(self._begun()[1])

    def _is_offering(self) -> bool:
        return bool((popup := self.completer.popup()) and popup.isVisible())

    def _cursor_over(self, start: int, end: int) -> QTextCursor:
        text, cursor = self.toPlainText(), self.textCursor()
        cursor.setPosition(_qt_length(text[:start]))
        cursor.setPosition(_qt_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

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
        place = self.rect()
        if self._many:
            place.setBottom(self.viewport().y() + self.cursorRect().bottom() + SPACE.s)
        self.completer.complete(place)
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

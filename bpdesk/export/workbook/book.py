"""The workbook's sheets and cell formats, and the ways of putting text in a cell that keep it text."""

from collections.abc import Mapping, Sequence
from typing import Any

from xlsxwriter.utility import xl_col_to_name

from bpdesk.core.messages import tr

LOOKS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 18},
    "muted": {"font_color": "#5D6879"},
    "strong": {"bold": True},
    "heading": {"bold": True, "font_color": "#FFFFFF", "bg_color": "#2B3A55"},
    "line": {"bottom": 1, "bottom_color": "#D9DEE7"},
    "input": {"bg_color": "#FFF9E3", "font_color": "#1A46B0", "border": 1, "border_color": "#E0D3A0", "align": "right"},
    "result": {"bold": True, "bg_color": "#EAF1FD", "align": "right"},
    "large": {"font_size": 13},
    "good": {"font_color": "#0A6349", "bg_color": "#E6F4EF"},
    "warning": {"font_color": "#7A4A00", "bg_color": "#FDE9C4"},
    "wrap": {"text_wrap": True},
    "left": {"align": "left", "indent": 1},
    "right": {"align": "right"},
    "filtered": {"align": "right", "indent": 2},  # Clear of the filter's button.
    "top": {"valign": "top"},
}


class Book:
    def __init__(self, workbook: Any) -> None:
        self.workbook = workbook
        self.calculator = workbook.add_worksheet(tr("Calculator"))
        self.cases = workbook.add_worksheet(tr("Many cases"))
        self.working = workbook.add_worksheet(tr("Working"))
        self.weights = workbook.add_worksheet(tr("Weights"))
        self.lists = workbook.add_worksheet(tr("Lists"))
        self._looks: dict[tuple[str, str], Any] = {}
        self._list_count = 0

    def look(self, names: str, digits: str = "General") -> Any:
        """The `LOOKS` named, combined, with a number format."""
        if (names, digits) not in self._looks:
            properties = {"font_color": "#1B2330", "valign": "vcenter", "num_format": digits}
            for name in names.split():
                properties |= LOOKS[name]
            self._looks[names, digits] = self.workbook.add_format(properties)
        return self._looks[names, digits]

    def highlight(self, sheet: Any, cells: tuple[int, int, int, int], condition: str, name: str = "warning") -> None:
        look = self.workbook.add_format(LOOKS[name])
        sheet.conditional_format(*cells, {"type": "formula", "criteria": f"={condition}", "format": look})

    def add_list(self, title: object, items: Sequence[str | float]) -> str:
        """Write a list in the next column of the sheet of lists, and give its range."""
        column = self._list_count
        self._list_count += 1
        self.lists.set_column(column, column, 18)
        put_text(self.lists, 0, column, title, self.look("heading"))
        for row, item in enumerate(items, 1):
            if not isinstance(item, str):
                self.lists.write_number(row, column, item)
            elif item:
                put_text(self.lists, row, column, item, self.look("", "@"))
        return address(self.lists, 1, column, (len(items), column))

    def add_cells(self, title: object, items: Sequence[str]) -> list[str]:
        """The same, but give each item's cell."""
        self.add_list(title, items)
        return [address(self.lists, row + 1, self._list_count - 1) for row in range(len(items))]


def put_text(sheet: Any, row: int, column: int, text: object, look: Any = None) -> None:
    letters = str(text)
    if letters.startswith("<r>") and letters.endswith("</r>"):  # XlsxWriter would take this for ready-made XML.
        sheet.write_rich_string(row, column, letters[:1], letters[1:2], letters[2:], *([look] if look else []))
    else:
        sheet.write_string(row, column, letters, look)


def literal(text: object) -> str:
    """Text inside a formula."""
    return '"' + str(text).replace('"', '""') + '"'


def first_that_holds(texts: Mapping[str, object]) -> str:
    """A formula for the text of the first condition that holds, or else for no text."""
    return "".join(f"IF({test},{literal(text)}," for test, text in texts.items()) + '""' + ")" * len(texts)


def whole_column(sheet: Any, column: int) -> str:
    """No moving, inserting or deleting of rows changes such a reference."""
    letters = xl_col_to_name(column)
    return f"'{sheet.name}'!${letters}:${letters}"


def address(sheet: Any, row: int, column: int, last: tuple[int, int] | None = None) -> str:
    """A cell, or the range up to `last`, as other sheets refer to it."""
    corners = [(row, column), *([last] if last else [])]
    return f"'{sheet.name}'!" + ":".join(f"${xl_col_to_name(column)}${row + 1}" for row, column in corners)

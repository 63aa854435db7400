"""The formulas that turn what was typed into a number: a date into seconds, and a text into the code of its level."""

from __future__ import annotations

from collections.abc import Sequence

from bpdesk.core.messages import phrase
from bpdesk.data.variables import Variable
from bpdesk.export.matching import folded_codes, replacements
from bpdesk.export.workbook.book import Book, address, put_text

UNUSABLE = '"?"'
_DAYS_TO_1970, _DAY_SECONDS = 25_569, 86_400
_MOST_NESTED = 40  # Excel allows 64 levels of functions.


def in_sheet_units(variable: Variable, value: float) -> float:
    return value / _DAY_SECONDS + _DAYS_TO_1970 if variable.kind == "date" else value


def number_formula(variable: Variable, typed: str) -> str:
    """Like `Levels.formula`, it gives "" for an empty cell and `UNUSABLE` for one that makes no sense."""
    number = f"IF(ISNUMBER({typed}),{typed},VALUE({typed}))"
    if variable.kind == "date":
        number = f"ROUND(({number}-{_DAYS_TO_1970})*{_DAY_SECONDS},3)"
    return f'IFERROR(IF(TRIM({typed})="","",{number}),{UNUSABLE})'


class Lists:
    """Puts lists side by side on their sheet."""

    def __init__(self, book: Book) -> None:
        self._book, self._column = book, 0

    def add(self, title: object, items: Sequence[str | int]) -> str:
        """Gives the list's range."""
        sheet, column = self._book.lists, self._column
        self._column += 1
        sheet.set_column(column, column, 18)
        put_text(sheet, 0, column, title, self._book.look("heading"))
        for row, item in enumerate(items, 1):
            if isinstance(item, int):
                sheet.write_number(row, column, item)
            elif item:
                put_text(sheet, row, column, item, self._book.look("", "@"))
        return address(sheet, 1, column, (len(items), column))

    def add_cells(self, title: object, items: Sequence[str]) -> list[str]:
        self.add(title, items)
        return [address(self._book.lists, row + 1, self._column - 1) for row in range(len(items))]


class Levels:
    """Finds the level of one text input. It uses EXACT, since MATCH would take * and ? for wildcards."""

    def __init__(self, variable: Variable, lists: Lists) -> None:
        keys = folded_codes(variable)
        self.choices = lists.add(variable.name, variable.levels)
        self._codes = lists.add(phrase("Code"), range(len(variable.levels)))
        self._keys = lists.add(phrase("Plain form"), list(keys))
        self._key_codes = lists.add(phrase("Code"), list(keys.values()))
        pairs = {old: new for old, new in replacements([variable]).items() if old == old.lower()}
        olds, news = lists.add_cells(phrase("Replace"), list(pairs)), lists.add_cells(phrase("By"), [*pairs.values()])
        self._pairs = list(zip(olds, news, strict=True))
        self.cells_needed = -(-len(pairs) // _MOST_NESTED)

    def folding(self, typed: str, cells: Sequence[str]) -> list[str]:
        """Formulas for `cells`, the last of which holds the text in its plain form."""
        formulas = []
        for index, formula in enumerate([f'LOWER({typed}&"")', *cells[:-1]]):
            for old, new in self._pairs[index * _MOST_NESTED : (index + 1) * _MOST_NESTED]:
                formula = f'SUBSTITUTE({formula},{old},{new}&"")'
            formulas.append(formula)
        return formulas

    def formula(self, typed: str, folded: str) -> str:
        code = UNUSABLE
        for texts, codes, text in ((self._keys, self._key_codes, folded), (self.choices, self._codes, f'{typed}&""')):
            same = f"EXACT({texts},{text})"
            code = f"IF(SUMPRODUCT(--{same})>0,SUMPRODUCT({same}*{codes}),{code})"
        return f'IFERROR(IF({folded}="","",{code}),{UNUSABLE})'

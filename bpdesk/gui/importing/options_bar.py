"""The choices that reading made, each of which the user can overrule."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.reading import ReadOptions, Source
from bpdesk.data.reading.formats.delimited import ALIGNED
from bpdesk.gui.widgets.basics import Chooser, boxed, button, column, label, named, row

ENCODING_LABELS = {
    **{name: name.upper() for name in ("utf-8", "utf-16", "gb18030")},
    **{"cp950": "BIG5 (CP950)", "cp932": "Shift JIS (CP932)", "cp949": "EUC-KR (CP949)"},
    **{name: name.upper() for name in ("cp1252", "cp1250", "cp1251")},
}
_SHOWN_FOR = {
    "text": ("range", "header", "orientation", "separator", "decimal", "encoding"),
    "workbook": ("sheet", "range", "header", "orientation"),
    "matlab": ("variables", "orientation"),
    "arff": ("encoding",),
    "spss": (),
}


class OptionsBar(QWidget):
    """`editors` are named as the fields of `ReadOptions`. `changed` gives the options to read with."""

    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._given = ReadOptions()
        self._choices: dict[str, dict[Any, str]] = {
            "sheet": {},
            "header": {0: tr("None"), **{count: str(count) for count in range(1, 5)}},
            "orientation": {"rows": tr("A row"), "columns": tr("A column")},
            "separator": {
                ",": tr("Comma"),
                ";": tr("Semicolon"),
                "\t": tr("Tab"),
                " ": tr("Spaces"),
                ALIGNED: tr("Two or more spaces"),
                "|": "|",
            },
            "decimal": {None: tr("Automatic"), ".": "1.5", ",": "1,5"},
            "encoding": dict(ENCODING_LABELS),
        }
        titles = {
            "sheet": tr("Sheet"),
            "variables": tr("Variables, inputs first"),
            "range": tr("Range"),
            "header": tr("Header rows"),
            "orientation": tr("A sample is"),
            "separator": tr("Separator"),
            "decimal": tr("Decimal mark"),
            "encoding": tr("Encoding"),
        }
        self.editors = {name: self._editor(name, title) for name, title in titles.items()}
        self._fields = {
            name: boxed(column(label(titles[name], "muted"), editor, spacing=SPACE.xs))
            for name, editor in self.editors.items()
        }
        for field in self._fields.values():
            field.hide()
        self.reset = button(tr("Detect again"), lambda: self.changed.emit(ReadOptions()), "link")
        self.setLayout(row(*self._fields.values(), None, column(None, self.reset)))

    def show_options(self, source: Source, given: ReadOptions, found: ReadOptions | None) -> None:
        self._given = given
        self._choices["sheet"] = {name: name for name in source.parts}
        self.reset.setVisible(given != ReadOptions())
        for name, editor in self.editors.items():
            self._fields[name].setVisible(name in _SHOWN_FOR[source.format])
            value = getattr(found or given, name)
            if isinstance(editor, QLineEdit):
                editor.setText(", ".join(value) if isinstance(value, tuple) else value or "")
            else:
                choices = self._choices[name]
                if value not in choices:
                    choices = {value: tr("Automatic") if value is None else str(value)} | choices
                editor.set_choices(choices.items())
                editor.set_value(value)

    def _editor(self, name: str, title: str) -> Chooser | QLineEdit:
        if name in self._choices:
            chooser = Chooser(title, letters=14 if name == "sheet" else 6)
            chooser.activated.connect(lambda: self.change(name, chooser.value))
            return chooser
        line = named(QLineEdit(placeholderText=tr("Automatic")), title)
        line.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
        line.setFixedWidth(line.fontMetrics().horizontalAdvance("0" * (14 if name == "range" else 30)))
        line.editingFinished.connect(partial(self._take_text, name, line))
        return line

    def _take_text(self, name: str, line: QLineEdit) -> None:
        if line.isModified():
            line.setModified(False)
            text = line.text().strip()
            self.change(name, (tuple(text.replace(",", " ").split()) if name == "variables" else text) or None)

    def change(self, name: str, value: Any) -> None:
        """Ask for a reading with this option changed."""
        options = self._given
        sheet = self.editors["sheet"]
        if name == "sheet":  # What was chosen for one sheet says nothing of another.
            options = ReadOptions()
        elif isinstance(sheet, Chooser):
            options = replace(options, sheet=sheet.value)
        self.changed.emit(replace(options, **{name: value}))

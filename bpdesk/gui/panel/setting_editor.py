"""One setting's label, control and inline error."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSizePolicy, QWidget

from bpdesk.charts.theme import enlarged
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.values import as_typed, choices_of
from bpdesk.engine.defaults import resolved
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.basics import Chooser, column, label, row, set_look, tooltip
from bpdesk.project.starting import with_settings

_LABEL_WIDTH = 106
# A choice that is wider than this would be cut short beside its label, so it goes below it.
_WIDEST_CHOICE = 156


def change_setting(document: Document, key: str, value: object) -> None:
    settings = document.project.settings.changed(**{key: value})
    document.edit(str(about(key).label), settings=settings, roles=with_settings(document.project, settings).roles)


class SettingEditor(QWidget):
    """Numbers are typed as text: a spin box would round 0.001 to 0, and cannot take 1e-5."""

    def __init__(self, key: str, document: Document) -> None:
        super().__init__()
        self._key, self._document = key, document
        self._shown: object = object()  # equal to no value
        info, field = about(key), Settings.model_fields[key]
        self.control: Chooser | QCheckBox | QLineEdit
        if choices := choices_of(field):
            self.control = chooser = Chooser(info.label, ((name, info.choices.get(name, name)) for name in choices), 4)
            chooser.activated.connect(self._commit)
        elif field.annotation is bool:
            self.control = QCheckBox()
            self.control.clicked.connect(self._commit)
        else:
            self.control = QLineEdit()
            self.control.editingFinished.connect(self._commit)
        self.control.setAccessibleName(str(info.label))
        self.control.setAccessibleDescription(str(info.help))
        self.control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setToolTip(tooltip(f"{info.help}\n({key})"))
        name = label(info.label, "muted", wrap=True)
        self.error = label(look="error", wrap=True)
        self.error.hide()
        if any(self.fontMetrics().horizontalAdvance(str(text)) > _WIDEST_CHOICE for text in info.choices.values()):
            self.setLayout(column(name, self.control, self.error, spacing=2))
        else:
            name.setFixedWidth(enlarged(_LABEL_WIDTH))
            self.setLayout(column(row(name, (self.control, 1), spacing=4), self.error, spacing=2))

    def refresh(self) -> None:
        settings = self._document.project.settings
        value = getattr(settings, self._key)
        if isinstance(self.control, Chooser):
            self.control.set_value(value)
        elif isinstance(self.control, QCheckBox):
            self.control.setChecked(value)
        else:
            chosen = getattr(resolved(settings), self._key)
            self.control.setPlaceholderText(
                tr("automatic") if chosen is None else tr("{value} (default)", value=as_typed(chosen))
            )
            # What is being typed survives changes to other things, such as a run that ends.
            if value != self._shown or not self.control.isModified():
                self.control.setText("" if value is None else as_typed(value))
                self._show_error("")
        self._shown = value

    def _commit(self) -> None:
        control = self.control
        if isinstance(control, Chooser):
            value = control.value
        elif isinstance(control, QCheckBox):
            value = control.isChecked()
        elif control.isModified() and self._document.is_open:
            value = control.text()
        else:
            return
        try:
            change_setting(self._document, self._key, value)
        except BpdeskError as error:
            self._show_error(str(error))
            return
        if isinstance(control, QLineEdit):
            control.setModified(False)
        self.refresh()

    def _show_error(self, text: str) -> None:
        self.error.setText(text)
        self.error.setVisible(bool(text))
        set_look(self.control, "invalid" if text else "")

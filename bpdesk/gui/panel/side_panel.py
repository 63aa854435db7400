"""The parameter panel, made from the settings' own declarations."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QPushButton, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.about import Section
from bpdesk.gui.document import Document
from bpdesk.gui.panel.column_roles import ColumnRoles
from bpdesk.gui.panel.run_list import RunList
from bpdesk.gui.panel.setting_editor import SettingEditor
from bpdesk.gui.panel.size_rules import SizeRules
from bpdesk.gui.preferences import recall, remember
from bpdesk.gui.style import icon
from bpdesk.gui.widgets.basics import boxed, button, column, label, row, scrolled, set_look

_NARROWEST = 290


class SidePanel(QFrame):
    """Shows only the settings that have an effect. The help of the one in use stands at the foot."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        set_look(self, "side")
        self.setMinimumWidth(_NARROWEST)
        self._document = document
        self.editors = {key: SettingEditor(key, document) for key in Settings.model_fields}
        self.roles, self.size_rules = ColumnRoles(document), SizeRules(document)
        self.runs = RunList(document)
        after: dict[str, QWidget] = {"task": self.roles, "hidden": self.size_rules}
        bodies = {section: column(spacing=SPACE.xs + 2) for section in Section}
        for key, editor in self.editors.items():
            bodies[about(key).section].addWidget(editor)
            if key in after:
                bodies[about(key).section].addWidget(after[key])
        self._sections = {section: _Section(section, body) for section, body in bodies.items()}
        self._all_shown = recall("all_settings", False)
        self.more = button("", self._toggle_advanced, "link")
        content = column(*self._sections.values(), row(self.more, None), None, spacing=SPACE.xs)
        content.setContentsMargins(SPACE.m, SPACE.s, SPACE.m, SPACE.s)
        area = scrolled(boxed(content))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.help = label(look="muted", wrap=True)
        self._help_box = boxed(column(self.help, margin=SPACE.m), "footer")
        self._help_box.hide()
        self.setLayout(column((area, 1), self._help_box, self.runs, spacing=0))
        document.changed.connect(self._refresh)
        QApplication.instance().focusChanged.connect(self._show_help)  # type: ignore[union-attr]
        self._refresh()

    def _refresh(self) -> None:
        if not self._document.is_open:
            return
        settings = self._document.project.settings
        # An advanced setting that has been changed is never hidden.
        folded = {key for key, value in settings if about(key).advanced and value == Settings.model_fields[key].default}
        used = {key for key in self.editors if settings.uses(key)}
        shown = used if self._all_shown else used - folded
        for key, editor in self.editors.items():
            editor.setHidden(key not in shown)
            if key in shown:
                editor.refresh()
        self.size_rules.setHidden("hidden" not in shown)
        self.roles.refresh()
        self.runs.refresh()
        for section, widget in self._sections.items():
            widget.setHidden(all(about(key).section is not section for key in shown))
        self.more.setText(tr("Fewer settings") if self._all_shown else tr("More settings"))
        self.more.setHidden(not folded & used)

    def _toggle_advanced(self) -> None:
        self._all_shown = not self._all_shown
        remember("all_settings", self._all_shown)
        self._refresh()

    def _show_help(self, _old: QWidget | None, focused: QWidget | None) -> None:
        text = focused.accessibleDescription() if focused and self.isAncestorOf(focused) else ""
        self.help.setText(text)
        self._help_box.setVisible(bool(text))


class _Section(QWidget):
    """A heading that folds its settings away."""

    def __init__(self, section: Section, body: QLayout) -> None:
        super().__init__()
        self._key = f"folded/{section.name}"
        body.setContentsMargins(SPACE.xs, 0, 0, SPACE.s)
        self._body = boxed(body)
        self._heading = QPushButton(str(section.value))
        set_look(self._heading, "section")
        self._heading.clicked.connect(self._toggle)
        self.setLayout(column(self._heading, self._body, spacing=2))
        self._fold(recall(self._key, False))

    def _toggle(self) -> None:
        self._fold(not self._body.isHidden())
        remember(self._key, self._body.isHidden())

    def _fold(self, folded: bool) -> None:
        self._body.setHidden(folded)
        self._heading.setIcon(icon("chevron-right" if folded else "chevron-down"))

"""The parameter panel, made from the settings' own declarations."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QWidget

from bpdesk.charts.theme import SPACE, enlarged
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
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class SidePanel(QFrame):
    """Shows only the settings that have an effect. The help of the one in use stands at the foot."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        set_look(self, "side")
        self.setMinimumWidth(enlarged(_NARROWEST))
        self._document = document
        self.editors: dict[str, SettingEditor] = {}
        self.roles = ColumnRoles(document)
        self.size_rules = SizeRules(document)
        self.size_rules.setParent(self)
        self.size_rules.hide()
        self.runs = RunList(document)
        self._sections = {section: _Section(section) for section in Section}
        self._all_shown = recall("all_settings", False)
        self.more = button("", self._toggle_advanced, "link")
        margin = (SPACE.m, SPACE.s, SPACE.m, SPACE.s)
        content = column(*self._sections.values(), row(self.more, None), None, spacing=SPACE.xs, margin=margin)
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
        used = {key for key in Settings.model_fields if settings.uses(key)}
        shown = used if self._all_shown else used - folded
        if shown - self.editors.keys():
            self._add_editors(shown)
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

    def _add_editors(self, wanted: set[str]) -> None:
        """Make the wanted editors that do not exist yet. Making all fifty at once would hold up the window."""
        extras: dict[str, list[QWidget]] = {"task": [self.roles], "hidden": [self.size_rules]}
        for section, widget in self._sections.items():
            place = 0
            for key in (key for key in Settings.model_fields if about(key).section is section):
                if key in wanted and key not in self.editors:
                    self.editors[key] = SettingEditor(key, self._document)
                    for offset, part in enumerate([self.editors[key], *extras.get(key, [])]):
                        widget.body.insertWidget(place + offset, part)
                if key in self.editors:
                    place += 1 + len(extras.get(key, []))
        parts = [part for widget in self._sections.values() for part in widget.tab_stops()]
        for first, second in pairwise([*parts, self.more]):
            self.setTabOrder(first, second)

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

    def __init__(self, section: Section) -> None:
        super().__init__()
        self._key = f"folded/{section.name}"
        self.body = column(spacing=SPACE.xs + 2, margin=(SPACE.xs, 0, 0, SPACE.s))
        self._body = boxed(self.body)
        self._heading = QPushButton(str(section.value))
        set_look(self._heading, "section")
        self._heading.clicked.connect(self._toggle)
        self.setLayout(column(self._heading, self._body, spacing=2))
        self._fold(recall(self._key, False))

    def tab_stops(self) -> list[QWidget]:
        items = filter(None, map(self.body.itemAt, range(self.body.count())))
        rows = filter(None, (item.widget() for item in items))
        parts = [part for row in rows for part in (row, *row.findChildren(QWidget, options=_DIRECT))]
        return [self._heading, *(part for part in parts if part.focusPolicy() & Qt.FocusPolicy.TabFocus)]

    def _toggle(self) -> None:
        self._fold(not self._body.isHidden())
        remember(self._key, self._body.isHidden())

    def _fold(self, folded: bool) -> None:
        self._body.setHidden(folded)
        self._heading.setIcon(icon("chevron-right" if folded else "chevron-down"))

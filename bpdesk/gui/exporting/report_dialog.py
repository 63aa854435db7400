"""Choosing a report's style, its title and its sections."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QWidget,
)

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.results.verdict import VerdictBanner
from bpdesk.gui.preferences import language
from bpdesk.gui.widgets.basics import Chooser, button, card, column, label, named, row
from bpdesk.model.validation.check import can_check
from bpdesk.project.report_options import SECTION_NAMES, USUAL_SECTIONS, ReportOptions, Style
from bpdesk.report.contents import available_sections

_STYLES: dict[Style, tuple[Message, Message]] = {
    "full": (phrase("Full report"), phrase("The verdict, followed by all the evidence for it.")),
    "summary": (phrase("Summary"), phrase("The result and how far to trust it, on one page and in plain words.")),
    "paper": (phrase("Paper"), phrase("For a thesis or a journal: numbered figures, three-line tables and equations.")),
}
_SECTION_COLUMNS = 3
_COMMENT_LINES = 4


class _CheckOffer(VerdictBanner):
    """Shown only while the run lacks the check that a report's verdict rests on."""

    def refresh(self) -> None:
        if self._checking:
            super().refresh()
        elif (run := self._document.project.run) and can_check(run):
            text = tr("This network has not been checked, so the report cannot say how far to trust it.")
            self.say(text, "warning", [(tr("Check this network"), self.check)])
        else:
            self.hide()

    @property
    def is_checking(self) -> bool:
        return self._checking is not None


class ReportDialog(QDialog):
    """`save` is given the options and the language, and tells whether the user went through with it."""

    def __init__(
        self, document: Document, parent: QWidget, save: Callable[[Document, QWidget, ReportOptions, str], bool]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Write the report"))
        self._document, self._save = document, save
        project, saved = document.project, document.project.report
        self.styles = {style: QRadioButton(str(name)) for style, (name, _) in _STYLES.items()}
        self.title = named(QLineEdit(saved.title, placeholderText=project.name), tr("Title"))
        self.author = named(QLineEdit(saved.author), tr("Author"))
        self.comment = named(QPlainTextEdit(tabChangesFocus=True), tr("Comment"))
        self.comment.setPlainText(saved.comment)
        self.language = Chooser(tr("Language"), [("en", "English"), ("zh", "简体中文")])
        self.language.set_value(language())
        self.sections = {key: QCheckBox(str(SECTION_NAMES[key])) for key in available_sections(project)}
        self.offer = _CheckOffer(document)
        self.save_button = button(tr("Save…"), self._finish, "primary")
        self._about_sections = label(look="muted", wrap=True)
        self._lay_out()
        self.styles[saved.style].setChecked(True)
        self._tick(saved.chosen)
        document.changed.connect(self._refresh)
        document.jobs.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        group, styles = QButtonGroup(self), column()
        for style, choice in self.styles.items():
            group.addButton(choice)
            hint = label(_STYLES[style][1], "muted", wrap=True)
            hint.setContentsMargins(SPACE.xl - 2, 0, 0, 0)
            styles.addLayout(column(choice, hint, spacing=0))
        group.buttonToggled.connect(lambda _, checked: self._tick(USUAL_SECTIONS[self._style]) if checked else None)
        form = QFormLayout()
        for field in (self.title, self.author, self.comment, self.language):
            form.addRow(label(field.accessibleName()), field)
        self.comment.setFixedHeight(_COMMENT_LINES * self.fontMetrics().lineSpacing() + SPACE.m)
        ticks = QGridLayout()
        for place, tick in enumerate(self.sections.values()):
            ticks.addWidget(tick, *divmod(place, _SECTION_COLUMNS))
        top = row((card(styles, None, title=tr("Style")), 2), (card(form, None), 3), spacing=SPACE.m)
        sections = card(self._about_sections, ticks, title=tr("Sections"))
        buttons = row(None, button(tr("Cancel"), self.reject), self.save_button)
        self.setLayout(column(self.offer, top, sections, None, buttons, spacing=SPACE.m, margin=SPACE.l))
        self.save_button.setDefault(True)
        self.resize(880, 460)

    @property
    def _style(self) -> Style:
        return next(style for style, choice in self.styles.items() if choice.isChecked())

    @property
    def options(self) -> ReportOptions:
        usual = USUAL_SECTIONS[self._style]
        # A section with nothing in it yet stays as the style has it, ready for when the project has more.
        chosen = (usual - self.sections.keys()) | {key for key, tick in self.sections.items() if tick.isChecked()}
        texts = self.title.text().strip(), self.author.text().strip(), self.comment.toPlainText().strip()
        return ReportOptions(*texts, self._style, None if chosen == usual else chosen)

    def _tick(self, chosen: frozenset[str]) -> None:
        for key, tick in self.sections.items():
            tick.setChecked(key in chosen)
        after_page_one = tr("Sections that you tick are added after the summary page.")
        self._about_sections.setText(
            after_page_one if self._style == "summary" else tr("The verdict is always included.")
        )

    def _refresh(self) -> None:
        self.offer.refresh()
        self.save_button.setEnabled(not self.offer.is_checking)

    def _finish(self) -> None:
        if self._save(self._document, self, self.options, self.language.value):
            self.accept()

    def done(self, result: int) -> None:
        self._document.jobs.cancel_within(self)
        super().done(result)

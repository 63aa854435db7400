"""The choice of one member of a model, which every page shares."""

from PySide6.QtCore import Signal

from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.basics import Chooser
from bpdesk.model.run import Run
from bpdesk.results.members import Place, leading_member, member_names


class MemberChooser(Chooser):
    """Hidden unless there are several. With `overview`, the first choice is the whole model, whose value is None."""

    chosen = Signal()

    def __init__(self, document: Document, overview: bool = False) -> None:
        super().__init__(tr("Member of the ensemble"), letters=16)
        self._document = document
        self._overview = overview
        self._run: Run | None = None
        self.activated.connect(self._pick)
        document.member_picked.connect(self._follow)
        self.hide()

    @property
    def place(self) -> Place:
        """The chosen member. The leading one stands for the whole model."""
        return self.value or (leading_member(self._run) if self._run else (0, 0))

    def show_run(self, run: Run | None) -> None:
        self._run = run
        choices: list[tuple[Place | None, object]] = list(member_names(run).items()) if run else []
        if self._overview and len(choices) > 1:
            choices.insert(0, (None, tr("Overview")))
        self.offer(choices)
        self._select()

    def _select(self) -> None:
        if self._run:
            parts, place = self._document.picked_member
            own = place if parts is self._run.model.parts else None
            self.set_value(own or (None if self._overview else leading_member(self._run)))

    def _pick(self) -> None:
        if self._run:
            self._document.pick_member(self._run.model.parts, self.value)

    def _follow(self) -> None:
        if self._run:
            self._select()
            self.chosen.emit()

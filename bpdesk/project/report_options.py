"""What the user has chosen for the report."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase
from bpdesk.core.records import Record

Style = Literal["full", "summary", "paper"]
SECTION_NAMES = {
    "data": phrase("Data"),
    "network": phrase("Network structure"),
    "equations": phrase("Equations and weights"),
    "training": phrase("Training"),
    "results": phrase("Results"),
    "comparison": phrase("Comparison of methods"),
    "importance": phrase("Input importance"),
    "predictions": phrase("Predictions or forecast"),
    "recipes": phrase("Recipes"),
    "experiments": phrase("Experiments"),
    "map": phrase("Area map"),
    "methods": phrase("Methods"),
    "settings": phrase("Settings"),
}
USUAL_SECTIONS: dict[Style, frozenset[str]] = {
    "full": frozenset(SECTION_NAMES) - {"equations"},
    "summary": frozenset(),
    "paper": frozenset(SECTION_NAMES),
}


@dataclass(frozen=True)
class ReportOptions:
    """With no `title` the project's name is used, and with no `sections` those usual for the style.

    The verdict is not among the sections, because no report goes without it.
    """

    title: str = ""
    author: str = ""
    comment: str = ""
    style: Style = "full"
    sections: frozenset[str] | None = None

    @property
    def chosen(self) -> frozenset[str]:
        return USUAL_SECTIONS[self.style] if self.sections is None else self.sections


def sections_named(names: str | Iterable[str]) -> frozenset[str]:
    """From keys, or from a text that has commas between them."""
    keys = {name.strip().lower() for name in (names.split(",") if isinstance(names, str) else names)} - {"", "verdict"}
    if unknown := sorted(keys - SECTION_NAMES.keys()):
        raise BpdeskError(
            "unknown_section",
            "A report has no section “{name}”. The sections: {names}.",
            name=unknown[0],
            names=", ".join(SECTION_NAMES),
        )
    return frozenset(keys)


REPORT_OPTIONS = Record(ReportOptions, title=str, author=str, comment=str, style=Style, sections=frozenset[str] | None)

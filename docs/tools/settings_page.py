"""Writes docs/settings.md from the settings' declarations: `python -m docs.tools.settings_page`."""

from pathlib import Path

from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.about import Section
from bpdesk.core.settings.values import as_typed, choices_of, describe_allowed

PAGE = Path(__file__).parents[1] / "settings.md"
_INTRODUCTION = """# Settings

<!-- Written by docs/tools/settings_page.py. -->

Each setting is a row of the side panel, a key for `bpdesk train --set KEY=VALUE`, and an argument of `BPRegressor` and
`BPClassifier`. A default of `auto` leaves the value to bpdesk; [algorithms.md](algorithms.md) has each algorithm's own.
"""


def _condition(key: str, values: tuple[object, ...]) -> str:
    others = [value for value in choices_of(Settings.model_fields[key]) if value not in values]
    if others and len(others) < len(values):
        return f"`{key}` is not {', '.join(others)}"
    return f"`{key}` is {', '.join(map(as_typed, values))}"


def _line(key: str) -> str:
    told, field = about(key), Settings.model_fields[key]
    used = "; ".join(_condition(*condition) for condition in told.when.items()) or "always"
    cells = f"`{key}`", f"**{told.label}.** {told.help}", describe_allowed(field), f"`{as_typed(field.default)}`", used
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"


def settings_page() -> str:
    lines = [_INTRODUCTION]
    for section in Section:
        lines += [f"## {section.value}", "", "| Key | Meaning | Values | Default | Used when |", "| --- " * 5 + "|"]
        lines += [*(_line(key) for key in Settings.model_fields if about(key).section is section), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(settings_page(), encoding="utf-8")

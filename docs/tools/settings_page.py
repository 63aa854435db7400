"""Writes docs/settings.md and its twin from the settings' declarations: `python -m docs.tools.settings_page`."""

from dataclasses import dataclass
from pathlib import Path

from bpdesk.core.messages import set_translator
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.about import Section
from bpdesk.core.settings.values import as_typed, choices_of, describe_allowed
from resources.translations.update import translations

DOCS = Path(__file__).parents[1]
_LONGEST_LIST = 20


@dataclass(frozen=True)
class Wording:
    """The page's own words. Those of the settings come from the window's catalogue."""

    title: str
    introduction: str
    headings: str
    meaning: str
    one_of: str
    none_of: str
    joint: str
    always: str


_ENGLISH = Wording(
    "Settings",
    "Each setting is a row of the side panel, a key for `bpdesk train --set KEY=VALUE`, and an argument of "
    "`BPRegressor` and\n`BPClassifier`. A default of `auto` leaves the value to bpdesk. "
    "[Algorithms](algorithms.md) has each algorithm's own defaults.",
    "| Key | Meaning | Values | Default | Used when |",
    "**{}.** {}",
    "`{}` is {}",
    "`{}` is not {}",
    "; ",
    "always",
)
_CHINESE = Wording(
    "设置",
    "每项设置都对应侧栏中的一行、`bpdesk train --set KEY=VALUE` 的一个键，以及 `BPRegressor` 和 `BPClassifier` "
    "的一个参数。默认值为 `auto` 时，由 bpdesk 自动确定。各算法自己的默认值见[算法](algorithms.zh.md)。",
    "| 键 | 含义 | 取值 | 默认值 | 适用条件 |",
    "**{}**。{}",
    "`{}` 为 {}",
    "`{}` 不是 {}",
    "；",
    "始终适用",
)


def _condition(key: str, values: tuple[object, ...], words: Wording) -> str:
    others = [value for value in choices_of(Settings.model_fields[key]) if value not in values]
    if others and len(others) < len(values):
        return words.none_of.format(key, ", ".join(others))
    typed = list(map(as_typed, values))
    return words.one_of.format(key, ", ".join(typed) if len(typed) <= _LONGEST_LIST else f"{typed[0]} … {typed[-1]}")


def _line(key: str, words: Wording) -> str:
    told, field = about(key), Settings.model_fields[key]
    used = words.joint.join(_condition(*condition, words) for condition in told.when.items()) or words.always
    meaning = words.meaning.format(told.label, told.help)
    cells = f"`{key}`", meaning, describe_allowed(field), f"`{as_typed(field.default)}`", used
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"


def _page(words: Wording) -> str:
    lines = [f"# {words.title}", "", "<!-- Written by docs/tools/settings_page.py. -->", "", words.introduction, ""]
    for section in Section:
        lines += [f"## {section.value}", "", words.headings, "| --- " * 5 + "|"]
        lines += [*(_line(key, words) for key in Settings.model_fields if about(key).section is section), ""]
    return "\n".join(lines)


def settings_pages() -> dict[Path, str]:
    catalogue = translations()
    set_translator(lambda text: catalogue.get(text) or text)
    chinese = _page(_CHINESE)
    set_translator(str)
    return {DOCS / "settings.md": _page(_ENGLISH), DOCS / "settings.zh.md": chinese}


if __name__ == "__main__":
    for path, text in settings_pages().items():
        path.write_text(text, encoding="utf-8")

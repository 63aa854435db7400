"""Brings the catalogues up to date: `python resources/translations/update.py`.

messages.json gets the English for each key of a `Message`, by which project files find it. A key that the source no
longer has stays there if a released file can hold it.

It lists new texts in bpdesk_zh.ts as unfinished, drops those no longer used, and compiles bpdesk_zh.qm. Translate the
new ones in Qt Linguist or any editor, with the terms in glossary.md, and run it again.
"""

import ast
import json
import subprocess
import sysconfig
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
CATALOGUE = Path(__file__).with_name("bpdesk_zh.ts")
MESSAGES = Path(__file__).with_name("messages.json")
# Which argument of each call is the template. lupdate knows only Qt's own names, and Babel misses nested calls.
CALLS = {"tr": 0, "phrase": 0, "Message": 1, "BpdeskError": 1}


@cache
def modules() -> dict[str, ast.Module]:
    paths = {path.relative_to(ROOT).as_posix(): path for path in (ROOT / "bpdesk").rglob("*.py")}
    return {name: ast.parse(paths[name].read_bytes()) for name in sorted(paths)}


def samples() -> dict[str, dict]:
    paths = sorted((ROOT / "samples").glob("*.toml"))
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}


def templates(module: ast.Module) -> Iterator[ast.expr]:
    """What each call gives as its template, literal or not."""
    classes = [node for node in ast.walk(module) if isinstance(node, ast.ClassDef)]
    errors = [node for node in classes if "BpdeskError" in map(_name, node.bases)]
    inherited = {node for error in errors for node in ast.walk(error) if _name(node) == "__init__"}
    calls = [node for node in ast.walk(module) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        place = CALLS.get("BpdeskError" if call.func in inherited else _name(call.func))
        if place is not None:
            yield call.args[place] if place < len(call.args) else call


def _name(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def keyed_texts() -> Iterator[tuple[str, str]]:
    """The key and template of each `Message` in the source, and of the samples' texts."""
    for node in (node for tree in modules().values() for node in ast.walk(tree)):
        is_message = isinstance(node, ast.Call) and _name(node.func) == "Message"
        if is_message and all(isinstance(argument, ast.Constant) for argument in node.args):
            yield node.args[0].value, node.args[1].value
    for name, sample in samples().items():
        yield from ((f"sample.{name}.{part}", sample[part]) for part in ("title", "description", "source"))


def released_keys() -> set[str]:
    tables = (ROOT / "bpdesk" / "project" / "migrations").glob("messages_*.json")
    return {key for path in tables for key in json.loads(path.read_bytes()).values()}


@cache
def messages() -> dict[str, str]:
    released = released_keys()
    kept = {key: text for key, text in json.loads(MESSAGES.read_bytes()).items() if key in released}
    return dict(sorted((kept | dict(keyed_texts())).items()))


def source_texts() -> list[str]:
    texts = [node.value for tree in modules().values() for node in templates(tree) if isinstance(node, ast.Constant)]
    words = [word for sample in samples().values() for word in sample["words"]]
    return list(dict.fromkeys([*texts, *messages().values(), *words]))


def translations() -> dict[str, str]:
    messages = ElementTree.parse(CATALOGUE).iter("message")
    return {message.findtext("source"): message.findtext("translation") for message in messages}


def write(known: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language="zh_CN")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = "bpdesk"
    for text in source_texts():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        state = {} if known.get(text) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = known.get(text)
    ElementTree.indent(root, "  ")
    ElementTree.ElementTree(root).write(CATALOGUE, encoding="utf-8", xml_declaration=True)
    subprocess.run([Path(sysconfig.get_path("scripts"), "pyside6-lrelease"), CATALOGUE], check=True)


if __name__ == "__main__":
    MESSAGES.write_text(json.dumps(messages(), ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
    write(translations())

"""Brings the Chinese catalogue up to date: `python resources/translations/update.py`.

It lists new texts in bpdesk_zh.ts as unfinished, drops those no longer used, and compiles bpdesk_zh.qm. Translate the
new ones in Qt Linguist or any editor, and run it again.
"""

import subprocess
import sysconfig
import tomllib
from pathlib import Path
from xml.etree import ElementTree

from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).resolve().parents[2]
CATALOGUE = Path(__file__).with_name("bpdesk_zh.ts")
# Which argument of each call is the template. lupdate knows only Qt's own names, and a class's name as the context.
_CALLS = {"tr": (1,), "phrase": (1,), "Message": (2,), "BpdeskError": (2,)}


def source_texts() -> list[str]:
    texts = [text for _, _, text, _, _ in extract_from_dir(ROOT / "bpdesk", keywords=_CALLS)]
    for path in sorted((ROOT / "samples").glob("*.toml")):
        sample = tomllib.loads(path.read_text(encoding="utf-8"))
        texts += [sample["title"], sample["description"], sample["source"]]
    return list(dict.fromkeys(texts))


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
    write(translations())

"""The Chinese catalogue is whole. After changing a text, run `python resources/translations/update.py`."""

import ast
import json
import re
from collections import Counter

import pytest
from PySide6.QtCore import QTranslator

from bpdesk.charts.language import CONTEXT
from resources.translations import update

# The only templates that are not literals. Each was a literal somewhere else, or is gathered from samples/*.toml.
PASSED_ON = {
    "bpdesk/core/errors.py": {"template"},
    "bpdesk/core/messages.py": {"template"},
    "bpdesk/project/storing.py": {"template"},
    "bpdesk/project/samples.py": {"definition[part]", "word[0]"},
}


@pytest.fixture(scope="module")
def catalogue():
    return update.translations()


def differing(catalogue, pattern):
    return {
        source: text
        for source, text in catalogue.items()
        if Counter(re.findall(pattern, source)) != Counter(re.findall(pattern, text))
    }


def test_every_text_is_in_the_catalogue(catalogue):
    texts = set(update.source_texts())
    assert texts - set(catalogue) == set(), "Run resources/translations/update.py, and translate these"
    assert set(catalogue) - texts == set(), "Run resources/translations/update.py, to drop these"


def test_a_key_names_one_wording_and_files_can_find_it():
    texts = set(update.keyed_texts())
    assert [key for key, count in Counter(key for key, _ in texts).items() if count > 1] == []
    assert json.loads(update.MESSAGES.read_bytes()) == update.messages(), "Run resources/translations/update.py"
    assert update.released_keys() <= update.messages().keys()


def test_no_translation_is_unfinished(catalogue):
    assert [source for source, text in catalogue.items() if not text] == []
    assert 'type="unfinished"' not in update.CATALOGUE.read_text(encoding="utf-8")


def test_no_sentence_was_left_in_english(catalogue):
    assert [
        text for text in catalogue.values() if re.search(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}", text.split("“")[0])
    ] == []


def test_a_translation_keeps_its_placeholders(catalogue):
    assert differing(catalogue, r"\{\w*\}|\[\*\]") == {}


def test_a_translation_keeps_its_mnemonic_and_options(catalogue):
    assert differing(catalogue, r"--[a-z]+") == {}
    for source, text in catalogue.items():
        assert [f"(&{key.upper()})" for key in re.findall(r"&(\w)", source)] == re.findall(r"\(?&\w\)?", text)


def test_the_compiled_catalogue_is_in_step(catalogue):
    compiled = QTranslator()
    assert compiled.load(str(update.CATALOGUE.with_suffix(".qm")))
    assert {source: compiled.translate(CONTEXT, source) for source in catalogue} == catalogue


def test_every_template_is_a_literal():
    hidden = [
        f"{path}:{node.lineno}: {ast.unparse(node)}"
        for path, module in update.modules().items()
        for node in update.templates(module)
        if not isinstance(node, ast.Constant)
        and getattr(node, "attr", "") != "template"  # of a Message that already exists
        and ast.unparse(node) not in PASSED_ON.get(path, ())
    ]
    assert hidden == []


def test_no_template_is_given_through_another_name():
    """As in `map(tr, labels)`, or an import under an alias."""
    for path, module in update.modules().items():
        nodes = list(ast.walk(module))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        for node in nodes:
            assert getattr(node, "id", "") not in ("tr", "phrase") or node in called, f"{path}:{node.lineno}"
            assert not (isinstance(node, ast.alias) and node.name in update.CALLS and node.asname), path


def test_templates_are_found_wherever_they_stand():
    source = """
tr("outer {x}", x=messages.phrase("inner"))
label = f"{tr('in an f-string')}!"
class Odd(BpdeskError):
    def __init__(self):
        super().__init__("code", "inherited")
class Plain(QLabel):
    def __init__(self):
        super().__init__("no", "template")
Message("code", f"made {up}")
"""
    found = [getattr(node, "value", None) for node in update.templates(ast.parse(source))]
    assert found == ["outer {x}", "inner", "in an f-string", "inherited", None]


def test_both_readmes_list_the_same_pages():
    assert [page.replace(".zh", "") for page in manual_pages("README.zh.md")] == manual_pages("README.md") != []


def manual_pages(readme):
    return re.findall(r"^\| \[.+?\]\((.+?\.md)\)", (update.ROOT / readme).read_text(encoding="utf-8"), re.MULTILINE)

"""How a message's words follow its arguments."""

import pytest

from bpdesk.core.messages import in_english, phrase, tr
from bpdesk.model.validation.sentences import error_in


@pytest.mark.parametrize(
    ("count", "said"), [(1, "1 row is"), (0, "0 rows are"), (21, "21 rows are"), ("1,001", "1,001 rows are")]
)
def test_words_agree_with_the_count_before_them(count, said):
    message = phrase("Of {total}, {count} [row is|rows are]", total=1, count=count)
    assert str(message) == in_english(message) == f"Of 1, {said}"


def test_opening_words_agree_with_the_list_after_them():
    assert tr("[Row|Rows] {rows} [is|are] out", rows=[7]) == "Row 7 is out"
    assert tr("[Row|Rows] {rows} [is|are] out", rows=[1, 7]) == "Rows 1, 7 are out"


def test_users_text_and_plain_brackets_stay_as_they_are():
    assert tr("“{name}” in [-1, 1], {absent}", name="“a” [b|c] {name}") == "““a” [b|c] {name}” in [-1, 1], {absent}"


@pytest.mark.parametrize(
    ("unit", "said"),
    [("%", "3.14 percentage points"), ("wt%", "3.14 percentage points"), ("MPa", "3.14 MPa"), ("", "3.14")],
)
def test_an_error_in_percent_cannot_pass_for_a_relative_one(unit, said):
    assert str(error_in(unit, 3.14159)) == said

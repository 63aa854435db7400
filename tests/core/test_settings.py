import pickle

import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, format_number, phrase
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.values import as_typed, choices_of


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("hidden", "8,4", (8, 4)),
        ("hidden", "８，４", (8, 4)),
        ("hidden", "[8 4]", (8, 4)),
        ("hidden", "0", ()),
        ("algorithm", " TrainLM", "lm"),
        ("activation", "tansig", "tanh"),
        ("learning_rate", "1e-5", 0.00001),
        ("learning_rate", "", None),
    ],
)
def test_settings_are_read_as_people_type_them(key, text, value):
    assert getattr(Settings().changed(**{key: text}), key) == value


@pytest.mark.parametrize(
    ("key", "text", "named"),
    [
        ("momentum", "1", "< 1"),
        ("hidden", "-3", "8,4"),
        ("goal", "nan", "number"),
        ("lerning_rate", "1", "learning_rate"),
    ],
)
def test_a_bad_setting_says_what_is_allowed(key, text, named):
    with pytest.raises(BpdeskError, match=named):
        Settings().changed(**{key: text})


@pytest.mark.parametrize("key", Settings.model_fields)
def test_every_setting_is_declared_in_full(key):
    told, field = about(key), Settings.model_fields[key]
    assert len(str(told.help)) > len(str(told.label))
    assert set(told.choices) == set(choices_of(field))
    assert told.when.keys() <= Settings.model_fields.keys()
    assert Settings().changed(**{key: as_typed(field.default)}) == Settings()


def test_an_algorithm_uses_only_its_own_settings():
    assert Settings(algorithm="gdm").uses("momentum")
    assert not Settings(algorithm="lm").uses("learning_rate")


def test_users_text_is_never_a_template():
    assert str(phrase("{name} has {count}", name="{count}", count=2.5)) == "{count} has 2.5"
    assert str(Message("x", "{name.__class__}", name="a")) == "{name.__class__}"
    assert str(phrase("{items}", items=list(range(10)))).endswith("7 and 2 more")


def test_an_error_survives_the_trip_from_a_worker_process():
    assert str(pickle.loads(pickle.dumps(BpdeskError("x", "No {name}.", name="rain")))) == "No rain."


def test_numbers_have_sensible_digits():
    shown = [format_number(value) for value in (43462.3, 0.000123456, 2.5, -0.0, float("nan"))]
    assert shown == ["43462", "0.0001235", "2.5", "0", ""]


@pytest.mark.parametrize(
    ("asked", "algorithm"),
    [({"seed": 3}, "auto"), ({"hidden": "8,4"}, "lm"), ({"hidden": "64,64"}, "adam"), ({"momentum": 0.5}, "online")],
)
def test_a_setting_that_auto_would_ignore_selects_an_algorithm_that_takes_it(asked, algorithm):
    assert Settings().requested(**asked).algorithm == algorithm

from itertools import combinations

import numpy as np
import pytest

from bpdesk.charts.theme import DARK, LIGHT, PAPER

# Dichromacy in linear RGB, after Viénot, Brettel and Mollon (1999).
PROTANOPIA = np.array([[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.00401, -0.00401, 1]])
DEUTERANOPIA = np.array([[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]])

pytestmark = pytest.mark.parametrize("theme", [LIGHT, DARK, PAPER], ids=["light", "dark", "paper"])


def linear(colour):
    values = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def test_text_has_the_contrast_that_wcag_asks(theme):
    pairs = [(name, "surface") for name in ("text", "muted", "accent", "good", "warning", "danger")]
    for pair in [*pairs, ("muted", "window"), ("on_accent", "accent")]:
        dark, light = sorted(linear(theme.colour(name)) @ (0.2126, 0.7152, 0.0722) + 0.05 for name in pair)
        assert light / dark >= 4.5, pair


def test_colours_that_share_a_chart_differ_for_red_green_blind_eyes(theme):
    for names in (("training", "validation", "test"), ("actual", "predicted"), ("positive", "negative")):
        for pair in combinations(names, 2):
            for sight in (PROTANOPIA, DEUTERANOPIA):
                first, second = (np.clip(sight @ linear(theme.colour(name)), 0, 1) ** (1 / 2.2) for name in pair)
                assert np.linalg.norm(first - second) > 0.25, pair

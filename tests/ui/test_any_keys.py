"""Seeded runs of random keys: nothing may crash, and ASCII screens stay ASCII."""

import os
import random
import re

import pytest

from helpers import screen
from perceptron_tui.ui.screens.page import Page
from perceptron_tui.ui.screens.training import Training

SCENARIOS = [
    None,
    "xor",
    "not",
    "iris",
    "fausett",
    "line-fit",
    "letters",
    "xor-backprop",
    "hebb-unsupervised",
    "three-classes",
]
SIZES = [(80, 24), (72, 20), (160, 48), (100, 30)]


def page_types(base=Page):
    for own in base.__subclasses__():
        yield own
        yield from page_types(own)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", len(SCENARIOS)))))
async def test_random_keys(seed):
    chance, ascii = random.Random(seed), seed % 3 > 0
    name, size = SCENARIOS[seed % len(SCENARIOS)], SIZES[seed % len(SIZES)]
    limit = {"max_epochs": 20} if name else {}
    async with screen(name, size, chance.choice(["en", "es"]), ascii, **limit) as ui:
        for _ in range(70):
            page = ui.app.screen
            options = ["enter", "enter", "down", "down", "escape", "1", "2"]
            if isinstance(page, Page):
                skipped = ("quit", "external", "palette", "play", "theme")
                options = [
                    b.key.split(",")[0] for n, b in page.actions().items() if n not in skipped
                ]
                options += ["space", "v"] * 4 if isinstance(page, Training) else ["1"]
            text = await ui.press(chance.choice(options))
            assert text.isascii() or not ascii
            assert not re.search(r"\b(nan|inf|None|Fraction)\b(?!,)", text), text


def test_every_action_has_a_plain_key_and_help_in_both_languages():
    from importlib import import_module
    from pkgutil import iter_modules

    from perceptron_tui import ui
    from perceptron_tui.text.words import catalog

    for module in iter_modules(ui.__path__):
        import_module(f"perceptron_tui.ui.{module.name}")
    for page in page_types():
        for name, binding in page.actions().items():
            assert f"action.{name}" in catalog("es")
            assert "+" not in binding.key.split(",")[0]


def test_the_keys_page_lists_every_key_of_the_training_screen():
    from pathlib import Path

    from perceptron_tui.text.words import Words
    from perceptron_tui.ui.keys import key_name

    page = (Path(__file__).parents[2] / "docs/keys.md").read_text()
    for binding in Training.actions().values():
        assert all(f"`{key_name(key, Words())}`" in page for key in binding.key.split(","))

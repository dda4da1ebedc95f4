"""Seeded runs of random keys: nothing may crash, and ASCII screens stay ASCII."""

import os
import random
import re

import pytest

from helpers import screen
from perceptron_tui.ui.page import Page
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
SEEDS = range(int(os.environ.get("SEEDS", len(SCENARIOS))))


def page_types(base=Page):
    for page in base.__subclasses__():
        yield page
        yield from page_types(page)


def likely_keys(page):
    if not isinstance(page, Page):
        return ["enter", "enter", "down", "down", "escape", "1", "2"]
    skipped = ("quit", "external", "palette", "play", "theme")
    options = [b.key.split(",")[0] for n, b in page.actions().items() if n not in skipped]
    return options + (["space", "v"] * 4 if isinstance(page, Training) else ["1"])


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_keys(seed):
    chance, ascii = random.Random(seed), seed % 3 > 0
    name, size = SCENARIOS[seed % len(SCENARIOS)], SIZES[seed % len(SIZES)]
    limit = {"max_epochs": 20} if name else {}
    async with screen(name, size, chance.choice(["en", "es"]), ascii, **limit) as ui:
        for _ in range(45):
            text = await ui.press(chance.choice(likely_keys(ui.app.screen)))
            assert text.isascii() or not ascii
            assert not re.search(r"\b(nan|inf|None|Fraction)\b(?!,)", text), text


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_bursts(seed, monkeypatch):
    monkeypatch.setenv("EDITOR", "true")
    chance, name = random.Random(seed), SCENARIOS[seed % len(SCENARIOS)]
    limit = {"max_epochs": 20} if name else {}
    async with screen(name, SIZES[seed % len(SIZES)], **limit) as ui:
        ui.app.exit = lambda: None  # The palette may find "Quit".
        for _ in range(14):
            options = likely_keys(ui.app.screen) + ["colon", "enter", "enter", "escape"] * 3
            keys = " ".join(chance.choices(options, k=chance.randint(2, 8)))
            text = await ui.burst(keys)
            assert text.strip() and isinstance(ui.app.screen_stack[1], Page), keys


def test_every_action_has_a_handler_a_plain_key_and_help_in_both_languages():
    from importlib import import_module
    from pkgutil import resolve_name, walk_packages

    from perceptron_tui import ui
    from perceptron_tui.language.words import catalog
    from perceptron_tui.ui.app import ROUTES

    for module in walk_packages(ui.__path__, "perceptron_tui.ui."):
        import_module(module.name)
    for page in page_types():
        for name, binding in page.actions().items():
            assert f"action.{name}" in catalog("es")
            assert "+" not in binding.key.split(",")[0]
            assert hasattr(page, f"action_{name}") or resolve_name(f"{ui.__name__}.{ROUTES[name]}")


def test_the_keys_page_lists_every_key_of_the_training_screen():
    from pathlib import Path

    from perceptron_tui.language.words import Words
    from perceptron_tui.ui.keys import key_name

    page = (Path(__file__).parents[2] / "docs/keys.md").read_text("utf-8")
    for binding in Training.actions().values():
        assert all(f"`{key_name(key, Words())}`" in page for key in binding.key.split(","))

"""Help, the list of settings, and notes."""

import re

import pytest

from helpers import document, screen, write
from perceptron_tui.files.scenario.keys import SETTINGS
from perceptron_tui.files.scenario.library import bundled_names
from perceptron_tui.language.words import LANGUAGES, Words
from perceptron_tui.render.lines import plain
from perceptron_tui.ui.flows import settings_form
from perceptron_tui.ui.flows.settings_list import SettingsList, setting_keys
from perceptron_tui.ui.screens import help
from perceptron_tui.ui.screens.training import Training


@pytest.mark.parametrize("language", LANGUAGES)
async def test_help_opens_on_the_first_minute_and_lists_every_key(language, monkeypatch):
    words = Words(language)
    monkeypatch.delitem(help.GROUPS, "try")
    async with screen("or", language=language) as ui:
        text = await ui.press("question_mark")
        assert words("help.group_first") in ui.lines[2]
        for name in ("step", "back", "finish", "restart", "view", "scenarios", "quit"):
            assert words(f"action.{name}") in text
        for _ in range(4):
            text += await ui.press("pagedown")
        unlisted = {name for name in Training.actions() if words(f"action.{name}") not in text}
        assert unlisted == {"probe", "noise"}


@pytest.mark.parametrize("keys", ["i", "y", "o"])
async def test_settings_are_phrases_with_the_rest_folded_away(keys):
    async with screen("or", (72, 20), "es") as ui:
        text = await ui.press(keys)
        assert re.search(r"si la neta es justo 0, da 1 +tie", text)
        assert "ajustes más" in text and "umbral fijo" not in text
        assert "umbral fijo: 0" in await ui.press("pagedown enter down down down")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_choice_has_a_phrase_that_fits_beside_the_editors_chart(language):
    words = Words(language)
    for key, setting in SETTINGS.items():
        for choice in setting.choices:
            assert f"phrase.{key}.{choice}" in words
            assert len(settings_form.phrase(document("or"), key, choice, words) + key) <= 41
    for name in bundled_names():
        opened = document(name)
        assert all(f"name.{key}" in words for key in setting_keys(opened) if "." not in key)
        settings = SettingsList(lambda opened=opened: opened)
        settings.unfolded = True
        for line in map(plain, settings.lines(44, 99, words)):
            assert ".." not in line or line.split()[-1] in ("weights", "title", "names", "probe"), (
                line
            )


async def test_a_tie_is_put_in_the_scenarios_own_numbers():
    async with screen("or", threshold="0.5", outputs="bipolar") as ui:
        assert "a net of exactly 0.5 gives -1" in await ui.press("i t enter")


async def test_what_the_scenario_sets_is_not_folded_and_a_letter_finds_the_rest():
    async with screen("iris") as ui:
        assert "low class: setosa" in await ui.press("i")
        await ui.press("s enter")
        assert "Trying “stop when all are right in a row”" in await ui.press("down enter")


async def test_two_settings_are_compared_and_the_plan_can_be_changed():
    async with screen("or") as ui:
        await ui.press("y enter")
        await ui.enter("0,5; 1")
        assert "4 cases (rate, tie)" in await ui.press("down enter space enter")
        text = await ui.press("y enter")
        assert len(set(re.findall(r"rate=(0,5|1)\W+tie=(high|low)", text))) == 4
        await ui.press("y enter backspace enter y enter")
        assert "tie=low" in ui.text and "rate=" not in ui.text
        assert "Step 0" in await ui.press("escape")


async def test_a_comparison_that_cannot_run_keeps_its_plan():
    async with screen("or") as ui:
        text = await ui.press("y t enter down space enter y enter")
        assert "high; undecided" in text and "bipolar" in text


async def test_notes_keep_their_line_breaks():
    note = "notes:\n  0: |\n    Try:\n    1. [b]one\n      two\n"
    async with screen(write("a.yaml", note + "patterns: [{inputs: [1], target: 1}]")) as ui:
        assert re.search(r"▌ Try: +\n ▌ 1\. \[b\]one +\n ▌   two", ui.text)
        assert re.search(r"Try: +\n 1\. \[b\]one +\n   two", await ui.press("enter"))

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import perceptron_tui
from perceptron_tui.files.scenario.keys import SETTINGS
from perceptron_tui.language.characters import to_ascii
from perceptron_tui.language.words import LANGUAGES, catalog

SOURCES = [path.read_text("utf-8") for path in Path(perceptron_tui.__file__).parent.rglob("*.py")]


def forms(message):
    return message if isinstance(message, list) else [message]


def placeholders(message):
    return {name for form in forms(message) for _, name, _, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_message_with_the_same_facts(language):
    english, own = catalog("en"), catalog(language)
    assert {k: placeholders(m) for k, m in own.items()} == {
        k: placeholders(m) for k, m in english.items()
    }
    for form in (form for message in own.values() for form in forms(message)):
        assert to_ascii(form).count("?") == form.count("?"), form


def test_every_message_that_the_code_names_exists():
    tables = "|".join({key.partition(".")[0] for key in catalog("en")})
    named = {key for text in SOURCES for key in re.findall(rf'"((?:{tables})\.[a-z_]+)"', text)}
    for call in (node for text in SOURCES for node in ast.walk(ast.parse(text))):
        name = isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2]
        if name in ("Fault", "fault", "fault_at"):
            code = call.args[name == "fault_at"]
            if isinstance(code, ast.Constant):
                facts = {keyword.arg for keyword in call.keywords}
                assert None in facts or placeholders(catalog("en")[f"fault.{code.value}"]) <= facts
    assert named - set(catalog("en")) == set()


def test_every_setting_and_choice_is_explained():
    for key, setting in SETTINGS.items():
        assert {f"setting.{key}", *(f"choice.{key}.{c}" for c in setting.choices)} <= set(
            catalog("en")
        )

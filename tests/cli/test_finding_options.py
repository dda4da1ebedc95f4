import re
import shlex
from pathlib import Path

import pytest

import perceptron_tui
from perceptron_tui.cli.arguments import COMMANDS
from perceptron_tui.engine.settings.records import RECORDS
from perceptron_tui.files.scenario.keys import SETTINGS


def listed(text):
    """The keys, which follow the first blank line."""
    return set(re.findall(r"^(\S+) ", text.partition("\n\n")[2], re.MULTILINE))


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_key_is_listed_for_some_rule_within_80_columns(cli, language):
    texts = [cli("keys", rule, "--lang", language, "--ascii")[0] for rule in RECORDS]
    everything = cli("keys", "--lang", language, "--ascii")[0]
    assert set().union(*map(listed, texts)) == listed(everything) > set(SETTINGS)
    for text in (*texts, everything):
        assert text.isascii()
        assert max(map(len, text.splitlines())) < 80


def test_a_rule_lists_its_own_keys_and_values(cli):
    backprop = cli("keys", "backprop")[0]
    assert {"hidden", "momentum", "loss", "data.sheet"} <= listed(backprop)
    assert not {"probe", "tie", "band"} & listed(backprop)
    assert "half-squared" in backprop
    assert cli("keys", "xor-backprop")[0] == backprop == cli("keys", "or", "--rule", "backprop")[0]
    assert "The rules are perceptron" in cli("keys", "svm", status=2)[1]


def test_help_leads_to_the_keys_of_the_rule_in_hand(cli):
    for command in COMMANDS:
        assert "perceptron keys" in cli(command, "--help")[0]
    for typed in ("or --rule backprop --help", "-h or --set rule=backprop", "xor-backprop --help"):
        _, *advised = shlex.split(cli("run", *typed.split())[0].splitlines()[-1])
        assert "of the backprop rule" in cli(*advised)[0]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("random_state", "seed"), ("max_iter", "max_epochs"), ("eta0", "rate"),
        ("learning_rate_init", "rate"), ("hidden_layer_sizes", "hidden"), ("tol", "tolerance"),
        ("shuffle", "order"), ("fit_intercept", "bias"), ("test_size", "control"),
        ("n_clusters", "neurons"), ("rtae", "rate"), ("tei", "tie"), ("temp", "temperature"),
    ],
)  # fmt: skip
def test_another_name_is_pointed_to_ours(cli, theirs, ours):
    Path("a.yaml").write_text(f"title: A\n{theirs}: 1\n")
    assert re.match(f"a.yaml:2: .*“{ours}”", cli("run", "a.yaml", status=2)[1])
    assert f"“{ours}”" in cli("run", "or", "--set", f"{theirs}=1", status=2)[1]
    as_flag = cli("run", "or", f"--{theirs}", 1, status=2)[1]
    assert re.search(f"try: --(set {ours}=|{ours.replace('_', '-')} )", as_flag)
    with pytest.raises(ValueError, match=f"“{ours}”"):
        perceptron_tui.load("or", **{theirs: 1})


@pytest.mark.parametrize(
    "key", ["nodes_per_layer", "verbose", "dropout_rate", "weight_decay", "n_jobs"]
)
def test_an_unlikely_key_is_not_suggested(cli, key):
    message = cli("run", "or", "--set", f"{key}=1", status=2)[1]
    assert re.findall("“(.*?)”", message) == [key]


def test_an_error_names_the_option_that_was_typed(cli):
    for option in ("--rate", "--max-epochs", "--weights", "--rule"):
        message = cli("run", "or", "--set", "seed=2", option, "x", status=2)[1]
        assert message.startswith(f"{option}: ")
        assert "--set" not in message
    assert cli("run", "or", "--tie", "undecided", status=2)[1].startswith("or: --tie: ")
    assert cli("run", "or", "--seed", 2, "--set", "rate=x", status=2)[1].startswith("--set: rate: ")

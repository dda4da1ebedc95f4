import json
from pathlib import Path

import pytest

import perceptron_tui
from helpers import document, write
from perceptron_tui.files import saved_state
from perceptron_tui.files.scenario.library import open_scenario
from perceptron_tui.files.scenario.writing import replay_text, saved_text

HOUSES = "area,age,price\n" + "".join(
    f"{50 + 13 * i},{(7 * i) % 31},{90.5 + 21 * i - (7 * i) % 31}\n" for i in range(14)
)


@pytest.fixture
def run(cli):
    Path("houses.csv").write_text(HOUSES)

    def results(command, save=None):
        text = cli("run", *command.split(), "--format", "json")[0]
        if save:
            Path(save).write_text(text)
        return json.loads(text)

    return results


@pytest.mark.parametrize(
    ("always", "at_first"),
    [
        ("xor --set stop=limit", "--set bias=-1 --set products=[[x1,x2]] --rate 1"),
        ("and --rule hebb", "--set outputs=bipolar"),
        ("xor-backprop --set stop=limit", "--set hidden=[2,2,3] --set activation=tanh"),
        (
            "iris --rule backprop --rate 0.5 --order cyclic --set stop=limit",
            "--scale standard --set loss=cross-entropy",
        ),
        ("houses.csv --rule delta --set stop=limit", ""),
        (
            "houses.csv --rule backprop --rate 0.3 --order cyclic --set stop=limit",
            "--scale minmax --set hidden=3",
        ),
        ("houses.csv --rule competitive --target none --rate 0.1", "--set neurons=4"),
    ],
)
def test_two_epochs_and_two_more_are_four(run, always, at_first):
    first = run(f"{always} {at_first} --max-epochs 2", save="first.json")
    second = run(f"{always} --weights first.json --max-epochs 2")
    assert second["start"] == first["weights"]
    assert second["weights"] == run(f"{always} {at_first} --max-epochs 4")["weights"]


def test_default_scalings_go_with_the_weights(run):
    first = run("houses.csv --rule backprop --control 0.3 --max-epochs 3", save="a.json")
    assert first["network"]["input_scaling"] and first["network"]["target_scaling"]
    frozen = run(
        "houses.csv --rule backprop --control 0.3 --weights a.json --rate 0 --max-epochs 1"
    )
    assert frozen["scores"] == first["scores"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("houses.csv --rule backprop --control 0.3 --seed 2", "scaled to suit other"),
        ("houses.csv --rule backprop --control 0.3 --scale none", "“scale: lossless”"),
        ("houses.csv --rule backprop --control 0.3 --set activation=tanh", "targets were not"),
        ("houses.csv --rule backprop --set hidden=7", "here need"),
        ("houses.csv --rule delta", "had hidden neurons"),
    ],
)
def test_weights_that_would_mean_something_else_are_refused(cli, run, options, cause):
    run("houses.csv --rule backprop --control 0.3 --max-epochs 1 --set stop=limit", save="a.json")
    message = cli("run", *options.split(), "--weights", "a.json", status=2)[1]
    assert "a.json: " in message and cause in message


@pytest.mark.parametrize(
    "text",
    [
        "", "[1]", '{"weights": 3}', '{"weights": {"w0": NaN}}', '{"weights": {}}', "[" * 9999,
        '{"weights": {"h1": {}, "y1": {}}}', '{"weights": {"w0": 1}, "network": {"bias": []}}',
        '{"weights": {"w0": 1, "w1": 1, "w2": 1}, "scale": "minmax"}',
    ],
    ids=range(9),
)  # fmt: skip
def test_a_file_that_is_no_run_is_refused(cli, text):
    Path("a.json").write_text(text)
    assert cli("run", "or", "--weights", "a.json", status=2)[1].startswith("a.json")


def test_a_scenario_and_python_name_the_file_too(cli, run):
    Path("sheet").mkdir()
    first = run("houses.csv --rule delta --max-epochs 2", save="sheet/a.json")
    Path("sheet/b.yaml").write_text("data: ../houses.csv\nrule: delta\nweights: a.json\n")
    assert run("sheet/b.yaml --max-epochs 1")["start"] == first["weights"]
    loaded = perceptron_tui.load("houses.csv", rule="delta", weights=Path("sheet/a.json"), rate=0)
    assert list(loaded.weights) == list(first["weights"].values())
    Path("sheet/a.json").unlink()
    assert "b.yaml:3: weights: " in cli("run", "sheet/b.yaml", status=2)[1]


@pytest.mark.parametrize("is_written", [False, True])
def test_what_is_saved_does_not_change_with_the_file(run, is_written):
    run("houses.csv --rule backprop --set hidden=[3,2] --max-epochs 2", save="a.json")
    Path("b.yaml").write_text("data: houses.csv\nrule: backprop\nweights: a.json\n")
    opened = document("houses.csv", rule="backprop", weights="a.json")
    if is_written:
        opened = document("b.yaml")
    before = opened.problem
    keeper = saved_state.Keeper()
    keeper.keep(saved_state.Place(opened, 3, None))
    keeper.flush()
    Path("saved.yaml").write_text(saved_text(opened, Path()))
    Path("replay.yaml").write_text(replay_text(opened))
    Path("a.json").write_text("{}")

    place = next(saved_state.places())
    nudged = opened.typed("weights.h1.w0", str(before.start[0][0]))
    for again in (place.document, *map(open_scenario, ("saved.yaml", "replay.yaml")), nudged):
        after = again.problem
        assert (after.start, after.recipe, after.coding) == (
            before.start,
            before.recipe,
            before.coding,
        )


def test_its_keys_may_have_been_put_in_another_order(cli):
    saved = json.loads(cli("run", "or", "--format", "json")[0])
    write("sorted.json", json.dumps(saved, indent=1, sort_keys=True))
    assert (
        perceptron_tui.load("or", weights="sorted.json").start == perceptron_tui.load("or").weights
    )

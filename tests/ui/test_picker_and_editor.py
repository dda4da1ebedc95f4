from pathlib import Path

import pytest

from helpers import document, screen, state_folder, write
from perceptron_tui.files import saved_state
from pty_terminal import PERCEPTRON, Terminal

CUSTOM = "down down down enter"


def listed(ui):
    return [line[:26].strip() for line in ui.lines[2:-1]]


async def test_the_picker_opens_on_the_gates_with_a_preview():
    async with screen() as ui:
        assert listed(ui)[:4] == ["OR", "AND", "XOR", "Custom"]
        text = await ui.press("down down")
        assert "when the inputs differ" in text and "(1, 1) → 0" in text and "●" in text
        assert "XOR   Step 0" in await ui.press("enter")
        assert "AND   Step 0" in await ui.press("space escape up enter")


async def test_course_and_recent_files_and_a_broken_one(monkeypatch):
    write("course/week1.yaml", "title: Week one\npatterns: [{inputs: [1], target: 1}]")
    write("broken.yaml", "title: x\nrat: 1\n")
    monkeypatch.setenv("PERCEPTRON_SCENARIOS", "course")
    async with screen() as ui:
        assert listed(ui)[6:8] == ["Your course", "week1.yaml"]
        assert "broken.yaml:2" in await ui.press("end enter")
        await ui.press("f")
        assert "Week one   Step 0" in await ui.enter("course/week1.yaml")


async def test_a_truth_table_is_made_trained_and_saved():
    async with screen() as ui:
        await ui.press(f"{CUSTOM} n 3 enter down down down space")
        assert "Converged" in await ui.press("t f")
        assert "not saved" in await ui.press("q")
        await ui.press("enter")
        await ui.enter("mine")
    patterns = document("mine.yaml").scenario.patterns
    assert (patterns.width, list(patterns.labels)) == (3, [0, 0, 0, 1, 0, 0, 0, 1])


async def test_patterns_are_added_changed_deleted_and_undone():
    async with screen() as ui:
        await ui.press(f"{CUSTOM} a")
        assert "2 inputs and then the target" in await ui.enter("1 1")
        await ui.press("ctrl+u")
        await ui.enter("0,5 1/3 = 1")
        await ui.press("enter up enter")
        await ui.enter("2 2 0")
        await ui.press("up up up d d u s enter")
    assert (
        Path("custom.yaml")
        .read_text()
        .endswith(
            "  - {inputs: [0, 1], target: 0}\n  - {inputs: [1, 0], target: 1}\n"
            "  - {inputs: [2, 2], target: 0}\n  - {inputs: [0.5, 1/3], target: 1}\n"
        )
    )


async def test_the_line_follows_the_weights_and_choices_are_explained():
    async with screen("or") as ui:
        before = [line[40:] for line in (await ui.press("o")).split("\n")[2:18]]
        assert [line[40:] for line in (await ui.press("left " * 5)).split("\n")[2:18]] != before
        assert "Only a net above the threshold" in await ui.press("down down down down right")
        text = await ui.press("t")
        assert "net > 0 gives 1" in text and "w0     = 1 " in text


async def test_saving_asks_before_replacing_and_keeps_comments():
    original = "# keep me\nrate: 1  # and me\npatterns: [{inputs: [1], target: 1}]\n"
    async with screen(write("a.yaml", original)) as ui:
        assert "already exists" in await ui.press("o down down right s enter")
        assert Path("a.yaml").read_text() == original
        await ui.press("down enter")
    assert Path("a.yaml").read_text() == original.replace("rate: 1", "rate: 1.1")


async def test_unsaved_edits_and_the_step_are_offered_next_time():
    async with screen() as ui:
        before = await ui.press(f"{CUSTOM} space t e space")
    async with screen("or") as ui:
        assert "Step 0" in ui.text
    async with screen() as ui:
        assert listed(ui)[:2] == ["Continue: Custom*", "OR"]
        assert await ui.press("enter") == before
        await ui.press("escape down enter d down enter")
        assert listed(ui)[0] == "OR"


async def test_a_data_file_that_cannot_be_read_is_corrected_in_the_form():
    write("d.csv", "a,colour,b,class\n0,red,0,x\n1,3,1,y\n2,4,5,z\n")
    async with screen() as ui:
        assert "“red”" in await ui.press("end enter")
        await ui.press("down enter")
        assert "3 patterns, 2 inputs" in await ui.enter("colour")
        await ui.press("down " * 10 + "enter down enter")
        assert "d.csv*   Step 0" in await ui.press("t")
        assert ui.app.session.problem.coding.classes == (None, "x")


async def test_trying_something_never_replaces_typed_work():
    async with screen() as ui:
        await ui.press(f"{CUSTOM} tab enter")
        await ui.enter("7")
        assert "w0     = 7" not in await ui.press("t n")
    async with screen("or") as ui:
        await ui.press("space")
    async with screen() as ui:
        assert listed(ui)[:2] == ["Continue: OR", "Continue: Custom*"]
        await ui.press("down enter escape enter enter")
    assert document("custom.yaml").problem.start[0][0] == 7


async def test_an_open_data_file_may_change_or_vanish():
    path = write("d.csv", "0,0,0\n0,1,1\n1,0,1\n1,1,1\n")
    async with screen(path) as ui:
        path.unlink()
        assert "Converged" in await ui.press("b t f")


async def test_replacing_a_file_that_changed_meanwhile_says_what_is_lost():
    path = write("a.yaml", "patterns: [{inputs: [1], target: 1}]\n")
    async with screen(path) as ui:
        write("a.yaml", "# new\nrate: [oops")
        assert "comments included" in await ui.press("o right s enter")


async def test_patterns_too_many_to_save_are_not_edited(monkeypatch):
    monkeypatch.setattr("perceptron_tui.engine.limits.YAML_VALUES", 20)
    async with screen(write("d.csv", "0,0,0\n0,1,1\n1,0,1\n1,1,1\n")) as ui:
        assert "too many to save" in await ui.press("o tab d")
        assert not ui.app.session.unsaved


async def test_continuing_gives_no_practice_answer_away():
    async with screen("or") as ui:
        await ui.press("space p 2 enter")
    async with screen() as ui:
        assert "output = ?" in await ui.press("enter") and "Step 2 " in ui.text


async def test_a_file_of_quantities_is_given_a_rule_in_the_form():
    write("d.csv", "x,y\n1.5,2.5\n2,4.4\n3.5,6.7\n4,8.1\n")
    async with screen() as ui:
        assert "do not look" in " ".join((await ui.press("end enter")).split())
        assert "delta rule" in await ui.press("up up up enter d enter t")


@pytest.mark.parametrize("keys", ["o|\t|a|5 6 1\r", "o|b|5 6 1\r"])
def test_patterns_that_were_accepted_survive_a_dropped_link(keys):
    with Terminal([PERCEPTRON, "or"], Path.cwd()) as terminal:
        terminal.expect("Step 0")
        for key in keys.split("|"):
            terminal.press(key)
            terminal.settle(0.3)
        terminal.hang_up()
        terminal.process.wait(10)
    (stored,) = Path(".local/state/perceptron-tui").glob("place-*-unsaved.json")
    state_folder().mkdir(parents=True)
    stored.rename(Path(state_folder(), stored.name))
    (place,) = saved_state.places()
    found = place.document.scenario.patterns
    assert "5 6 1" in place.typed or tuple(found.inputs(len(found) - 1)) == (5, 6)

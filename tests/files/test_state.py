import stat
from pathlib import Path

import pytest

from helpers import document, state_folder
from perceptron_tui.engine.run import Run
from perceptron_tui.files import saved_state

STORED = Path(__file__).with_name("place-format-1.json")


def keep(keeper, document, step, unsaved):
    keeper.keep(saved_state.Place(document, step, document if unsaved else None))
    keeper.flush()


def test_a_place_comes_back_whole():
    edited = document("xor", weights="w0: 1/3, w1: 0, w2: 1").typed("products", "[[x1, x2]]")
    edited = edited.edited(patterns=edited.scenario.patterns.spliced(0, 1))
    keep(saved_state.Keeper(), edited, 5, True)
    (place,) = saved_state.places()
    assert (place.step, bool(place.unsaved)) == (5, True)
    assert Run(place.document.problem).step(5) == Run(edited.problem).step(5)


@pytest.mark.posix("permission bits")
def test_what_is_stored_is_private():
    keep(saved_state.Keeper(), document("or"), 5, True)
    folder = state_folder()
    assert {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())} == {
        0o700,
        0o600,
    }


def test_a_place_is_kept_when_the_clock_has_not_ticked(monkeypatch):
    monkeypatch.setattr(saved_state.time, "time_ns", lambda: 10**18)
    keeper = saved_state.Keeper()
    for step in (1, 2):
        keep(keeper, document("or"), step, False)
    assert [place.step for place in saved_state.places()] == [2]


def test_one_copy_never_loses_anothers_edits():
    first, second = saved_state.Keeper(), saved_state.Keeper()
    keep(first, document("custom", rate=3), 1, True)
    for step in (1, 2, 3):
        keep(second, document("or"), step, False)
    assert [(place.step, bool(place.unsaved)) for place in saved_state.places()] == [
        (3, False),
        (1, True),
    ]
    assert len(list(state_folder().iterdir())) == 2


@pytest.mark.parametrize(
    "damage", ["", "{", "[]", "null", '{"format": 1}', "[" * 99_999, "\udcff"], ids=len
)
def test_damaged_files_are_passed_over(damage):
    keep(saved_state.Keeper(), document("or"), 3, False)
    for name in ("place-9.json", "preferences.json"):
        Path(state_folder(), name).write_text(damage, errors="surrogateescape")
    assert [place.step for place in saved_state.places()] == [3]
    saved_state.remember(theme="dark")
    assert saved_state.preferences()["theme"] == "dark"


def test_a_home_that_cannot_be_written_is_no_error():
    Path(".state").write_text("a file where the folder should be")
    keep(saved_state.Keeper(), document("or"), 3, False)
    saved_state.remember(theme="dark")
    assert (list(saved_state.places()), saved_state.preferences()) == ([], {})


def test_a_place_stored_in_format_1_still_opens():
    state_folder().mkdir(parents=True)
    Path(state_folder() / "place-1-1-unsaved.json").write_text(STORED.read_text())
    (place,) = saved_state.places()
    assert Run(place.document.problem).step(place.step).after == ((-2, 0),)
    assert place.unsaved.problem.rate == 3

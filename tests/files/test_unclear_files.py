"""Files that were misread in silence: each is now read rightly, or asked about."""

import json
import shlex
from pathlib import Path

import pandas
import pytest

from helpers import document, screen, state_folder, write
from perceptron_tui import train
from perceptron_tui.files import saved_state
from perceptron_tui.files.scenario.writing import saved_text

UNCLEAR = Path(__file__).with_name("unclear")
SAMPLES = Path(__file__).with_name("samples")
READINGS = json.loads((UNCLEAR / "readings.json").read_text(encoding="utf-8"))
REFUSED = {
    "label_first_few_rows.csv", "id_mixed_lengths.data", "three_line_records.pat",
    "stray_word_in_class.test", "comment_names_targets.csv", "one_memory_in_a_column.pat",
}  # fmt: skip
ANSWERS = {
    "label_first_few_rows.csv": "--target 1",
    "id_mixed_lengths.data": "--ignore 1 --target 2",
    "one_memory_in_a_column.pat": "--set data.transpose=true",
}


def patterns(path, **settings):
    found = document(path, **settings).scenario.patterns
    return [([float(x) for x in found.inputs(i)], found.labels[i]) for i in range(len(found))]


@pytest.mark.parametrize("name", READINGS)
def test_an_unclear_file_is_read_rightly_or_the_refusal_says_what_to_do(cli, name):
    right = READINGS[name]
    command = ["check", UNCLEAR / name, *right.get("options", []), "--format", "json"]
    if name in REFUSED:
        said = " ".join(cli(*command, status=2)[1].split())
        assert right["says"] in said and right.get("never_says", "\0") not in said
        if name not in ANSWERS:
            return
        command += shlex.split(ANSWERS[name])
    found = json.loads(cli(*command)[0])
    found["class_sizes"] = sorted((found.get("classes") or {}).values())
    for key in right.keys() & {"patterns", "first", "class_sizes"}:
        assert found[key] == right[key]


def test_a_question_always_offers_none_and_another_file(cli):
    write("d.csv", "age,height,weight\n" + "".join(f"{n}.5,1.{n},{20 + n}\n" for n in range(40)))
    said = cli("run", "d.csv", status=2)[1]
    assert "--target none" in said and "data.target_file=FILE" in said


@pytest.mark.parametrize("last", ["7", "2024-03-{n:02}", "{n}"])
def test_a_constant_a_date_or_a_record_number_is_never_the_guessed_target(last):
    rows = (f"{n * 7 % 11}.5,{n * 5 % 13}.25,{last.format(n=n)}\n" for n in range(1, 21))
    path = write("d.csv", "a,b,c\n" + "".join(rows))
    try:
        reading = document(path, rule="delta").reading
    except Exception as fault:
        assert fault.asks
    else:
        assert reading.targets != (2,)


def test_new_libsvm_rows_need_not_use_the_last_feature():
    new = document(SAMPLES / "libsvm_train.svm").new_inputs(SAMPLES / "libsvm_new.svm").patterns
    assert [list(new.inputs(i)) for i in range(3)] == [[1, 1, 0], [2, 0, 0], [0, 1, 0]]
    assert new.labels == (1, 1, -1)


def test_fann_with_as_many_outputs_as_inputs():
    assert patterns(SAMPLES / "fann_3in_3out.data")[3] == ([1, 1, 0], 3)
    found = patterns(SAMPLES / "fann_1in_1out.data", rule="delta")
    assert [(x, float(t)) for (x,), t in found] == [(0.1, 0.2), (0.3, 0.5), (0.6, 0.9), (0.8, 0.95)]


@pytest.mark.parametrize("name", ["quotes.arff", "comment.arff"])
def test_arff_with_double_quotes_and_trailing_comments(name):
    assert patterns(SAMPLES / name) == [([1, 2], "p"), ([2, 3], "p"), ([5, 1], "n"), ([6, 0], "n")]


def test_records_of_several_lines_are_named_as_the_cause(cli):
    assert "lines" in cli("check", SAMPLES / "block-letters.txt", status=2)[1]


def test_frames_with_spaced_headings_and_a_class_called_none():
    frame = pandas.DataFrame({" a": [0, 0, 1, 1], " b": [0, 1, 0, 1]})
    classes = ["None", "Some", "Some", "Some"]
    assert list(train(frame, classes).predict(frame)) == classes


PLAY = "id,a,b,Play,c\n" + "".join(
    f"{n},{n * 3 % 7},{n * 5 % 11},{('no', 'yes')[n % 2]},{int(n % 3 == 0)}\n" for n in range(1, 13)
)


def keep(opened):
    keeper = saved_state.Keeper()
    keeper.keep(saved_state.Place(opened, 3, None))
    keeper.flush()
    (path,) = state_folder().glob("place-*")
    return path


def test_a_place_holds_its_reading_whatever_is_guessed_later():
    path = keep(document(write("d.csv", PLAY)))
    stored = json.loads(path.read_text())
    assert "target: [c]" in stored["reading"]
    stored["reading"] = stored["reading"].replace("[c]", "[Play]")
    path.write_text(json.dumps(stored))
    place = next(saved_state.places()).as_it_was_read()
    assert set(place.document.scenario.patterns.labels) == {"no", "yes"}


async def test_an_older_place_in_doubt_opens_the_reading_form():
    path = keep(document(write("d.csv", PLAY)))
    path.write_text(json.dumps(json.loads(path.read_text()) | {"reading": None}))
    async with screen() as ui:
        assert "This place was saved without" in await ui.press("enter")


def test_a_saved_scenario_holds_its_reading():
    assert "target: [c]" in saved_text(document(write("d.csv", PLAY)), Path("mine.yaml"))


def test_a_heading_that_only_hints_does_not_beat_a_last_class(cli):
    segments = ["1111110", "0110000", "1101101", "1111001"] * 3
    rows = "".join(f"{','.join(lit)},{n % 4}\n" for n, lit in enumerate(segments))
    assert document(write("d.csv", "a,b,c,d,e,f,g,digit\n" + rows)).reading.targets == (7,)
    rows = "".join(f"{'LMH'[n % 3]},{n}.5,{n * 7 % 11}.25,{n % 2}\n" for n in range(20))
    said = cli("check", write("d.csv", "Type,heat,torque,failure\n" + rows), status=2)[1]
    assert "--target 4 " in said and "--target 1 " in said

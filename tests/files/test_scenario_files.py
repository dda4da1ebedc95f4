import os
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import document, run_of, write
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings.numbers import parse_number, parse_row
from perceptron_tui.files.drafts import write_text
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import SETTINGS
from perceptron_tui.files.scenario.library import bundled, bundled_names
from perceptron_tui.files.scenario.writing import replay_text, saved_text
from perceptron_tui.language.words import LANGUAGES, Words

ROOT = Path(__file__).parents[2]
PATTERNS = "patterns:\n  - {inputs: [0, 0], target: 0}\n  - {inputs: [0, 1], target: 1}\n"
BOMB = "a: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n" + "".join(
    f"k{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", "1/10"),
        ("0,5", "1/2"),
        (".5", "1/2"),
        ("1/3", "1/3"),
        ("−2", "-2"),
        ("010", "10"),
        ("1e-3", "1/1000"),
        ("+1.", "1"),
    ],
)
def test_numbers_are_exact(text, value):
    assert parse_number(text) == Fraction(value)


@pytest.mark.parametrize("text", ["0,5 1", "0.5,1", "0,5; 1", "(0.5, 1)", "1/2 1"])
def test_a_typed_row(text):
    assert parse_row(text) == [Fraction(1, 2), 1]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("rat: 1\n" + PATTERNS, 1, "Did you mean “rate”"),
        (PATTERNS + "rate: 1\nRate: 2\n", 5, "twice"),
        (PATTERNS + "rate: fast\n", 4, "not a number"),
        (PATTERNS + "rate: 1/0\n", 4, "divides by zero"),
        (PATTERNS + "rate: -1\n", 4, "negative"),
        (PATTERNS + "rate: 1e5000000\n", 4, "limits"),
        (PATTERNS + f"rate: {'9' * 9000}\n", 4, "limits"),
        (PATTERNS + "rate: .nan\n", 4, "not a number"),
        (PATTERNS + "rate: 1,000\n", 4, "could be 1.000 or 1000"),
        (PATTERNS + "max_epochs: 1.000\n", 4, "whole number"),
        (PATTERNS + "tie: hi\n", 4, "high, low, undecided"),
        (PATTERNS + "tie: undecided\n", 4, "outputs: bipolar"),
        (PATTERNS + "weights: [1, 2, 3]\n", 4, "by name"),
        (PATTERNS + "weights: {w0: 1, w1: 2}\n", 4, "w0, w1, w2"),
        (PATTERNS + "weights: {w0:1, w1:2, w2:3}\n", 4, "space after the colon"),
        (PATTERNS + "hidden: [2]\n", 4, "would ignore “hidden”"),
        (PATTERNS + "rule: delta\ntie: low\n", 5, "would ignore “tie”"),
        (PATTERNS + "rule: delta\ntie: high\n", 5, "would ignore “tie”"),
        (PATTERNS + "order: [1, 3]\n", 4, "pattern 3"),
        (PATTERNS + "names: [a]\n", 4, "one name for each"),
        (PATTERNS + "positive: cat\n", 4, "no class “cat”"),
        (PATTERNS + "title: a: b\n", 4, "in quotes"),
        (PATTERNS + "  - {inputs: [1], target: 1}\n", 4, "same number"),
        (PATTERNS + "  - {inputs: [0,5, 1], target: 1}\n", 4, "Write 0.5"),
        (PATTERNS + "  - {inputs: [0,5,1], target: 1}\n", 4, "0.5, not 0,5"),
        (PATTERNS + "  - {inputs: [1, 1]}\n", 4, "Give each pattern a target"),
        (PATTERNS + "  - {inputs: [1, 1, target: 1}\n", 4, "not closed"),
        ("patterns:\n\t- {inputs: [1], target: 1}\n", 2, "tabs"),
        ("title: x\npatterns: []\n", 2, "list of patterns"),
        ("data: gone.csv\n", 1, "no file gone.csv"),
        ('title: x\ndata: "C:\\Users\\ana\\d.csv"\n', 2, "single quotes"),
        ('title: x\ndata: "D:\\datos.csv"\n', 2, "single quotes"),
        ('title: x\ndata: "C:\\temp\\notas.csv"\n', 2, "single quotes"),
        (PATTERNS + 'control: "files\\test.csv"\n', 4, "single quotes"),
        ("title: \x1b[31m\n", 1, "control character"),
        ("title: &a [*a]\n", 1, "refers to itself"),
        (PATTERNS + "---\ntitle: b\n", 5, "second document"),
        ("title: " + "[" * 50 + "]" * 50, 1, "nested"),
        ("title: " + "[" * 50_000 + "]" * 50_000, 1, "nested"),
        (BOMB, 6, "counting aliases"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_faults_name_the_file_the_line_and_the_cause(cli, text, line, words):
    write("bad.yaml", text)
    out, err = cli("run", "bad.yaml", status=2)
    assert (out, err.split(" ")[0]) == ("", f"bad.yaml:{line}:")
    assert words in err
    assert cli("run", "bad.yaml", "--lang", "es", status=2)[1] != err


def test_limits_on_size(cli):
    write("big.yaml", "#" * (4 * 2**20 + 1))
    assert "4 MB" in cli("run", "big.yaml", status=2)[1]
    write("wide.yaml", f"patterns: [{{inputs: {[0] * 1025}, target: 1}}]")
    assert "limit of 1024" in cli("run", "wide.yaml", status=2)[1]
    assert "not an ordinary file" in cli("run", os.devnull, status=2)[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_type_it(encoding):
    text = "Title: Año “1”\r\nRATE: 0,5\r\nTie: Low\r\nmax epochs: 7\r\n"
    text += "weights: {W0: 1,5, w1: -0,5, w2: 1/3}\r\n"
    problem = document(write("a.yaml", text + PATTERNS, encoding)).problem
    assert problem.scenario.title == {"": "Año “1”"}
    assert (problem.rate, problem.scenario.tie, problem.max_epochs) == (Fraction(1, 2), "low", 7)
    assert problem.start == ((Fraction(3, 2), Fraction(-1, 2), Fraction(1, 3)),)


values = st.sampled_from(
    [
        "",
        "0",
        "1",
        "-1",
        "2",
        "0.5",
        "x1",
        "none",
        "true",
        "[]",
        "[1, 2]",
        "[[x1, x2]]",
        "{}",
        "{w0: 1}",
        "{a: {b: c}}",
        "[[]]",
        "{1: [2]}",
        "1e30",
        "1e-40",
        "'\\0'",
    ]
    + [choice for setting in SETTINGS.values() for choice in setting.choices]
)


@settings(max_examples=600)
@given(st.dictionaries(st.sampled_from(list(SETTINGS)), values, max_size=4))
def test_any_settings_either_train_or_are_refused_in_words(chosen):
    text = "".join(f"{key}: {value}\n" for key, value in chosen.items())
    try:
        problem = Document(Path("a.yaml"), text + PATTERNS * ("patterns" not in chosen)).problem
    except Fault as fault:
        assert all(Words(language).fault(fault).startswith("a.yaml") for language in LANGUAGES)
    else:
        assert Run(problem).reach(6) >= 1


def test_every_bundled_file_is_listed_and_speaks_both_languages():
    assert sorted(bundled_names()) == sorted(p.stem for p in (ROOT / "scenarios").glob("*.yaml"))
    for name in bundled_names():
        scenario = bundled(name).scenario
        assert all(
            set(text) == set(LANGUAGES) for text in (scenario.description, *scenario.notes.values())
        )
        assert max([0, *(n for n in scenario.notes if n != "end")]) <= run_of(name).finish().steps


def test_the_reference_page_lists_every_key_and_choice():
    page = (ROOT / "docs/scenarios.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)$", page, re.MULTILINE))
    assert set(rows) == set(SETTINGS)
    assert all(f"`{c}`" in rows[key] for key, s in SETTINGS.items() for c in s.choices)


COMMENTED = """# Week 3
title: "Mine # not a comment"
rate: 1  # try others

# the gate
patterns:
  # first half
  - {inputs: [0, 0], target: 0}  # origin
  - {inputs: [0, 1], target: 1}  # doubtful
# end
"""


def test_saving_keeps_every_comment_and_every_untouched_line():
    opened = document(write("a.yaml", COMMENTED), rate="0.5", tie="low")
    assert saved_text(opened, Path()) == COMMENTED.replace("rate: 1", "rate: 0.5") + "tie: low\n"
    fewer = saved_text(opened.edited(patterns=opened.scenario.patterns.spliced(1, 2)), Path())
    assert all(comment in fewer for comment in re.findall(r"# [\w ]+$", COMMENTED, re.MULTILINE))
    assert "target: 0}  # origin" in fewer
    assert len(Document(Path("b.yaml"), fewer).scenario.patterns) == 1


@pytest.mark.parametrize(
    "layout",
    ["{{rate: 1, # why\n {0}}}", "---\nrate: 1 # why\n{0}\n...\n", "  rate: 1 # why\n  {0}"],
)
def test_saving_other_layouts(layout):
    text = layout.format("patterns: [{inputs: [1], target: 1}]")
    saved = saved_text(document(write("a.yaml", text), rate=2, seed=4), Path())
    again = Document(Path("a.yaml"), saved).scenario
    assert (again.rate, again.seed, "# why" in saved) == (2, 4, True)


def test_saving_elsewhere_still_finds_the_data():
    write("data/d.csv", "0,0\n1,1\n")
    Path("out").mkdir()
    saved = saved_text(document("data/d.csv"), Path("out"))
    assert len(document(write("out/s.yaml", saved)).problem.training) == 2


@given(
    st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=12)
    .map(str.strip)
    .filter(bool)
)
def test_any_title_survives_saving(title):
    saved = saved_text(bundled("not").edited(title={"": title}), Path())
    assert Document(Path("a.yaml"), saved).scenario.title == {"": title}


@pytest.mark.parametrize("name", bundled_names())
def test_the_replay_file_gives_the_same_run(name):
    changed = document(
        name, order="cyclic" if name == "anneal" else "shuffle", seed=7, max_steps=40
    )
    replay = Document(Path("r.yaml"), replay_text(changed))
    assert list(Run(replay.problem).steps(40)) == list(Run(changed.problem).steps(40))


def test_a_failed_write_leaves_the_old_file_and_no_litter():
    def chunks():
        yield "half"
        raise OSError(28, "No space left on device")

    path = write("a.yaml", "old")
    with pytest.raises(Fault, match="disk_full"):
        write_text(path, chunks(), overwrite=True)
    assert (path.read_text("utf-8"), os.listdir()) == ("old", ["a.yaml"])

"""Every kind of table, for every rule and a class of 20, gets the score that an examiner gives."""

import copy
import json
import os
import random
from pathlib import Path

import pytest

from course.students import Sheet, work
from helpers import document, write
from perceptron_tui.course.marking.marker import mark
from perceptron_tui.course.marking.submission import read_submission
from perceptron_tui.engine.run import Run

SEED = int(os.environ.get("SCORES_SEED", 1))
"""Set it to try other classes."""
CLASSES = {
    "perceptron": (["or", "--rate", 0.5, "--with-tie"], ["sign", "no_rate", "tie"]),
    "hebb": (["hebb", "--rate", 0.5, "--with-tie"], ["sign", "no_rate", "tie"]),
    "delta": (["adaline"], ["sign", "no_rate"]),
    "backprop": (["xor-backprop"], ["sign", "no_rate", "fixed_hidden"]),
    "fixed": (["wired-xor", "--with-tie"], ["tie"]),
    "competitive": (["competitive"], ["sign", "no_rate", "tie", "all_move"]),
    "map": (["kohonen", "--set", "neighbourhood=square"], ["sign", "winner_alone", "no_shrinking"]),
    "gaussian map": (["kohonen"], ["no_rate", "no_shrinking"]),
    "lvq": (["lvq"], ["sign", "no_rate", "no_repelling"]),
    "reward": (["reward"], ["sign", "no_rate"]),
    "anneal": (["anneal"], ["sign", "tie"]),
    "hopfield": (["hopfield", "--rate", 0.5], ["sign", "no_rate", "tie"]),
}
RANGES = {"right": (1, 1), "slip": (0.85, 0.99), "frozen": (0, 0.5)}
WORTHLESS = ("zeros", "guesses", "invented", "another's")


def each_cell(rows, value):
    return {step: {heading: value() for heading in row} for step, row in rows.items()}


def tables(sheet, other, ideas, chance):
    """Each kind of table that this sheet can give, as the text of a file."""
    digits = chance.random() < 0.5
    right = work(sheet, keeps_digits=digits)
    yield "right", sheet.filled(right)
    slip = chance.choice([(step, heading) for step, row in right.items() for heading in row])
    yield "slip", sheet.filled(work(sheet, keeps_digits=digits, slip=slip))
    seen = [right]  # An idea cannot be told from another that gives the very same table.
    for idea in [*ideas, *(["frozen"] if sheet.rate else [])]:
        if (rows := work(sheet, keeps_digits=digits, wrong_idea=idea)) not in seen:
            seen.append(rows)
            yield idea, sheet.filled(rows)
    yield "zeros", sheet.filled(each_cell(right, lambda: 0))
    yield "guesses", sheet.filled(each_cell(right, lambda: chance.randint(-4, 4) / 2))
    if sheet.rule != "hopfield":  # Its table repeats too few givens, so it takes the class to tell.
        yield "another's", other.filled(work(other))
    if sheet.start:
        invented = copy.copy(sheet)
        invented.start = {
            n: [w + chance.choice([-2, 1, 3]) for w in row] for n, row in sheet.start.items()
        }
        yield "invented", sheet.filled(work(invented))


@pytest.mark.parametrize("rule", CLASSES)
def test_each_kind_of_table_scores_in_its_range_and_alike_across_a_class(cli, rule):
    options, ideas = CLASSES[rule]
    cli("exercise", *options, "--students", 20, "--seed", SEED, "-o", "out")
    sheets = [Sheet(path) for path in sorted(Path("out/sheets").glob("*.yaml"))]
    chance, scores = random.Random(SEED), {}
    for sheet in sheets:
        run = Run(document(sheet.path).problem)
        other = sheets[sheets.index(sheet) - 1]
        for kind, text in tables(sheet, other, ideas, chance):
            found = mark(run, read_submission(write("t.csv", text), run.problem))
            said = f"{kind}: {sheet.path.name}: {found.grade}\n{text}"
            if kind in WORTHLESS:
                assert found.score is None or found.score <= 0.25, said
            else:
                least, most = RANGES.get(kind, (0.5, 0.9))
                assert found.score is not None and least <= found.score <= most, said
            if kind in ideas:
                assert found.grade.misconceptions in ((kind,), ()), said
            scores.setdefault(kind, []).append(found.score)
    assert len(sheets) == 20 and set(ideas) <= set(scores)
    for kind, found in scores.items():
        given = [score for score in found if score is not None] or [0]
        assert max(given) - min(given) <= 0.1 + 1e-9, (kind, found)


def test_in_a_class_nobody_scores_with_another_s_hopfield_table(cli):
    cli("exercise", "hopfield", "--students", 20, "--seed", SEED, "-o", "out")
    sheets = [Sheet(path) for path in sorted(Path("out/sheets").glob("*.yaml"))]
    for sheet, other in zip(sheets, [*sheets[1:], sheets[0]], strict=True):
        write(f"in/{sheet.path.stem}.csv", other.filled(work(other)))
    book = json.loads(cli("mark", "out", "in", "--format", "json", status=1)[0])
    assert [row["score"] for row in book] == [None] * 20

"""Chosen limits, histograms of any column, accuracy with no control sample, legends and TSV."""

import csv
import io
from pathlib import Path

import numpy as np
import pytest

from drawn import Drawn
from helpers import document, run_of, write
from perceptron_tui import load
from perceptron_tui.course.compare.experiment import compare
from perceptron_tui.course.compare.figures import comparison_plate
from perceptron_tui.course.compare.histogram import check_column, histogram
from perceptron_tui.course.compare.report import export_comparison
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.figure import Area, Dots
from perceptron_tui.render.charts.figure import Path as Line
from perceptron_tui.render.charts.limits import read_limits
from perceptron_tui.render.charts.views import view_names
from perceptron_tui.render.export.pictures import Pictures, page_of


def limited(name, view, limits):
    return Pictures(run_of(name), Words(), view, limits=read_limits(limits)).plate(None)


def test_regions_fill_the_chosen_axes_and_marks_outside_are_left_out(cli):
    plate = limited("or", "boundary", "-4,0.5,-2,9")
    (axes,) = page_of(plate).axes
    assert (*axes.get_xlim(), *axes.get_ylim()) == (-4, 0.5, -2, 9)
    shapes = plate.figure.shapes
    (region,) = next(shape.rings for shape in shapes if isinstance(shape, Area))
    # The line is -0.5 + 0.5·x1 + 1.5·x2 = 0.
    assert np.allclose(sorted(region), [(-4, 5 / 3), (-4, 9), (0.5, 1 / 6), (0.5, 9)])
    assert [s.points.tolist() for s in shapes if isinstance(s, Dots)] == [[[0, 0]], [[0, 1]]]
    cli("plot", "or", "--limits", "-4,0.5,-2,9", "-o", "or.png")
    assert Path("or.png").read_bytes() == page_of(plate).as_file("png")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("plot or --limits -1,2,3 -o a.png", "four numbers"),
        ("plot or --limits 2,1,0,1 -o a.png", "less than"),
        ("plot or --limits 0,1,0,nan -o a.png", "nan"),
        ("plot or --view network --limits 0,1,0,1 -o a.png", "--view"),
        ("compare or --of speed", "epochs"),
        ("compare or --of control_accuracy", "No run has"),
        ("compare or --of epochs -o a.tsv", "--of"),
        ("compare or --of epochs --view curves -o a.png", "--of"),
    ],
)
def test_bad_limits_and_columns_are_refused(cli, command, said):
    assert said in cli(*command.split(), status=2)[1] and not list(Path().glob("a.*"))


def test_every_column_has_the_histogram_that_numpy_makes_of_the_csv(cli):
    found = compare(document("or", weights="random"), ["rate=0.1,1"], 15)
    rows = list(csv.DictReader(export_comparison(found, Words(), "csv")))
    for column in (key for key, value in rows[0].items() if value):
        check_column(column, found.groups)
        counted = histogram(found.groups, column, Words())
        for rate, counts in zip(("0.1", "1"), counted.counts, strict=True):
            cells = [row[column] for row in rows if row["rate"] == rate]
            if counted.edges:
                edges = np.array(counted.edges, float)
                assert counts == np.histogram(np.array(cells, float), edges)[0].tolist()
            else:
                assert counts == [cells.count(label) for label in counted.labels]
            assert sum(counts) == 15
    assert "Runs by w1" in cli("compare", "or", "--of", "w1")[0]
    cli("compare", "iris", "--runs", 2, "--of", "control_accuracy", "-o", "iris.svg")
    assert "Runs by % right" in Path("iris.svg").read_text()


def test_two_seeds_curves_are_named():
    found = compare(document("or", weights="random", seed=4), [], 2)
    shapes = comparison_plate(found, Words(), "curves").figure.shapes
    curves = {s.label: [y for _, y in s.pieces[0]] for s in shapes if isinstance(s, Line)}
    assert curves == {
        f"seed {seed}": load("or", weights="random", seed=seed).mistakes_per_epoch
        for seed in (4, 5)
    }


@pytest.mark.parametrize("rule", ["perceptron", "hebb", "delta", "reward", "anneal", "fixed"])
def test_accuracy_by_epoch_needs_no_control_sample(rule):
    run = run_of("and", rule=rule, max_epochs=4)
    rows = load("and", rule=rule, max_epochs=4).rows("epochs")
    (curve,) = Drawn(run, "accuracy", 10**6).shapes(Line)
    assert "accuracy" in view_names(run.problem)
    assert curve.pieces[0] == [(row["epoch"], 100 * row["training_accuracy"]) for row in rows]


@pytest.mark.parametrize("command", ["run", "run --table training", "compare --runs 2"])
def test_tsv_has_the_cells_of_csv_with_names_kept_as_text(cli, command):
    patterns = '[{inputs: [0, 1], target: "=A1"}, {inputs: [1, 0], target: "a,\\t=b"}]'
    write("names.yaml", f'names: ["@x", "y;=z"]\npatterns: {patterns}\n')
    name, *options = command.split()
    commas = list(csv.reader(io.StringIO(cli(name, "names.yaml", *options, "--format", "csv")[0])))
    cli(name, "names.yaml", *options, "-o", "out.tsv")
    lines = Path("out.tsv").read_text().splitlines()
    assert list(csv.reader(lines, delimiter="\t")) == commas
    assert not any(cell[:1] in ("=", "@") for line in lines for cell in line.split("\t"))


def test_a_tsv_export_is_marked_and_a_gradebook_can_be_one(cli):
    cli("run", "or", "-o", "or.tsv")
    cli("mark", "or", "or.tsv")
    cli("exercise", "--students", 1, "-o", "week")
    (key,) = Path("week/keys").glob("*.csv")
    write(f"in/{key.name}", key.read_text())
    cli("mark", "week", "in", "-o", "book.tsv")
    with open("book.tsv") as book:
        assert [row["status"] for row in csv.DictReader(book, delimiter="\t")] == ["correct"]

import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import GATE, problem_of, run_of
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.run import Run
from perceptron_tui.files.scenario.library import bundled_names
from perceptron_tui.text.charts.view import Scene
from perceptron_tui.text.charts.views import make_view, view_names
from perceptron_tui.text.lines import plain, width_of
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.formulas import Formulas

tidy = st.builds(Fraction, st.integers(-9, 9), st.sampled_from([1, 2, 10]))


def drawn(problem, name="boundary", size=(40, 18), ascii=True):
    view = make_view(name, Run(problem), Formulas(problem, Words("en", ascii)))
    return view, view.draw(Scene(Score(problem, problem.training, problem.start)), *size)


def cells(view, lines, size=(40, 18)):
    """{(column, row from the top): (character, role)} of the plot."""
    plane = view.plane(*size)
    rows = [
        [(char, role) for text, role in line for char in text][plane.y.margin :]
        for line in lines[1:-3]
    ]
    return plane, {
        (x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row) if cell[0] != " "
    }


@settings(max_examples=150)
@given(
    st.lists(st.tuples(tidy, tidy), min_size=1, max_size=5, unique=True),
    st.tuples(tidy, tidy, tidy),
    st.sampled_from(["high", "low"]),
    st.booleans(),
)
def test_shading_is_the_decision_and_no_line_hides_a_pattern(points, w, tie, ascii):
    problem = problem_of(points, [n % 2 for n in range(len(points))], w, tie=tie)
    plane, seen = cells(*drawn(problem, ascii=ascii))
    for x, y in plane.shaded:
        net = w[0] + w[1] * plane.x.centre(x) + w[2] * plane.y.centre(plane.y.count - 1 - y)
        role = seen.get((x, y), ("", None))[1]
        if role in ("shade", None):
            assert (role == "shade") == (net >= 0 if tie == "high" else net > 0)
    for (x, y), (_, role) in seen.items():
        if role == "line":
            net = w[0] + w[1] * plane.x.centre(x) + w[2] * plane.y.centre(plane.y.count - 1 - y)
            assert abs(net) <= abs(w[1]) * plane.x.cell + abs(w[2]) * plane.y.cell
    for (a, b), (x, y) in zip(points, plane.cells, strict=True):
        assert abs(plane.x.centre(x) - a) <= plane.x.cell / 2
        assert abs(plane.y.centre(plane.y.count - 1 - y) - b) <= plane.y.cell / 2
        assert seen[x, y][0] in "ox#○●◆!"


def test_a_vertical_line_is_one_column():
    plane, seen = cells(*drawn(problem_of(GATE, [0, 0, 1, 1], (-1, 2, 0))))
    line = [cell for cell, (_, role) in seen.items() if role == "line"]
    assert (len({x for x, _ in line}), len(line)) == (1, plane.y.count)


@pytest.mark.parametrize(
    ("weights", "said"), [((1, 0, 0), "no line"), ((10**25, 1, 1), "out of view")]
)
def test_a_missing_line_is_explained(weights, said):
    assert said in plain(drawn(problem_of(GATE, [0, 1, 1, 1], weights))[1][0])


def test_the_lectures_opening_line_shows_and_its_wrong_pattern_is_marked():
    lines = drawn(run_of("or").problem, size=(33, 13))[1]
    text = "\n".join(map(plain, lines[1:-3]))
    assert text.count("*") > 10 and text.count("!") == text.count("o!") == 1


def test_a_single_input_is_a_number_line():
    plane, seen = cells(*drawn(problem_of([(0,), (1,)], [1, 0], (1, -2))))
    (line,) = {x for (x, _), (_, role) in seen.items() if role == "line"}
    assert plane.cells[0][0] < line < plane.cells[1][0]
    assert all(x <= line for (x, _), (_, role) in seen.items() if role == "shade")


def test_with_many_inputs_no_pattern_is_on_the_wrong_side():
    chance = random.Random(3)
    inputs = [[chance.randint(-9, 9) for _ in range(6)] for _ in range(2000)]
    w = (Fraction(1, 10**20), 1, -1, 2, 0, 3, 1)
    sides = [int(w[0] + sum(a * b for a, b in zip(w[1:], x, strict=True)) >= 0) for x in inputs]
    _, lines = drawn(problem_of(inputs, sides, w), "distance")
    for row in (plain(line)[2:] for line in lines[1:-3]):
        assert "x" not in row[:18] and "o" not in row[18:] and "!" not in row
    assert sum(plain(line).count("x") for line in lines) > 20


def test_the_region_in_weight_space_really_solves_the_problem():
    problem = problem_of(GATE, [0, 0, 0, 1], (-3, 2, 1))
    view, lines = drawn(problem, "space")
    x, y = view._kept["axes"][0][1]
    inside = set(view._solving(problem.start, 1, 2, x, y))
    for column in range(x.count):
        for row in range(y.count):
            a, b = x.centre(column), y.centre(y.count - 1 - row)
            assert ((column, row) in inside) == (a < 3 and b < 3 and a + b >= 3)
    for column, row in view._solvable(1, 2, 0, x, y):
        assert min(x.centre(column), y.centre(y.count - 1 - row)) > 0
    assert any("." in plain(line)[6:] for line in lines[1:-3])
    assert inside and "with w0 = -3" in plain(lines[0])


@pytest.mark.parametrize("name", bundled_names())
def test_every_view_fits_in_ascii_and_depends_only_on_the_cursor(name):
    run = run_of(name)
    formulas, last = Formulas(run.problem, Words("es", True)), run.reach(9)
    for view in (make_view(own, run, formulas) for own in view_names(run.problem)):
        for size in ((31, 13), (78, 20)):
            steps = [run.step(n) for n in (1, last, 1)]
            first, _, again = pictures = [
                view.draw(Scene(Score(run.problem, run.problem.training, s.after), s), *size)
                for s in steps
            ]
            assert first == again
            assert all(width_of(line) <= size[0] for lines in pictures for line in lines), view
            assert all(len(lines) <= size[1] for lines in pictures), view

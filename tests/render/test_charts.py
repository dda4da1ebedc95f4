"""What the views show, read back from their characters and shapes."""

import math
import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drawn import Drawn
from helpers import GATE, problem_of, run_of
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.declarations import ERROR, OUTPUT, UPDATE
from perceptron_tui.files.scenario.library import bundled_names
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.figure import Area, Dots, Path, Text
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.charts.views import make_view, view_names
from perceptron_tui.render.lines import plain, width_of
from perceptron_tui.render.working.formulas import Formulas

tidy = st.builds(Fraction, st.integers(-9, 9), st.sampled_from([1, 2, 10]))


def connected(cells):
    reached = {min(cells)}
    while (
        new := {(x + a, y + b) for x, y in reached for a in (-1, 0, 1) for b in (-1, 0, 1)}
        & cells - reached
    ):
        reached |= new
    return reached == cells


@settings(max_examples=150)
@given(
    st.lists(st.tuples(tidy, tidy), min_size=1, max_size=5, unique=True),
    st.tuples(tidy, tidy, tidy),
    st.sampled_from(["high", "low"]),
    st.booleans(),
)
def test_the_tint_is_the_decision_and_no_line_hides_a_pattern(points, w, tie, ascii):
    chart = Drawn(problem_of(points, [n % 2 for n in range(len(points))], w, tie=tie), ascii=ascii)
    tinted, line = chart.having("tint1"), chart.having("line")
    near = abs(w[1]) * chart.x.cell_size + abs(w[2]) * chart.y.cell_size
    for cell in chart.cells:
        net = w[0] + np.dot(np.array(w[1:], float), chart.centre(cell))
        if abs(net) > 1e-9 or not near:
            assert (cell in tinted) == (net >= 0 if tie == "high" else net > 0)
        assert cell not in line or abs(net) <= near or "line" in "".join(chart.text.split("\n")[1:])
    for point in points:
        assert chart.cells[chart.cell(point)][0] in "ox#○●◆!"


@pytest.mark.parametrize("degrees", range(0, 180, 9))
@pytest.mark.parametrize("ascii", [True, False])
def test_the_line_is_continuous_and_the_arrow_is_at_right_angles(degrees, ascii):
    a, b = (Fraction(round(100 * f(math.radians(degrees)))) for f in (math.cos, math.sin))
    chart = Drawn(problem_of([(-3, -3), (3, 3)], [0, 1], (1, a, b)), ascii=ascii)
    hidden = chart.having("class0") | chart.having("class1") | chart.having("bad")
    line = chart.having("line")
    assert len(line) >= chart.y.cells - 2
    assert connected(line) or connected(line | hidden)
    arrow, edge = (np.diff(path.pieces[0], axis=0)[0] for path in chart.shapes(Path))
    assert arrow @ edge == pytest.approx(0, abs=1e-6) and arrow @ (a, b) > 0


def test_the_unit_square_is_square_and_tall_at_80_by_24():
    chart = Drawn(run_of("or"), size=(32, 17))
    assert chart.y.cell_size <= 0.2001 and chart.y.cell_size == pytest.approx(2 * chart.x.cell_size)
    assert (
        len(chart.having("line")) > 10 and chart.text.count("o!") == len(chart.having("bad")) == 1
    )


def test_a_missing_line_is_explained():
    assert "no line" in Drawn(problem_of(GATE, [0, 1, 1, 1], (1, 0, 0))).text
    for w, said, row in (((50, 0, 1), "v line", -4), ((50, 0, -1), "^ line", 1)):
        assert said in plain(Drawn(problem_of(GATE, [0, 1, 1, 1], w)).lines[row])
    assert "<- line" in Drawn(problem_of(GATE, [0, 1, 1, 1], (10**25, 1, 0))).text


def test_a_single_input_is_a_number_line():
    chart = Drawn(problem_of([(0,), (1,)], [1, 0], (1, -2)))
    (line,) = {x for x, _ in chart.having("line")}
    assert 0 < chart.centre((line, 0))[0] < 1 and max(chart.having("tint1"))[0] <= line


def test_inputs_that_doubles_cannot_tell_apart_are_still_drawn():
    far = 10**20
    chart = Drawn(problem_of([(far, far), (far + 1, far + 1)], [0, 1], (-far, 1, 0)))
    assert chart.x.low < far < chart.x.high and "nan" not in chart.text


def test_several_classes_are_regions():
    chart = Drawn(run_of("three-classes"), step=1000)
    for k in range(3):
        for cell in (region := chart.having(f"tint{k}")):
            nets = np.array(chart.weights, float) @ (1, *chart.centre(cell))
            assert nets[k] == pytest.approx(nets.max())
        assert len(region) > 50


def sigmoid(net):
    return 1 / (1 + np.exp(-net))


def forward(weights, x):
    hidden = sigmoid(np.array(weights[:-1]) @ (1, *x))
    return hidden, sigmoid(np.dot(weights[-1], (1, *hidden)))


def test_a_networks_tint_is_its_answer():
    chart = Drawn(run_of("xor-backprop"), step=10**6)
    tinted = chart.having("tint1")
    for cell in chart.cells:
        output = forward(chart.weights, chart.centre(cell))[1]
        assert (cell in tinted) == (output > 0.5) or abs(output - 0.5) < 0.03
    assert 100 < len(tinted) < 400


@pytest.mark.parametrize(("step", "separated"), [(1, False), (10**6, True)])
def test_xor_moves_in_the_hidden_plane_until_a_line_separates_it(step, separated):
    chart = Drawn(run_of("xor-backprop"), "hidden", step, plain=True)
    low, high = chart.shapes(Dots)
    for dots, inputs in ((low, [(0, 0), (1, 1)]), (high, [(0, 1), (1, 0)])):
        expected = [forward(chart.weights, x)[0] for x in inputs]
        assert np.allclose(dots.points, expected)
    sides = [{chart.cell(p) in chart.having("tint1") for p in d.points} for d in (low, high)]
    assert (sides == [{False}, {True}]) == separated


def test_the_plane_cuts_the_cube_where_the_net_is_zero():
    corners = list(product((0, 1), repeat=3))
    chart = Drawn(problem_of(corners, [0] + [1] * 7, (-1, 2, 2, 4)), "cube", size=(50, 24))
    (origin,), (z, y, _, x, *_) = (np.array(dots.points) for dots in chart.shapes(Dots))
    expected = [(origin + x) / 2, (origin + y) / 2, origin + (z - origin) / 4]
    assert np.allclose(sorted(chart.shapes(Area)[0].rings[0]), sorted(map(tuple, expected)))


def test_the_activation_has_its_slope_and_this_steps_net():
    run = run_of("xor-backprop")
    chart = Drawn(run, "activation", 1)
    for label, truth in (("output", sigmoid), ("slope", lambda n: sigmoid(n) * sigmoid(-n))):
        nets, values = np.array(chart.shapes(Path, label)[0].pieces[0]).T
        assert np.allclose(values, truth(nets))
    marked = sorted(net for net, _ in chart.shapes(Dots)[0].points)
    assert marked == pytest.approx([0.1033, 0.17, 0.32], abs=1e-4) and "slope ~0.2493" in " ".join(
        chart.text.split()
    )


@pytest.mark.parametrize("name", ["line-fit", "adaline"])
def test_contours_are_level_and_the_path_ends_by_the_least_squares_minimum(name):
    run = run_of(name)
    chart, sample = Drawn(run, "error", 10**6, (60, 24)), run.problem.training
    x, t = matrices.matrix(sample), np.array(sample.targets, float)[:, 0]
    shown = [1, 2] if name == "adaline" else [1, 0]
    minimum, start, now = (np.array(d.points[0]) for d in chart.shapes(Dots))
    assert minimum == pytest.approx(np.linalg.lstsq(x, t, rcond=None)[0][shown])
    assert np.linalg.norm(now - minimum) < np.linalg.norm(start - minimum) / 5
    for ring in (rings := chart.shapes(Path, "equal error")[0].pieces):
        gaps = np.array([t - x[:, shown] @ point for point in ring])
        errors = gaps.var(axis=1) if name == "adaline" else (gaps**2).mean(axis=1)
        assert errors.max() < 1.02 * errors.min()
    assert len(rings) >= 4


@pytest.mark.parametrize("size", [(32, 17), (80, 30)])
def test_the_network_shows_every_weight_and_lights_up_forward_and_then_back(size):
    def lit(**scene):
        chart = Drawn(run_of("xor-backprop"), "network", 1, size, False, **scene)
        return chart, [t.text.split()[0] for t in chart.shapes(Text) if t.role == "cursor"]

    assert lit(stage=OUTPUT - 1, part=OUTPUT)[1] == ["x1", "x2", "h1", "h2"]
    chart, nodes = lit(part=OUTPUT)
    assert nodes[-1] == "y1" and sum(len(path.pieces) for path in chart.shapes(Path)) == 6
    for weight in (w for row in run_of("xor-backprop").problem.start for w in row):
        assert f"{weight:g}" in chart.text.replace("-0", " -0").replace("│", " ")
    chart, nodes = lit(part=ERROR)
    assert nodes == ["δh1", "δh2", "δy1"] and "δy1 ≈ -0.13" in chart.text
    assert "-0.45" in lit(part=UPDATE)[0].text


@pytest.mark.parametrize("size", [(32, 17), (80, 30)])
@pytest.mark.parametrize("hidden", [2, 3])
def test_each_edge_of_a_network_has_the_colour_and_the_legend_of_its_weights_sign(size, hidden):
    rows = {"h1": (9, 1, -2), "h2": (9, 3, 0), "h3": (-9, -4, 5)}
    rows = dict(list(rows.items())[:hidden]) | {"y1": (9, -6, 7, 8)[: 1 + hidden]}
    given = GivenWeights({n: {f"w{i}": w for i, w in enumerate(row)} for n, row in rows.items()})
    problem = problem_of(GATE, [0, 1, 1, 0], given, rule="fixed", hidden=(hidden,))
    chart = Drawn(problem, "network", size=(size[0] + 15 * (hidden - 2), size[1]))
    boxes = {text.text.split()[0]: text.at for text in chart.shapes(Text) if text.boxed}

    def box_at(point):
        return min(boxes, key=lambda name: math.dist(point, boxes[name]))

    edges = {}
    for path in chart.shapes(Path):
        edges[path.role] = {(box_at(a), box_at(b)) for a, b in path.pieces}
    negative = {("x2", "h1"), ("h1", "y1")}
    positive = {("x1", "h1"), ("x1", "h2"), ("x2", "h2"), ("h2", "y1")}
    if hidden == 3:
        negative |= {("x1", "h3")}
        positive |= {("x2", "h3"), ("h3", "y1")}
    assert edges == {"class0": negative, "class1": positive}


def test_weights_that_are_too_many_to_write_show_their_signs_by_dashes():
    weights = (1, -1, -1, -1, *[1] * 10)
    chart = Drawn(problem_of([(0,) * 13, (1,) * 13], [0, 1], weights), "network", size=(80, 60))
    paths = {path.label: (path.style, len(path.pieces)) for path in chart.shapes(Path)}
    assert paths == {"w < 0": ("dashed", 3), "w >= 0": ("thin", 11)}


def test_the_curves_say_what_they_are():
    chart = Drawn(run_of("or"), "curve", 12)
    assert "patterns wrong" in chart.text
    during = chart.shapes(Path, "during the epoch")[0].pieces[0]
    assert np.allclose(during, [(1, 1), (2, 1), (3, 0)])
    run = run_of("iris", negative="virginica", max_epochs=20)
    chart, problem = Drawn(run, "accuracy", 10**6), run.problem
    last = chart.shapes(Path)[0].pieces[0][-1], chart.shapes(Dots)[0].points[-1]
    for point, sample in zip(last, (problem.training, problem.control), strict=True):
        right = (matrices.matrix(sample) @ np.array(chart.weights[0], float) > 0) == sample.classes
        assert point == pytest.approx((20, 100 * right.mean()), abs=0.1)
    assert "training, after the epoch" in chart.text and "control, after" in chart.text


def test_a_letters_weights_read_as_its_picture():
    chart = Drawn(run_of("letters"), "pixels", 1000, (78, 20), False)
    for shape, row in zip(chart.figure.shapes[3::2], chart.weights, strict=True):
        (left, top), (wide, tall), peak = shape.corner, shape.size, max(map(abs, row[1:]))
        for n, w in enumerate(row[1:]):
            char = chart.cells[left + n % 4 * wide, top - 1 - n // 4 * tall][0]
            assert (char in "░▒█") == (w > 0) and (char == "█" or w < peak)


def test_with_many_inputs_no_pattern_is_on_the_wrong_side():
    chance = random.Random(3)
    inputs = [[chance.randint(-9, 9) for _ in range(6)] for _ in range(2000)]
    w = (Fraction(1, 10**20), 1, -1, 2, 0, 3, 1)
    sides = [int(w[0] + sum(a * b for a, b in zip(w[1:], x, strict=True)) >= 0) for x in inputs]
    chart = Drawn(problem_of(inputs, sides, w), "distance")
    assert max(chart.having("class0"))[0] < chart.x.cells // 2 <= min(chart.having("class1"))[0]
    assert len(chart.having("class1")) > 20 and not chart.having("bad")


def test_the_region_in_weight_space_really_solves_the_problem():
    chart = Drawn(problem_of(GATE, [0, 0, 0, 1], (-3, 2, 1)), "weights")
    inside = chart.having("tint2")
    for cell in chart.cells:
        a, b = chart.centre(cell)
        if min(abs(a - 3), abs(b - 3), abs(a + b - 3)) > 1e-6:
            assert (cell in inside) == (a < 3 and b < 3 and a + b >= 3)
    edges = chart.shapes(Path, "with another w0")[0].pieces
    assert all(min(end) == pytest.approx(0, abs=1e-4) for edge in edges for end in edge)
    assert inside and edges and "with w0 = -3" in chart.text
    assert not Drawn(run_of("xor"), "weights", 9).having("tint2")


@pytest.mark.parametrize("name", bundled_names())
def test_every_view_fits_in_ascii_and_depends_only_on_the_cursor(name):
    run = run_of(name)
    formulas, last = Formulas(run.problem, Words("es", True)), run.reach(9)
    for view in (make_view(tab, run, formulas) for tab in view_names(run.problem)):
        for size in ((25, 12), (32, 17), (78, 20)):
            steps = [run.step(n) for n in (1, last, 1)]
            first, _, again = pictures = [
                view.draw(Scene(Score(run.problem, run.problem.training, s.after), s), *size)
                for s in steps
            ]
            assert first == again
            assert all(width_of(line) <= size[0] for lines in pictures for line in lines), view
            assert all(len(lines) <= size[1] for lines in pictures), view


def odd_problems():
    chance = random.Random(0)
    for n in range(40):
        width, size = chance.randint(1, 4), chance.choice([1, 1, 10**12, Fraction(1, 10**9)])
        far = chance.choice([0, 0, 10**6])
        inputs = [[(far + chance.randint(0, n % 5)) * size for _ in range(width)] for _ in range(9)]
        labels = [
            (0, 1),
            (-1, 1),
            "abc",
            ((0, 1), (1, 0), (1, 1)),
            (Fraction(1, 3), Fraction(2, 3), 0),
        ]
        rule = chance.choice(["perceptron", "delta", "backprop"])
        kind = chance.choice(labels[: 4 + (rule != "perceptron")])
        settings = {
            "rule": rule,
            "bias": chance.choice([1, -1, 0]),
            "rate": chance.choice([0, 1, 1000]),
        }
        settings |= {"hidden": (chance.randint(1, 5),)} if rule == "backprop" else {}
        settings |= {"activation": "sigmoid"} if rule == "delta" and n % 2 else {}
        targets = [kind[i % len(kind)] for i in range(9)]
        yield problem_of(
            inputs, targets, chance.choice(["zeros", "random"]), max_epochs=4, **settings
        )


@pytest.mark.filterwarnings("error")
def test_every_view_draws_flat_huge_tiny_and_diverging_runs():
    for problem in odd_problems():
        for name, step in product(view_names(problem)[:-1], (0, 1, 100)):
            chart = Drawn(problem, name, step, (33, 17), step == 1)
            assert max(map(width_of, chart.lines)) <= 33 and "nan" not in chart.text, name

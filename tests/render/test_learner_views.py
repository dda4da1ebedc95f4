"""The views of the learners that are not taught by their errors, and their lessons' claims."""

import random
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

from drawn import Drawn
from helpers import GATE, problem_of, run_of
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.declarations import NET, PATTERN
from perceptron_tui.engine.run import Run
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.figure import Dots, Flags, Path, Pixels, Text
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.charts.views import final_chart, make_view, view_names
from perceptron_tui.render.export.tikz import as_tikz
from perceptron_tui.render.lines import plain, width_of
from perceptron_tui.render.working.formulas import Formulas


def unlabelled(rows, weights="random", **settings):
    return problem_of(rows, [None] * len(rows), weights, **settings)


def recalled():
    """The lesson's memories and weights, and its state before and after each turn of a sweep."""
    scenario = run_of("hopfield").problem.scenario
    memories = 2 * np.array(scenario.patterns.rows) - 1
    w, states = memories.T @ memories - 3 * np.eye(20), [2 * np.array(scenario.own["probe"]) - 1]
    for j in range(20):
        states.append(states[-1].copy())
        states[-1][j] = np.sign(w[j] @ states[-1]) or states[-1][j]
    return memories, w, states


def test_recall_draws_the_state_and_the_cells_that_differ():
    (memories, _, states), run = recalled(), run_of("hopfield")
    for turn in (0, 2, 7, 20):
        chart = Drawn(run, "recall", 3 + turn, (31, 17))
        *stored, probe, now = chart.shapes(Pixels)
        assert np.array_equal([picture.shares for picture in stored], memories > 0)
        assert np.array_equal([probe.shares, now.shares], np.array([states[0], states[turn]]) > 0)
        cells = [
            [int(now.corner[1] - y) * 4 + int(x - now.corner[0]) // 2 for x, y in flags.points]
            for flags in chart.shapes(Flags)
        ]
        differing = np.flatnonzero(states[turn] != memories[0]).tolist()
        assert cells == [differing, *[[turn - 1]] * bool(turn)]
        assert len(chart.having("bad")) == len(differing) and "energy" in chart.text
    assert [max(p.shares) for p in Drawn(run, "recall", 1).shapes(Pixels)] == [1, 0.2, 0.2, 1]


def test_the_energy_and_the_matrix_are_hopfields():
    (_, w, states), run = recalled(), run_of("hopfield")
    chart = Drawn(run, "energy", 23)
    steps, energies = np.array(chart.shapes(Path)[0].pieces[0]).T
    assert np.allclose(np.interp(range(21), steps, energies), [-s @ w @ s / 2 for s in states])
    assert np.allclose(Drawn(run, "matrix", 3, (60, 24)).shapes(Pixels)[0].shares, w.ravel() / 3)
    small = Drawn(unlabelled([(1, 0, 1), (1, 1, 0)], rule="hopfield"), "matrix", 2)
    rows = [line.split()[1:] for line in small.text.split("\n")[2:5]]
    assert rows == [["0", "0", "0"], ["0", "0", "-2"], ["0", "-2", "0"]]


@pytest.mark.parametrize(("winner", "inputs"), list(product(("distance", "dot"), (1, 2, 4))))
def test_regions_and_marks_go_to_the_true_winner(winner, inputs):
    chance = random.Random(inputs)
    rows = [[Fraction(chance.randint(-99, 99), 7) for _ in range(inputs)] for _ in range(30)]
    settings = {"winner": winner, "neurons": 4, "radius": 1}
    chart = Drawn(unlabelled(rows, rule="competitive", own=settings), "clusters", 9, pair=(3, 1))
    w = np.array(chart.weights)[:, 1:]

    def scores(x):
        return w @ x if winner == "dot" else -((w - x) ** 2).sum(axis=1)

    shown = [3, 1] if inputs > 2 else list(range(inputs))
    links = chart.shapes(Path, "neighbours")[0].pieces
    assert all(link[-1] == following[0] for link, following in pairwise(links))
    chain = [links[0][0], *(link[-1] for link in links)]
    assert np.allclose([point[:inputs] for point in chain], w[:, shown])
    tinted = [(cell, k) for k in range(4) for cell in chart.having(f"tint{k}")]
    # A cell centred exactly where regions meet may be left out.
    assert len(chart.cells) - len(tinted) <= 1 if inputs <= 2 else not tinted
    for cell, k in tinted:
        at_centre = scores(chart.centre(cell)[:inputs])
        assert at_centre[k] == pytest.approx(at_centre.max())
    for k, dots in enumerate(chart.shapes(Dots)[:4] if inputs > 2 else ()):
        won = [x[shown] for x in np.array(rows, float) if scores(x).argmax() == k]
        assert np.allclose(dots.points, won)


def test_layers_of_step_neurons_have_exact_regions_even_when_the_output_ties():
    rows = {"h1": (-1, 2, 2), "h2": (-3, 2, 2), "y1": (-1, 1, -1)}
    given = GivenWeights({n: {f"w{i}": w for i, w in enumerate(row)} for n, row in rows.items()})
    chart = Drawn(problem_of(GATE, [0, 1, 1, 0], given, rule="fixed", hidden=(2,)))
    tinted = chart.having("tint1")
    for cell in chart.cells:
        total = sum(chart.centre(cell))
        assert (cell in tinted) == (0.5 < total < 1.5) or abs(total % 1 - 0.5) < 1e-9
    ends = [end for piece in chart.shapes(Path)[-1].pieces for end in piece]
    assert sorted(sum(end) for end in ends) == pytest.approx([0.5, 0.5, 1.5, 1.5])


def test_the_draw_is_under_the_sigmoid_when_the_neuron_fires():
    run = run_of("reward")
    for number in range(1, 13):
        chart, step = Drawn(run, "chance", number), run.step(number)
        (net, p), (_, draw) = (dots.points[0] for dots in chart.shapes(Dots))
        assert net == pytest.approx(np.dot(step.before[0], step.x))
        assert p == pytest.approx(1 / (1 + np.exp(-net))) and (draw < p) == step.output[0]
        assert ("reward" in chart.figure.notes[0]) == (step.output == step.target)


def wrong_on_xor(weights):
    def answer(x):
        hidden = [np.dot(row, (1, *x)) >= 0 for row in weights[:2]]
        return np.dot(weights[2], (1, *map(int, hidden))) >= 0

    return sum(int(answer(x) != (x[0] != x[1])) for x in GATE)


def test_the_annealing_lesson_and_its_chart():
    run = run_of("anneal")
    wrong = [wrong_on_xor(run.weights_at(n)) for n in range(run.finish().steps + 1)]
    assert wrong[1] <= wrong[0] and run.step(1).updated and wrong[3] > wrong[2] and not wrong[-1]
    undone = run.step(32)
    assert undone.of("wrong_after")[0] > wrong[31] and undone.of("draw") and not undone.updated
    chart = Drawn(run, "cooling", 10**6)
    heat, count = (path.pieces[0] for path in chart.shapes(Path))
    assert np.allclose(count[:, 1], wrong) and np.allclose(heat[1:, 1], 0.99 ** np.arange(39))
    assert np.allclose(chart.shapes(Dots)[0].points, [(3, wrong[3])])


def test_the_wired_lesson_and_its_diagram():
    run = run_of("wired-xor")
    for number, (a, b) in enumerate(GATE, 1):
        boxes = [t.text.split("\n")[0] for t in Drawn(run, "network", number).shapes(Text)]
        assert {f"h1 = {a | b}", f"h2 = {a & b}", f"y1 = {a ^ b}"} <= set(boxes)


def test_the_hopfield_lesson():
    (memories, w, states), run = recalled(), run_of("hopfield")
    assert (states[0] != memories[0]).sum() == 4 and (states[-1] == memories[0]).all()
    assert [(a != b).any() for a, b in pairwise(states[:3])] == [False, True]
    assert run.finish().outcome == "converged" and (np.sign(memories @ w) == memories).all()
    assert run.step(5).kept["energy"] < run.step(4).kept["energy"]


def test_the_competitive_lesson():
    run = run_of("competitive")
    assert run.step(1).after == ((0, 2.5, 6), *run.problem.start[1:])
    assert [step.of("winner")[0] for step in run.steps(24)] == [1, 2, 3] * 8
    means = np.array(run.problem.scenario.patterns.rows).reshape(4, 3, 2).mean(axis=0)
    assert np.abs(np.array(run.finish().weights)[:, 1:] - means).max() < 0.5


def test_the_reward_lesson():
    run = run_of("reward")
    first, second = run.steps(2)
    assert first.of("draw")[0] > first.of("probability")[0] == 0.5 and first.output == first.target
    assert first.after[0][0] < 0 and (second.output, second.target) == ((0,), (1,))
    assert 0 < np.dot(np.subtract(second.after[0], second.before[0]), second.x) < 0.5
    assert [np.dot(run.finish().weights[0], (1, *x)) > 0 for x in GATE] == [0, 1, 1, 1]


def test_the_algorithm_has_only_the_phases_that_the_learner_has():
    def lines(name, step):
        run = run_of(name)
        view = make_view("algorithm", run, Formulas(run.problem, Words()))
        return [plain(line) for line in view.draw(Scene(None, run.step(step)), 80, 30)]

    for step, current in ((1, "w ← w + rate·sj·s"), (5, "y ← output")):
        assert [line[1:].strip() for line in lines("hopfield", step) if line[0] == "▶"] == [current]
    assert "for each" not in "".join(lines("anneal", 1))
    assert "repeat" not in "".join(lines("wired-xor", 1))


def test_practice_is_not_shown_the_answer():
    def figure(name, view, step, stage=PATTERN):
        run = run_of(name)
        view = make_view(view, run, Formulas(run.problem, Words()))
        return view.figure(Scene(None, run.step(step), stage), 60, 24).shapes

    recall = figure("hopfield", "recall", 5)
    probe, now = [shape for shape in recall if isinstance(shape, Pixels)][-2:]
    assert probe.shares == now.shares
    assert [shape.kind for shape in recall if isinstance(shape, Flags)] == ["current"]
    assert [type(shape) for shape in figure("competitive", "clusters", 1)] == [Dots, Flags]
    assert not any(isinstance(shape, Dots) for shape in figure("reward", "chance", 1, NET))


def odd_problems():
    chance = random.Random(1)
    for cells, count, order in ((2, 1, "cyclic"), (7, 40, "together"), (36, 2, "shuffle")):
        rows = [[chance.choice((-1, 1)) for _ in range(cells)] for _ in range(count)]
        yield unlabelled(rows, rule="hopfield", order=order, rate=Fraction(1, 3), max_steps=50)
    for size, neurons, rate in ((0, 2, 1), (10**12, 20, 1), (Fraction(1, 10**9), 3, 1000)):
        rows = [[chance.randint(0, 9) * size for _ in range(neurons % 4 + 1)] for _ in range(50)]
        yield unlabelled(rows, rule="competitive", rate=rate, own={"neurons": neurons})
    for width, heat in ((1, 0), (2, 500), (3, 1)):
        rows = [[chance.randint(0, 9) for _ in range(width)] for _ in range(6)]
        settings = {"hidden": (3,), "own": {"temperature": heat}, "grid": (width, 1)}
        yield problem_of(rows, "abcabc", "random", rule="anneal", max_epochs=9, **settings)
        yield problem_of(rows, "ababab", "zeros", rule="reward", rate=1000, max_epochs=2)


@pytest.mark.filterwarnings("error")
def test_every_view_draws_odd_runs_in_any_size():
    for run in map(Run, odd_problems()):
        for name, (step, size) in product(
            view_names(run.problem)[:-1], ((0, (25, 12)), (4, (31, 17)), (45, (25, 12)))
        ):
            chart = Drawn(run, name, step, size)
            assert max(map(width_of, chart.lines)) <= size[0] and "nan" not in chart.text, name


def test_the_worked_solutions_chart_has_the_state_that_was_reached():
    run = run_of("hopfield")
    _, figure = final_chart(run, Formulas(run.problem, Words()), run.finish().weights)
    pictures = [shape.shares for shape in figure.shapes if isinstance(shape, Pixels)]
    assert pictures[-1] == pictures[0] != pictures[-2]
    assert "".join(as_tikz(figure)).count("rectangle") == 5 * 20

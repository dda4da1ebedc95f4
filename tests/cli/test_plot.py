"""Figures from the command, the export key and Python."""

import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from helpers import document, problem_of, run_of, screen, write
from perceptron_tui import load
from perceptron_tui.course.compare.experiment import compare
from perceptron_tui.course.compare.figures import comparison_plate
from perceptron_tui.engine.faults import unwatched
from perceptron_tui.engine.run import Run
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.figure import Area
from perceptron_tui.render.charts.figure import Path as Line
from perceptron_tui.render.export.animation import MOST_FRAMES, telling_steps
from perceptron_tui.render.export.pictures import Pictures, drawable_views, page_of


def written(name):
    return " ".join(" ".join(ElementTree.parse(name).getroot().itertext()).split())


def thickest_line(axes):
    return max(axes.lines, key=lambda line: line.get_linewidth()).get_xydata()


def dots(axes):
    """The points of each kind of marker."""
    return [line.get_xydata() for line in axes.lines if line.get_linestyle() == "None"]


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF"), ("a.svg", b"<?xml"), ("a", b"\x89PNG")],
)
def test_the_extension_chooses_the_image_and_a_file_is_replaced_only_by_force(cli, name, start):
    write(name, "mine")
    assert "--force" in cli("plot", "or", "-o", name, status=2)[1]
    assert Path(name).read_text() == "mine"
    cli("plot", "or", "-o", name, "--force")
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize(("step", "weights"), [(None, (-0.5, 0.5, 1.5)), (1, (0.5, 0.5, 1.5))])
def test_the_boundary_is_where_the_weights_put_it(step, weights):
    (axes,) = load("or").plot(step=step).axes
    x1, x2 = thickest_line(axes).T
    assert np.nanmax(abs(weights[0] + weights[1] * x1 + weights[2] * x2)) < 1e-12
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("x1", "x2")


def test_the_axes_are_in_the_datas_units_for_whatever_is_added_to_them():
    page = load("or").plot()
    (axes,) = page.axes
    low, high, _ = dots(axes)
    assert low.tolist() == [[0, 0]] and high.tolist() == [[0, 1], [1, 0], [1, 1]]
    for axis in (axes.xaxis, axes.yaxis):
        assert [float(label.get_text()) for label in axis.get_ticklabels()] == [
            *axis.get_ticklocs()
        ]

    axes.scatter([0.5], [0.5], color="#ff00ff")
    pixels = page.pixels(100)
    rows, columns = np.nonzero((pixels == (255, 0, 255, 255)).all(axis=2))
    middle = axes.transData.transform([(0, 0), (1, 1)]).mean(axis=0)
    assert (columns.mean(), len(pixels) - rows.mean()) == pytest.approx(middle, abs=1.5)


@pytest.mark.parametrize(("epochs", "count"), [(200, 200), (1500, 751)])
def test_a_curve_has_the_true_error_of_every_epoch_or_of_a_spread_of_very_many(epochs, count):
    patterns, w, errors = [(0, 1), (1, 3), (2, 4)], np.zeros(2), []
    for _ in range(epochs):
        squares = []
        for x, target in patterns:
            error = target - w @ (1, x)
            w += 0.001 * error * np.array([1, x])
            squares.append(error**2)
        errors.append(np.mean(squares))
    problem = problem_of(
        [(x,) for x, _ in patterns],
        [target for _, target in patterns],
        (0, 0),
        rule="delta",
        rate=Fraction(1, 1000),
        stop="limit",
        max_epochs=epochs,
    )
    (axes,) = page_of(Pictures(Run(problem), Words(), "curve").plate(None)).axes
    drawn, values = thickest_line(axes).T
    assert len(set(drawn)) == count and (drawn[0], drawn[-1]) == (1, epochs)
    assert values == pytest.approx([errors[int(epoch) - 1] for epoch in drawn])


def test_a_curved_boundary_is_drawn_more_finely_than_the_terminals_cells():
    run = run_of("xor-backprop")
    figure = Pictures(run, Words(), "boundary").plate(None).figure
    *hidden, last = (np.array(row) for row in run.finish().weights)
    (boundary,) = (s for s in figure.shapes if isinstance(s, Line) and s.style == "thick")
    for piece in boundary.pieces:
        passed = [1 / (1 + np.exp(-row[0] - piece @ row[1:])) for row in hidden]
        assert abs(last[0] + last[1:] @ passed).max() < 0.01
        assert np.hypot(*np.diff(piece, axis=0).T).max() < figure.x.cell_size / 2


def test_distances_are_true_on_their_logarithmic_axis():
    inputs = [(0, 0, 0, 0), (1, 0, 2, 0), (0, 3, 1, 1), (2, 2, 0, 3)]
    run = Run(problem_of(inputs, [0, 0, 1, 1], (-3, 1, 1, 1, 1)))
    (axes,) = page_of(Pictures(run, Words(), "distance").plate(0)).axes
    low, high, _ = dots(axes)
    assert [*low[:, 0], *high[:, 0]] == [-1.5, 0, 1, 2]
    across = axes.transData.transform([(0, 0), (0.1, 0), (1, 0), (-1, 0)])[:, 0]
    assert across[1] - across[0] > (across[2] - across[0]) / 3
    assert across[0] == pytest.approx((across[2] + across[3]) / 2)


def test_a_figure_says_what_and_when(cli):
    cli("plot", "or", "-o", "end.svg")
    cli("plot", "or", "--step", 5, "--lang", "es", "-o", "5.svg")
    assert "OR" in written("end.svg") and "end of training (step 12, epoch 3)" in written("end.svg")
    assert "en el paso 5 (época 2)" in written("5.svg")


@pytest.mark.parametrize("name", ["letters", "majority", "iris", "line-fit", "xor-backprop"])
def test_every_view_is_drawn_before_training_and_after(name):
    run = load(name, max_epochs=5)
    for view in drawable_views(document(name).problem):
        assert run.plot(view=view, step=0)._repr_png_() != run.plot(view=view)._repr_png_()


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("plot or --view hidden -o a.png", "These are: boundary, "),
        ("plot or --view algorithm -o a.png", "These are: boundary, "),
        ("plot or --step 13 -o a.png", "to step 12"),
        ("plot or -o a.jpg", ".png, .svg, .pdf, .gif, .html."),
        ("plot or", "-o"),
        ("run or -o a.png", "perceptron plot"),
        ("compare or --view curves", ".png"),
        ("compare xor --runs 2 -o a.png", "No run finished"),
    ],
)
def test_what_cannot_be_drawn_is_told_what_can(cli, command, said):
    assert said in cli(*command.split(), status=2)[1] and not os.listdir()


def test_a_gif_plays_every_step_of_a_short_run(cli):
    cli("plot", "or", "-o", "or.gif")
    with Image.open("or.gif") as played:
        assert played.n_frames == 13


@pytest.mark.parametrize("name", ["xor-backprop", "cloud", "iris"])
def test_a_long_run_is_played_in_few_frames_from_start_to_end(name):
    run = run_of(name)
    steps = telling_steps(run, last := run.finish().steps, unwatched)
    assert steps == sorted(set(steps)) and (steps[0], steps[-1]) == (0, last)
    assert len(steps) <= MOST_FRAMES and all(run.step(n).updated for n in steps[1:-1])


def test_a_gif_can_be_cancelled():
    def progress(share):
        if 0.3 < share < 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Pictures(run_of("or"), Words()).file("gif", None, progress)


def test_neither_a_matplotlibrc_nor_a_home_that_cannot_be_written_matters(cli):
    cli("plot", "or", "-o", "usual.png")
    write("matplotlibrc", "text.usetex: True\nsavefig.bbox: tight\nfont.family: Nope\nnonsense\n")
    home = str(write("home", "not a folder").absolute())
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), home)
    done = subprocess.run(
        [sys.executable, "-m", "perceptron_tui", "plot", "or", "-o", "own.png"],
        env=os.environ | folders | {"MPLBACKEND": "nope"},
        capture_output=True,
        text=True,
    )
    assert done.stderr.startswith("Wrote") and done.stderr.count("\n") == 1
    assert Path("own.png").read_bytes() == Path("usual.png").read_bytes()


def test_only_drawing_imports_matplotlib_and_nothing_imports_pyplot():
    script = (
        "import sys, perceptron_tui as p, perceptron_tui.ui.screens.experiments\n"
        "run = p.load('or'); run.solution('latex'); assert 'matplotlib' not in sys.modules\n"
        "run.plot('a.png'); assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_histogram_counts_each_run_and_curves_follow_each_epoch():
    found = compare(document("or", weights="random"), ["rate=0.1,1"], 12)
    figure = comparison_plate(found, Words()).figure
    bars = {shape.label: shape.rings for shape in figure.shapes if isinstance(shape, Area)}
    half_a_bin = (figure.x.ticks[1].value - figure.x.ticks[0].value) / 2
    for name, group in zip(("rate=0.1", "rate=1"), found.groups, strict=True):
        assert sum(bar[1][1] for bar in bars[name]) == 12
        for (left, _), (_, height), *_ in bars[name]:
            middle = min((tick.value for tick in figure.x.ticks), key=lambda at: abs(at - left))
            assert height == sum(abs(updates - middle) < half_a_bin for updates in group.updates)

    figure = comparison_plate(compare(document("or"), ["tie=high,low"], 1), Words()).figure
    curves = {shape.label: shape.pieces[0] for shape in figure.shapes if isinstance(shape, Line)}
    for tie in ("high", "low"):
        shown = [mistakes for _, mistakes in curves[f"tie={tie}"]]
        assert shown == load("or", tie=tie).mistakes_per_epoch


def test_curves_survive_a_run_that_diverges(cli):
    cli("compare", "line-fit", "--vary", "rate=0.01,1000", "-o", "c.svg")
    assert "rate=1000" in written("c.svg") and "too large" in written("c.svg")


async def test_the_export_key_draws_this_step_the_run_and_a_comparison():
    async with screen("or") as ui:
        await ui.press(f"space space x {'down ' * 8} enter ctrl+u")
        await ui.enter("now.svg")
        assert "at step 2 " in written("now.svg")
        assert "Wrote" in await ui.press(f"x {'down ' * 9} enter enter")
        assert Path("or-boundary.gif").read_bytes().startswith(b"GIF")
        await ui.press("y y enter")
        assert "Wrote" in await ui.press(f"x {'down ' * 4} enter enter")
        assert Path("or-curves.png").exists()

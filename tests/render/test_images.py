"""Figures made by hand, as images and as TikZ."""

import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from perceptron_tui.render.blocks import Chart
from perceptron_tui.render.charts.axes import axes
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Flags, Pixels, Text
from perceptron_tui.render.charts.figure import Path as Line
from perceptron_tui.render.export.latex import as_latex
from perceptron_tui.render.export.look import Look, Plate
from perceptron_tui.render.export.pictures import page_of
from perceptron_tui.render.export.tikz import as_tikz

X, Y = axes((0, 60), (0, 25), 66, 30)
NAMES = ["_hidden", r"$\frac{$", "50% & <b>", "数\U00013000"]


def page(*shapes, names=("x1", "x2"), title="Title"):
    return page_of(Plate(Figure(X, Y, shapes, names), title, "Subtitle"))


def grey_at(drawn, x, y, reach=1):
    """The grey levels around a place."""
    grey = np.asarray(Image.fromarray(drawn.pixels(100)).convert("L"))
    column, up = drawn.axes[0].transData.transform((x, y)).round().astype(int)
    row = len(grey) - up
    return grey[row - reach : row + reach, column - reach : column + reach].astype(int)


def box(x, y, half):
    return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]


def many_dots():
    points = np.random.default_rng(0).random((100_000, 2)) * (60, 25)
    return Dots(points[::2], 0, "o", "a"), Dots(points[1::2], 1, "x", "b"), Flags(points, "wrong")


@pytest.mark.parametrize("turn", [1, -1])
def test_a_ring_inside_another_is_a_hole_whichever_way_it_turns(turn):
    drawn = page(Area([box(30, 12, 10), box(30, 12, 6)[::turn], box(30, 12, 2)], 1))
    tinted = [grey_at(drawn, x, 12).max() < 250 for x in (30, 34, 38, 42)]
    assert tinted == [True, False, True, False]


def test_classes_regions_lines_and_signs_differ_without_colour():
    drawn = page(*(Dots([(5 + 8 * k, 5)], k, "o") for k in range(6)))
    marks = {(m.get_marker(), m.get_markerfacecolor() == "none") for m in drawn.axes[0].lines}
    assert len(marks) == 6

    drawn = page(*(Area([box(5 + 8 * k, 5, 3)], k) for k in range(6)))
    assert len({patch.get_hatch() for patch in drawn.axes[0].patches}) == 6

    lines = [Line([[(0, k), (9, k)]], f"class{k}", label=str(k)) for k in range(5)]
    lines.append(Line([[(0, 7), (9, 7)]], "old", "dashed", "before"))
    look = Look.of(Figure(X, Y, lines))
    assert len({look.stroke(line).dashes for line in lines}) == 6

    drawn = page(Pixels((10, 10), 2, [0.5, -0.5], (8, 4)))
    assert np.ptp(grey_at(drawn, 14, 8, 4)) == 0 and np.ptp(grey_at(drawn, 22, 8, 4)) > 60


def test_names_stay_text_and_empty_shapes_leave_the_legend(capfd, recwarn):
    dots = [Dots([(k + 1, 3)], k, "o", name) for k, name in enumerate(NAMES)]
    drawn = page(*dots, Flags([], "wrong", "wrong"), names=("$a$", "b_1"), title="$t$")
    assert [text.get_text() for row in drawn.legends for text in row.get_texts()] == NAMES
    written = set(ElementTree.fromstring(drawn.as_file("svg")).itertext())
    assert {*NAMES, "$a$", "b_1", "$t$"} <= written
    drawn.as_file("pdf")
    drawn.savefig(BytesIO())
    assert capfd.readouterr() == ("", "") and not recwarn


def test_long_names_stay_on_the_page():
    dots = [Dots([(k + 1, 3)], k, "o", f"class {k} " + "word " * k) for k in range(40)]
    drawn = page(*dots, names=("x " * 200, "y " * 200), title="A long title " * 30)
    grey = np.asarray(Image.fromarray(drawn.pixels(100)).convert("L"))
    assert min(edge.min() for edge in (grey[0], grey[-1], grey[:, 0], grey[:, -1])) == 255


@pytest.mark.parametrize("format", ["svg", "pdf"])
def test_many_dots_make_a_small_file(format):
    assert len(page(*many_dots()).as_file(format)) < 2_000_000


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX Live")
def test_every_shape_compiles_as_tikz():
    shapes = [
        *(Area([box(5 + 8 * k, 5, 3)], k, name) for k, name in enumerate(NAMES)),
        *many_dots(),
        Line([[(1, 1), (9, 9)]], "arrow", "arrow", "[w]"),
        Text((20, 20), "[h1]\n*$", "cursor", boxed=True),
        Pixels((10, 10), 2, [0.5, -0.5], (8, 4)),
    ]
    text = "".join(as_latex([Chart([], Figure(X, Y, shapes, ("a_1", "%"), "#", ["[&]"]))]))
    Path("f.tex").write_text(text, "utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "f.tex"], capture_output=True, stdin=subprocess.DEVNULL
    )
    assert done.returncode == 0, done.stdout[-600:]
    assert r"\_hidden" in text


def test_tikz_puts_a_point_at_the_ticks_of_its_values_however_large_they_are():
    x, y = axes((0, 10**9), (-0.002, 0.002), 66, 30)
    text = "".join(as_tikz(Figure(x, y, [Dots([(10**9, 0.001)], 1, "o")], ("a", "b"))))
    (across,) = re.findall(r"\((\S+),0\) -- \S+ node\[below\] {1e\+09}", text)
    (up,) = re.findall(r"\(0,(\S+)\) -- \S+ node\[left\] {0.001}", text)
    assert f"\\filldraw ({across},{up}) circle" in text and float(across) < 500

"""Shorthand for the tests, and the lecture's table as its slides print it."""

import asyncio
import math
import re
import shutil
import sys
from contextlib import asynccontextmanager
from fractions import Fraction
from pathlib import Path

import numpy as np
from platformdirs import user_state_path

from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.scenario import GivenWeights, Scenario
from perceptron_tui.engine.problem import prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.files.scenario.library import open_scenario
from perceptron_tui.language.words import Words

COMMAND = [sys.executable, "-m", "perceptron_tui"]
GATE = [(0, 0), (0, 1), (1, 0), (1, 1)]
# From Ivan Mejia Cabrera's slides: step epoch x1 x2 target w0 w1 w2 net output error w0' w1' w2'
LECTURE = [
    row.split()
    for row in (
        "1 1 0 0 0 1.5 0.5 1.5 1.5 1 -1 0.5 0.5 1.5",
        "2 1 0 1 1 0.5 0.5 1.5 2 1 0 0.5 0.5 1.5",
        "3 1 1 0 1 0.5 0.5 1.5 1 1 0 0.5 0.5 1.5",
        "4 1 1 1 1 0.5 0.5 1.5 2.5 1 0 0.5 0.5 1.5",
        "5 2 0 0 0 0.5 0.5 1.5 0.5 1 -1 -0.5 0.5 1.5",
        "6 2 0 1 1 -0.5 0.5 1.5 1 1 0 -0.5 0.5 1.5",
        "7 2 1 0 1 -0.5 0.5 1.5 0 1 0 -0.5 0.5 1.5",
        "8 2 1 1 1 -0.5 0.5 1.5 1.5 1 0 -0.5 0.5 1.5",
        "9 3 0 0 0 -0.5 0.5 1.5 -0.5 0 0 -0.5 0.5 1.5",
        "10 3 0 1 1 -0.5 0.5 1.5 1 1 0 -0.5 0.5 1.5",
        "11 3 1 0 1 -0.5 0.5 1.5 0 1 0 -0.5 0.5 1.5",
        "12 3 1 1 1 -0.5 0.5 1.5 1.5 1 0 -0.5 0.5 1.5",
    )
]


def exact(text):
    return tuple(map(Fraction, text.split()))


def problem_of(inputs, targets, weights="zeros", **settings):
    if isinstance(weights, list | tuple):
        first = int(settings.get("bias") == 0)
        weights = GivenWeights({"": {f"w{i}": w for i, w in enumerate(weights) if i >= first}})
    return prepare(Scenario(Patterns.of(inputs, targets), weights=weights, **settings))


def document(name, **settings):
    opened = open_scenario(str(name))
    for key, value in settings.items():
        opened = opened.typed(key.replace("__", "."), str(value))
    return opened


def run_of(name, **settings):
    return Run(document(name, **settings).problem)


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def copy_folder(source, destination, **options):
    """The usual way of copying each file needs a function that Wine lacks."""
    shutil.copytree(source, destination, copy_function=shutil.copyfile, **options)


def state_folder():
    return user_state_path("perceptron-tui")


class Driver:
    """Presses keys in the app, and reads its screen as text."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, keys):
        for key in keys.split():
            await self.pilot.press(key)
            await self.settle()
        return self.text

    def send(self, keys):
        """All at once, as a lagging link delivers them."""
        from textual.events import Key

        for key in keys.split():
            self.app.post_message(Key(key, " " if key == "space" else None))

    async def burst(self, keys):
        self.send(keys)
        return await self.settle()

    async def settle(self):
        await self.pilot.pause()
        while not self.app.jobs.idle:
            await self.pilot.pause(0.01)
            await self.pilot.pause()
        await self.pilot.pause()
        return self.text

    async def until(self, said):
        async with asyncio.timeout(30):
            while said not in self.text:
                await self.pilot.pause(0.02)

    async def enter(self, text):
        await self.pilot.press(*text)
        return await self.press("enter")

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)


@asynccontextmanager
async def screen(name=None, size=(80, 24), language="en", ascii=False, **settings):
    from perceptron_tui.ui.app import PerceptronApp

    app = PerceptronApp(name and document(name, **settings), Words(language, ascii))
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Driver(app, pilot)
    app.flush()
    if app.session and app.session.keeper:
        app.session.keeper.release()  # As the end of its process would.


def redo(text, activation=None):
    """Checks each printed equation and comparison from its own numbers. Returns how many."""
    text = re.sub(r"\n {3,}(?=\S)", " ", text)
    checked = 0

    def value(side):
        side = side.replace("·", "*").replace("²", "**2").replace("≈", "")
        side = re.sub(r"e\^(-?[\d.]+(e-?\d+)?)", r"exp(\1)", side)
        side = side.replace("e^(", "exp(")
        side = re.sub(r"\|([^|]+)\|", r"abs(\1)", side)
        if (
            not re.fullmatch(r"([-+*/(),. \d]|\de|exp|abs|clip|max|tanh|f\()+", side)
            or "..." in side
        ):
            return None
        side = re.sub(r"[\d.]+(e-?\d+)?", r"F('\g<0>')", side)
        side = re.sub(
            r"(?<!max)\((F\('[^']+'\)|-F\('[^']+'\))(, -?F\('[^']+'\))+\)", r"array(\g<0>)", side
        )
        names = {
            "F": Fraction,
            "exp": math.exp,
            "tanh": math.tanh,
            "f": activation,
            "array": np.array,
        }
        names["clip"] = lambda value: sorted((-1, value, 1))[1]
        return eval(side, names)

    for line in text.split("\n"):
        if found := re.search(r"because (?:.*: )?(.*)|ince .*? \((.*)\)", line):
            signs = {"≤": "<=", "≥": ">=", "=": "==", "≠": "!="}
            for test in (found[1] or found[2]).split(" and "):
                sides = re.split(" ([<>≤≥=≠]) ", test)
                for a, sign, b in zip(sides[::2], sides[1::2], sides[2::2], strict=False):
                    pair = {"a": value(a), "b": value(b)}
                    named = re.fullmatch(r"[a-z]+( y\d)?", a) and sign in "=≠"
                    assert named or eval(f"a {signs.get(sign, sign)} b", pair), line
            checked += 1
            continue
        if re.match(r"(Step \d+. )?(Trial|Recall) ", line):
            continue
        _, *parts = re.split(" ([=≈]) ", line)
        values = [value(side.split("  ")[0].removesuffix(" <")) for side in parts[1::2]]
        for n in range(1, len(values)):
            if values[n - 1] is not None and values[n] is not None:
                digits, _, power = re.findall(r"[\d.]+(?:e-?\d+)?", parts[2 * n + 1])[0].partition(
                    "e"
                )
                unit = 10.0 ** (
                    int(power) - 2 if power else -min(6, max(4, len(digits.partition(".")[2])))
                )
                allowed = 1.01 * unit if parts[2 * n] == "≈" else 1e-12 * np.max(abs(values[n]))
                assert np.max(abs(values[n - 1] - values[n])) <= allowed, line
                checked += 1
    return checked

"""Students who fill in a sheet with their own arithmetic, which shares nothing with the product.

Each reads the exercise's numbers from its YAML file, and the rest from its blank table. A `Pen`
writes their values down, and may round them, make a slip or hold a misconception.
"""

import csv
import math
from dataclasses import dataclass, field
from fractions import Fraction

import yaml


@dataclass
class Pen:
    wrong_idea: str = ""
    slip: tuple = ()
    """The step and heading of one wrong value, which is gone on from."""
    keeps_digits: bool = False
    """It writes four decimals, but goes on from all of them."""
    rows: dict = field(default_factory=dict)

    def __call__(self, step, heading, value, slipped=None):
        if (step, heading) == self.slip:
            value = value + Fraction(3, 8) if slipped is None else slipped
        shown = value
        if isinstance(value, float):
            shown = round(value + math.copysign(1e-11, value), 4)
        self.rows.setdefault(step, {})[heading] = shown
        return value if self.keeps_digits else shown

    def update(self, step, names, old, changes):
        """One neuron's new weights. `changes` has neither the rate nor a mistaken sign in it."""
        if self.wrong_idea == "frozen":
            changes = [0] * len(old)
        sign = -1 if self.wrong_idea == "sign" else 1
        return [
            self(step, f"{n}'", w + sign * c) for n, w, c in zip(names, old, changes, strict=True)
        ]


class Sheet:
    def __init__(self, path):
        self.path = path
        self.keys = yaml.safe_load(path.read_text("utf-8"))
        lines = list(csv.reader(path.with_suffix(".csv").read_text("utf-8-sig").splitlines()))
        at = next(n for n, line in enumerate(lines) if line[:1] == ["step"])
        self.matrix, self.headings = lines[: max(0, at - 1)], lines[at]
        self.blank = [dict(zip(self.headings, line, strict=True)) for line in lines[at + 1 :]]
        self.rule = self.keys.get("rule", "perceptron")
        self.low = -1 if self.keys.get("outputs") == "bipolar" else 0
        number = (
            float if self.rule in ("delta", "backprop", "reward", "competitive", "lvq") else exact
        )
        weights = self.keys.get("weights", {})
        weights = {"": weights} if "w1" in weights else weights
        self.start = {name: list(map(number, row.values())) for name, row in weights.items()}
        self.rate = number(self.keys.get("rate", 0))

    def steps(self):
        for row in self.blank:
            yield int(row["step"]), (1, int(row["x1"]), int(row["x2"])), int(row.get("target", 0))

    def filled(self, rows):
        """As a CSV file."""
        lines = [self.matrix[0]] if self.matrix else []
        for label, *cells in self.matrix[1:]:
            written = [rows[0].get((int(label), n), cell) for n, cell in enumerate(cells, 1)]
            lines.append([label, *written])
        lines += [[], self.headings]
        for blank in self.blank:
            row = rows.get(int(blank["step"]), {})
            lines.append([row.get(heading, blank[heading]) for heading in self.headings])
        return "\n".join(",".join(map(str, line)) for line in lines)


def exact(value):
    return Fraction(str(value))


def dot(w, x):
    return sum(a * b for a, b in zip(w, x, strict=True))


def sigmoid(net):
    return 1 / (1 + math.exp(min(700, -net)))


def fires(sheet, pen, net):
    tie = sheet.keys.get("tie", "high") == "high"
    return 1 if net > 0 or (net == 0 and tie != (pen.wrong_idea == "tie")) else sheet.low


def rate_of(sheet, pen):
    return 1 if pen.wrong_idea == "no_rate" else sheet.rate


W = ("w0", "w1", "w2")


def one_neuron(sheet, pen):
    """The perceptron, Hebb's rule and the delta rule."""
    w, mistakes = sheet.start[""], 0
    for step, x, target in sheet.steps():
        w = [pen(step, name, weight) for name, weight in zip(W, w, strict=True)]
        net = pen(step, "net", dot(w, x))
        if sheet.rule == "delta":
            output = pen(step, "output", net)
        else:
            output = fires(sheet, pen, net)
            output = pen(step, "output", output, 1 + sheet.low - output)
        error = pen(step, "error", target - output)
        signal = target if sheet.rule == "hebb" else error
        w = pen.update(step, W, w, [rate_of(sheet, pen) * signal * value for value in x])
        mistakes = (mistakes if step % 4 != 1 else 0) + (error != 0)
        if sheet.rule == "perceptron" and step % 4 == 0 and not mistakes:
            break


def reward(sheet, pen):
    w = sheet.start[""]
    for (step, x, target), blank in zip(sheet.steps(), sheet.blank, strict=True):
        w = [pen(step, name, weight) for name, weight in zip(W, w, strict=True)]
        p = pen(step, "p", sigmoid(pen(step, "net", dot(w, x))))
        output = int(float(blank["draw"]) < p)
        output = pen(step, "output", output, 1 - output)
        rewarded = pen(step, "reward", int(output == target), int(output != target))
        signal = pen(step, "signal", output - p if rewarded else 0.1 * (1 - output - p))
        w = pen.update(step, W, w, [rate_of(sheet, pen) * signal * value for value in x])


def backprop(sheet, pen):
    w = dict(sheet.start)
    for step, x, target in sheet.steps():

        def answer(name, inputs, step=step):
            return pen(
                step, f"{name}.output", sigmoid(pen(step, f"{name}.net", dot(w[name], inputs)))
            )

        hidden = (1, answer("h1", x), answer("h2", x))
        y = answer("y1", hidden)
        deltas = {"y1": pen(step, "y1.delta", pen(step, "error", target - y) * y * (1 - y))}
        for n, name in enumerate(("h1", "h2"), 1):
            slope = hidden[n] * (1 - hidden[n])
            deltas[name] = pen(step, f"{name}.delta", deltas["y1"] * w["y1"][n] * slope)
        for name, delta in deltas.items():
            inputs = hidden if name == "y1" else x
            idle = name != "y1" and pen.wrong_idea == "fixed_hidden"
            changes = [0 if idle else rate_of(sheet, pen) * delta * value for value in inputs]
            w[name] = pen.update(step, [f"{name}.{weight}" for weight in W], w[name], changes)


def wired(sheet, pen):
    for step, x, target in sheet.steps():

        def answer(name, inputs, step=step):
            output = fires(sheet, pen, pen(step, f"{name}.net", dot(sheet.start[name], inputs)))
            return pen(step, f"{name}.output", output, 1 - output)

        pen(step, "error", target - answer("y1", (1, answer("h1", x), answer("h2", x))))


def nearest(step, pen, w, x):
    gaps = {
        name: pen(step, f"{name}.d²", sum((a - b) ** 2 for a, b in zip(x, w[name], strict=True)))
        for name in w
    }
    winner = min(reversed(gaps) if pen.wrong_idea == "tie" else gaps, key=gaps.get)
    return pen(step, "winner", winner, "y1" if winner != "y1" else "y2")


def move_towards(step, pen, w, name, x, share):
    changes = [share * (a - b) for a, b in zip(x, w[name], strict=True)]
    w[name] = pen.update(step, (f"{name}.w1", f"{name}.w2"), w[name], changes)


def competitive(sheet, pen):
    """On a map's sheet, the radius goes from half its longer side to under 1 in two epochs."""
    w = dict(sheet.start)
    _, columns = sheet.keys.get("neurons", (0, 0))
    place = {name: divmod(n, columns or len(w)) for n, name in enumerate(w)}
    for (step, (_, *x), _), row in zip(sheet.steps(), sheet.blank, strict=True):
        is_later = row["epoch"] != "1" and pen.wrong_idea != "no_shrinking"
        radius = 0 if not columns else 0.6 if is_later else columns / 2
        winner = nearest(step, pen, w, x)
        for name in w:
            down, across = (abs(a - b) for a, b in zip(place[name], place[winner], strict=True))
            if sheet.keys.get("neighbourhood") == "gaussian":
                apart = pen(step, f"{name}.r²", down**2 + across**2)
                pull = pen(step, f"{name}.h", math.exp(-apart / (2 * radius**2)))
            elif pen.wrong_idea == "winner_alone":
                pull = name == winner
            else:
                pull = max(down, across) <= radius or pen.wrong_idea == "all_move"
            move_towards(step, pen, w, name, x, pull * rate_of(sheet, pen))


def lvq(sheet, pen):
    w = dict(sheet.start)
    for (step, (_, *x), _), row in zip(sheet.steps(), sheet.blank, strict=True):
        winner = nearest(step, pen, w, x)
        is_right = row[f"{winner}.target"] == "1" or pen.wrong_idea == "no_repelling"
        signal = pen(step, "signal", 1 if is_right else -1)
        for name in w:
            move_towards(step, pen, w, name, x, (name == winner) * signal * rate_of(sheet, pen))


def anneal(sheet, pen):
    w = {
        f"{n}.{k}": value for n, row in sheet.start.items() for k, value in zip(W, row, strict=True)
    }

    def wrong(w):
        def answer(name, inputs):
            return fires(sheet, pen, dot([w[f"{name}.{k}"] for k in W], inputs))

        return sum(
            answer("y1", (1, *(answer(h, (1, *own["inputs"])) for h in ("h1", "h2"))))
            != own["target"]
            for own in sheet.keys["patterns"]
        )

    heat = 1 / 0.99
    for step, row in enumerate(sheet.blank, 1):
        before = pen(step, "E", wrong(w), wrong(w) + 1)
        heat = pen(step, "T", heat * 0.99 if before else 0.0)
        change = exact(row["change"]) * (-1 if pen.wrong_idea == "sign" else 1)
        trial = pen(step, "trial", max(-1, min(1, w[row["weight"]] + change)))
        after = wrong(w | {row["weight"]: trial})
        after = pen(step, "E'", after, after + 1)
        kept = after <= before
        if not kept and heat > 0:
            kept = float(row["draw"]) < pen(step, "p", math.exp((before - after) / heat))
        if pen(step, "kept", int(kept), int(not kept)) and pen.wrong_idea != "frozen":
            w[row["weight"]] = trial
        w = {name: pen(step, f"{name}'", value) for name, value in w.items()}


def hopfield(sheet, pen):
    """The matrix is "step 0", and has its upper triangle. Energy comes from its definition."""
    memories = [pattern["inputs"] for pattern in sheet.keys["patterns"]]
    size, sign = len(memories[0]), -1 if pen.wrong_idea == "sign" else 1
    w = [[0] * size for _ in range(size)]
    for i in range(size):
        for j in range(i + 1, size):
            weight = sign * rate_of(sheet, pen) * sum(s[i] * s[j] for s in memories)
            w[i][j] = w[j][i] = pen(0, (i + 1, j + 1), weight * (pen.wrong_idea != "frozen"))
    text = sheet.path.with_suffix(".md").read_text("utf-8")
    state = [int(cell) for cell in text.split("Probe: } &(")[1].split(")")[0].split(",")]
    flips = 0
    for row in sheet.blank:
        step, j = int(row["step"]), int(row["neuron"]) - 1
        net = pen(step, "net", dot(w[j], state))
        output = 1 if net > 0 else -1 if net < 0 else 1 if pen.wrong_idea == "tie" else state[j]
        output = pen(step, "output", output, -output)
        flips = (flips if j else 0) + (output != state[j])
        state[j] = output
        pen(step, "energy", -Fraction(dot(state, [dot(weights, state) for weights in w])) / 2)
        state = [pen(step, f"y{n}", cell, -cell) for n, cell in enumerate(state, 1)]
        if j == size - 1 and not flips:
            break


STUDENTS = {
    "perceptron": one_neuron,
    "hebb": one_neuron,
    "delta": one_neuron,
    "reward": reward,
    "backprop": backprop,
    "fixed": wired,
    "competitive": competitive,
    "lvq": lvq,
    "anneal": anneal,
    "hopfield": hopfield,
}


def work(sheet, **habits):
    """The values that a student writes, by step and heading."""
    pen = Pen(**habits)
    STUDENTS[sheet.rule](sheet, pen)
    return pen.rows

"""For each task of the course: keys that get it wrong, and keys that then solve it.

`right*3` presses a key three times, and `=1.5` types a number. Where a student draws their own
numbers, a function reads them off the screen and works the answer out with its own arithmetic.
"""

import re
from fractions import Fraction

NUMBER = r"-?\d+(?:\.\d+)?"


def numbers(text):
    """Those that stand alone, and not the 1 of w1."""
    return [Fraction(found) for found in re.findall(rf"(?<![\w.]){NUMBER}", text)]


def said(lines):
    """The numbers of the task's text, which ends at the first blank line."""
    text = "\n".join(line.rstrip() for line in lines[2:]).split("\n\n")[0]
    return numbers(text)


def rows(lines, *names):
    return [numbers(next(x for x in lines if x.strip().startswith(f"{n}  "))) for n in names]


def beach(lines):
    wires = [re.search(rf"({NUMBER}) +(?:── ×|-- \*) +({NUMBER})", line) for line in lines]
    return sum(Fraction(wire[1]) * Fraction(wire[2]) for wire in wires if wire)


def on_the_line(lines):
    w0, w1, w2, x1 = said(lines)
    return -(w0 + w1 * x1) / w2


def perceptron_step(lines):
    rate, w1, x1, output, target = said(lines)
    return w1 + rate * (target - output) * x1


def forward(lines):
    x1, x2 = said(lines)
    *hidden, (b, v1, v2) = rows(lines, "h1", "h2", "y1")
    h1, h2 = (int(w0 + w1 * x1 + w2 * x2 >= 0) for w0, w1, w2 in hidden)
    return b + v1 * h1 + v2 * h2


def descent(lines):
    weight, slope, rate = said(lines)
    return weight - rate * slope


def derivative(lines):
    _, output = said(lines)
    return round(output * (1 - output), 3)


def hidden_delta(lines):
    output, weight, delta = said(lines)
    return round(delta * weight * output * (1 - output), 4)


def expected_accuracy(lines):
    *_, wrong, total = said(lines)
    return 100 * (total - wrong) / total


def winners_weight(lines):
    x1, x2, rate = said(lines)
    w1, _ = min(rows(lines, "y1", "y2", "y3"), key=lambda w: (w[0] - x1) ** 2 + (w[1] - x2) ** 2)
    return w1 + rate * (x1 - w1)


def cells_net(lines):
    found = said(lines)
    return sum(w * y for w, y in zip(found[:4], found[4:], strict=True))


SOLUTIONS = {
    "evidence": [
        ("right", "down right down left"),
        ("down right", "up right*2"),
        ("=3", "=1"),
        ("left*3", "left"),
        ("right", "down right down left*2"),
        ("=100", beach),
    ],
    "line": [
        ("left", "down left"),
        ("left*2", "left*2"),
        ("down left", "left*3"),
        ("down left", "left*4"),
        ("down*2 left*4", "down right*7"),
        ("=100", on_the_line),
    ],
    "mistake": [
        ("2", "3"),
        ("1", "2"),
        ("1", "2"),
        ("right*5", "right"),
        ("right", "right*2"),
        ("=100", perceptron_step),
    ],
    "limits": [
        ("left*2", "right*4"),
        ("1", "3"),
        ("right*2", "down left*2"),
        ("left*2", "down right*2"),
        ("=100", forward),
    ],
    "downhill": [
        ("right*4", "down right*4"),
        ("=3.76", "=(2.68-3.056)/0.1"),
        ("left*3", "left*3"),
        ("1", "3"),
        ("right*3", "right"),
        ("=100", descent),
    ],
    "smooth": [
        ("left*2", "right*7"),
        ("1", "2"),
        ("right*4", "right*3"),
        ("right*2", "right*5"),
        ("left*4", "left*4"),
        ("=100", derivative),
    ],
    "blame": [
        ("=0.9", "=0.777*0.173"),
        ("1", "3"),
        ("right", "left*6"),
        ("=0.269", "=0.135*2*0.235"),
        ("", "right"),
        ("=100", hidden_delta),
    ],
    "unseen": [
        ("", "right*2"),
        ("1", "2"),
        ("3", "2"),
        ("left", "left*3"),
        ("=3", expected_accuracy),
    ],
    "no-teacher": [
        ("2", "3"),
        ("=4", "=2.5"),
        ("left*3", "down left*4"),
        ("", "right*2"),
        ("=100", winners_weight),
    ],
    "memory": [
        ("space right space right space right space", "down*2 space left space left space"),
        ("=-2", "=-1"),
        ("space down right space", "down right space down*2 right space"),
        ("1", "2"),
        ("right*2", "right"),
        ("=100", cells_net),
    ],
}


def keys_of(written, lines):
    """Textual's names for the keys, without the enter that checks them."""
    if callable(written):
        written = f"={float(written(lines)):g}"
    if written.startswith("="):
        return list(written[1:])
    keys = []
    for word in written.split():
        key, _, times = word.partition("*")
        keys += [key] * int(times or 1)
    return keys

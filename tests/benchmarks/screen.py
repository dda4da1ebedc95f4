"""The training screen in a pseudo-terminal, beside a bare Textual app in the same run.

python tests/benchmarks/screen.py [steps] [link] [crowd]
"""

import random
import select
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean, median, quantiles
from time import perf_counter

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))
from pty_terminal import PERCEPTRON, Terminal

HOME = Path(tempfile.mkdtemp())
ENDLESS = ["--set", "stop=limit", "--max-epochs", "100000"]
BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
XOR = [PERCEPTRON, "xor", *ENDLESS]


def cloud(rows, inputs):
    """Two overlapping classes, so that the weights keep changing."""
    chance, path = random.Random(rows), HOME / f"{rows}x{inputs}.csv"
    lines = (
        ",".join([*(f"{chance.gauss(k * 2 / inputs**0.5, 1):.4f}" for _ in range(inputs)), str(k)])
        for k in (chance.randrange(2) for _ in range(rows))
    )
    path.write_text("\n".join(lines))
    return [PERCEPTRON, str(path)]


def one_round(command, size, start, presses, key=" "):
    with Terminal(command, HOME, size) as terminal:
        terminal.expect("Step 0 ", "quit", quiet=0.25)
        launch = terminal.last_byte - terminal.launched
        if start:
            terminal.press("g")
            terminal.expect("accepts")
            terminal.press(f"{start}\r")
            terminal.expect(f"Step {start} ", quiet=0.5)
        waits, sizes = [], []
        for n in range(1, presses + 1):
            before, sent = len(terminal.output), perf_counter()
            terminal.press(key)
            terminal.expect(f"Step {start + (n if key == ' ' else -n)} ", quiet=0.08)
            waits.append(terminal.last_byte - sent)
            sizes.append(len(terminal.output) - before)
        return launch, waits, sizes, psutil.Process(terminal.process.pid).memory_info().rss


def steps():
    cases = {
        "bare": (BARE, 0, 30),
        "or": ([PERCEPTRON, "or"], 0, 12),
        "or, from a file": (
            [PERCEPTRON, str(Path(__file__).parents[2] / "scenarios/or.yaml")],
            0,
            12,
        ),
        "xor": (XOR, 0, 30),
        "xor from step 100,000": (XOR, 100_000, 30),
        "xor back from 100,000": (XOR, 100_000, 30, "\x1b[D"),
        "2,000 x 2": (cloud(2000, 2), 0, 30),
        "2,000 x 60": (cloud(2000, 60), 0, 30),
        "xor-backprop": ([PERCEPTRON, "xor-backprop"], 0, 30),
    }
    for size in ((80, 24), (160, 48)):
        rounds = [{name: one_round(c[0], size, *c[1:]) for name, c in cases.items()} for _ in "123"]
        print(f"\n{size[0]}x{size[1]}: key to last byte, bytes a step, launch, memory")
        for name in cases:
            own = [results[name] for results in rounds]
            wait = median(w for _, waits, _, _ in own for w in waits)
            launch, memory = median(r[0] for r in own), median(r[3] for r in own)
            if name == "bare":
                bare = wait, launch, memory
            print(
                f"{name:24}{wait * 1e3:5.1f} ms ({wait / bare[0]:.1f}x)"
                f"{fmean(s for r in own for s in r[2]):7.0f} B"
                f"{launch * 1e3:6.0f} ms ({launch / bare[1]:.1f}x)"
                f"{memory / 2**20:5.0f} MB ({memory / bare[2]:.1f}x)"
            )


def link():
    print("\n200 presses at 30 a second over 256 kbit/s, then 5 s idle")
    for size in ((80, 24), (160, 48)):
        for name, command in (("bare", BARE), ("xor", XOR)):
            with Terminal(command, HOME, size) as terminal:
                terminal.expect("Step 0 ", quiet=0.3)
                began = perf_counter()
                for n in range(1, 201):
                    released = perf_counter()
                    terminal.press(" ")
                    while (left := began + n / 30 - perf_counter()) > 0:
                        terminal.read(left, 32_000)
                terminal.settle(1, 32_000)
                lag, kept = terminal.last_byte - released, "Step 200 " in terminal.text
                process = psutil.Process(terminal.process.pid)
                cpu = sum(process.cpu_times()[:2])
                idle = terminal.read(5)
                cpu = (sum(process.cpu_times()[:2]) - cpu) / 5
                print(
                    f"{size[0]}x{size[1]} {name:5} settles in {lag:.2f} s, none lost: {kept}; "
                    f"idle: {idle} B, {cpu:.1%} CPU"
                )


def crowd():
    print("\n30 copies, each at 2 keys a second for 15 s")
    for name, command, size in (
        ("bare", BARE, (80, 24)),
        ("xor", XOR, (80, 24)),
        ("xor", XOR, (160, 48)),
    ):
        with ExitStack() as stack:
            copies = [stack.enter_context(Terminal(command, HOME, size)) for _ in range(30)]
            for copy in copies:
                copy.expect("Step 0 ")
            chance, began, sent, waits = random.Random(1), perf_counter(), {}, []
            phases = [chance.random() / 2 for _ in copies]
            plan = sorted((began + phases[n] + k / 2, n) for n in range(30) for k in range(30))
            by_fd = {copy.master: copy for copy in copies}
            for due, n in [*plan, *((began + 16, n) for n in range(30))]:
                while (left := due - perf_counter()) > 0:
                    for fd in select.select(by_fd, [], [], left)[0]:
                        by_fd[fd].read(0)
                if n in sent:
                    assert copies[n].last_byte > sent[n], "a step was never painted"
                    waits.append(copies[n].last_byte - sent[n])
                sent[n] = perf_counter()
                copies[n].press(" ")
            print(
                f"{size[0]}x{size[1]} {name:5} 95th percentile "
                f"{quantiles(waits, n=20)[-1] * 1e3:.0f} ms, "
                f"{fmean(w <= 0.05 for w in waits):.1%} within 50 ms"
            )


if __name__ == "__main__":
    for part in sys.argv[1:] or ("steps", "link", "crowd"):
        {"steps": steps, "link": link, "crowd": crowd}[part]()

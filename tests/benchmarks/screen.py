"""The training screen in a pseudo-terminal, beside a bare Textual app in the same run.

python tests/benchmarks/screen.py [steps] [course] [large] [link] [crowd]

`steps` takes every bundled scenario through every view. ONLY="or;iris" picks some, and ROUNDS says
of how many launches to take the best.
"""

import os
import random
import re
import select
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean, median, quantiles
from time import clock_gettime, perf_counter

import psutil

import perceptron_tui
from perceptron_tui.course.lessons.syllabus import Syllabus
from perceptron_tui.engine.run import Run
from perceptron_tui.files.scenario.library import open_scenario
from perceptron_tui.render.charts.views import view_names

sys.path.insert(0, str(Path(__file__).parents[1]))
from pty_terminal import PERCEPTRON, Terminal

HOME = Path(tempfile.mkdtemp())
ROOT = Path(__file__).parents[2]
SOURCE = str(Path(perceptron_tui.__file__).parents[1])
PRESSES = 12
ROUNDS = range(int(os.environ.get("ROUNDS", "3")))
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


def start(command, size):
    """On the code that this script imports, which need not be the installed copy."""
    return Terminal(command, tempfile.mkdtemp(dir=HOME), size, PYTHONPATH=SOURCE)


def cpu(terminal):
    """Seconds on Linux's clock for that process. psutil counts only hundredths."""
    return clock_gettime(~terminal.process.pid << 3 | 2)


def press(terminal, key, wait=5):
    """(CPU seconds, bytes) from the key to the last byte."""
    began, before = cpu(terminal), len(terminal.output)
    terminal.press(key)
    terminal.read(wait)
    terminal.settle(0.015)
    taken = cpu(terminal) - began
    terminal.settle(0.05)  # Sooner, and the next key would count as held, which skips frames.
    return taken, len(terminal.output) - before


def one_round(case, size):
    """Figures by name. A view's are the median time and mean bytes of steps not seen before."""
    command, views, steps, first = case
    with start(command, size) as terminal:
        while not re.search(b"quit|help", terminal.output):
            assert terminal.read(30), terminal.text
        found = {"launch": cpu(terminal)}
        terminal.settle(0.1)
        found["memory"] = psutil.Process(terminal.process.pid).memory_info().rss
        if b"Editor" in terminal.output:
            press(terminal, "t")
        if first:
            terminal.press(f"g{first}\r")
            terminal.expect(f"Step {first} ", quiet=0.5)
        for view in views:
            times, sizes = zip(*(press(terminal, " ") for _ in range(steps)), strict=True)
            found[view, "time"], found[view, "bytes"] = median(times), fmean(sizes)
            if view != views[-1]:
                press(terminal, "r")
                press(terminal, "v")
        return found


def case_of(command, first=0):
    """The last step is left out: it also works out the verdict, once."""
    problem = open_scenario(command[1]).problem
    steps = PRESSES if first else max(1, Run(problem).reach(PRESSES + 1) - 1)
    return command, view_names(problem)[: 1 if first else None], steps, first


def steps(size=(80, 24)):
    bundled = sorted(path.stem for path in (ROOT / "scenarios").glob("*.yaml"))
    cases = {name: case_of([PERCEPTRON, name]) for name in bundled} | {
        "xor from 100,000": case_of(XOR, 100_000),
        "2,000 x 2": case_of(cloud(2000, 2)),
        "2,000 x 60": case_of(cloud(2000, 60)),
    }
    wanted = os.environ.get("ONLY", "").split(";")
    cases = {name: case for name, case in cases.items() if wanted == [""] or name in wanted}
    cases |= {f"bare {n}": (BARE, ["bare"], PRESSES, 0) for n in range(3)}
    with ThreadPoolExecutor(4) as pool:
        jobs = [{n: pool.submit(one_round, c, size) for n, c in cases.items()} for _ in ROUNDS]
    rounds = [{name: job.result() for name, job in own.items()} for own in jobs]
    best = {n: {k: min(own[n][k] for own in rounds) for k in rounds[0][n]} for n in cases}
    bares = [best.pop(f"bare {n}") for n in range(3)]
    bare = {key: median(own[key] for own in bares) for key in bares[0]}
    key = bare["bare", "time"]
    print(
        f"\n{size[0]}x{size[1]}: launch, memory, and each view's key and bytes. The bare app takes "
        f"{bare['launch'] * 1e3:.0f} ms, {bare['memory'] / 2**20:.0f} MB and {key * 1e3:.2f} ms."
    )
    for name, own in best.items():
        views = (f"{v} {own[v, 'time'] / key:.1f}x {own[v, 'bytes']:.0f}" for v in cases[name][1])
        ratios = (f"{own[what] / bare[what]:.2f}x" for what in ("launch", "memory"))
        print(f"{name:18}", *ratios, "", ", ".join(views))


def course():
    """Each task's median time and mean bytes for a key, as its knobs turn or an answer is typed."""
    right, left, down = "\x1b[C", "\x1b[D", "\x1b[B"
    with start(BARE, (80, 24)) as terminal:
        terminal.settle(2)
        key = median(press(terminal, " ")[0] for _ in range(PRESSES))
    print(f"\nThe course at 80x24. The bare app's key takes {key * 1e3:.2f} ms.")
    for chapter in Syllabus().chapters:
        found = []
        with start([PERCEPTRON, "learn", chapter.name], (80, 24)) as terminal:
            for number, task in enumerate(chapter.tasks, 1):
                terminal.expect(f"Task {number} of", quiet=0.3)
                keys = "123456" if task.asked else [down] * 6
                if task.knobs:
                    values = next(iter(task.knobs.values()))
                    keys = [right, left] * 3 if len(values) < 8 else [left] * 2 + [right] * 4
                pressed = [press(terminal, name, wait=0.1) for name in keys]
                times, sizes = zip(*(pair for pair in pressed if pair[1]), strict=True)
                found.append(f"{median(times) / key:.1f}x {fmean(sizes):.0f}")
                terminal.press("s")
        print(f"{chapter.name:12}", ", ".join(found))


def large():
    steps((160, 48))


def link():
    print("\n200 presses at 30 a second over 256 kbit/s, then 5 s idle")
    for size in ((80, 24), (160, 48)):
        for name, command in (("bare", BARE), ("xor", XOR)):
            with start(command, size) as terminal:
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
                used = sum(process.cpu_times()[:2])
                idle = terminal.read(5)
                used = (sum(process.cpu_times()[:2]) - used) / 5
                print(
                    f"{size[0]}x{size[1]} {name:5} settles in {lag:.2f} s, none lost: {kept}; "
                    f"idle: {idle} B, {used:.1%} CPU"
                )


def crowd():
    print("\n30 copies, each at 2 keys a second for 15 s")
    for name, command, size in (
        ("bare", BARE, (80, 24)),
        ("xor", XOR, (80, 24)),
        ("xor", XOR, (160, 48)),
    ):
        with ExitStack() as stack:
            copies = [stack.enter_context(start(command, size)) for _ in range(30)]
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
    for part in sys.argv[1:] or ("steps", "course", "link", "crowd"):
        {"steps": steps, "course": course, "large": large, "link": link, "crowd": crowd}[part]()

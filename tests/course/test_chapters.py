"""Chapters as files: what ours claim, and how a lecturer's faults are reported."""

import json
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from helpers import state_folder, write
from perceptron_tui.course.lessons.attempt import Attempt, drawn
from perceptron_tui.course.lessons.checking import check_chapter
from perceptron_tui.course.lessons.claims import Facts, is_near
from perceptron_tui.course.lessons.syllabus import Syllabus
from perceptron_tui.course.lessons.trial import TO_THE_END
from perceptron_tui.files.course_progress import CourseProgress

CHAPTERS = {chapter.name: chapter for chapter in Syllabus().chapters}


def task_of(chapter, name):
    return next(task for task in CHAPTERS[chapter].tasks if task.name == name)


def attempt_at(chapter, name):
    task = task_of(chapter, name)
    return Attempt(task, drawn(task, 1))


def facts(chapter, name, **changes):
    start = attempt_at(chapter, name).start
    return Facts(start.changed({key.replace("__", "."): str(v) for key, v in changes.items()}))


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_our_chapters_pass_the_checks_that_a_lecturers_must(chapter):
    check_chapter(chapter)
    for task in chapter.tasks:
        assert len(task.hints) >= 2
        assert all({"en", "es"} <= set(text) for text in (task.say, task.then, *task.hints))
    assert chapter.opens.checked()


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_a_chapter_ends_on_drawn_numbers_for_which_no_slip_gives_the_right_answer(chapter):
    task = chapter.tasks[-1]
    draws = list(product(*task.given.values()))
    assert len(draws) >= 5
    for values in draws[:: 1 + len(draws) // 23]:
        attempt = Attempt(task, dict(zip(task.given, values, strict=True)))
        if not task.goal:
            right = Facts(attempt.outcome_of(task.changes), attempt.truth())
            assert not any(right.all_hold(reply.conditions) for reply in task.replies), values


def test_a_slope_is_the_derivative_of_the_mean_squared_error():
    x = np.array([-2, 1, -1, 2, 0])
    errors = np.array([-1.9, 2.7, -0.6, 3.9, 1.1]) - (2.5 + 0.5 * x)
    found = facts("downhill", "both")
    assert found["loss"] == pytest.approx(np.mean(errors**2))
    assert found["slope.w0"] == pytest.approx(-2 * np.mean(errors))
    assert found["slope.w1"] == pytest.approx(-2 * np.mean(errors * x))


def test_a_hidden_delta_is_minus_half_the_slope_along_its_bias():
    found = facts("blame", "sign")
    assert found["h2.delta"] == pytest.approx(-found["slope.h2.w0"] / 2, rel=1e-4)


def test_the_small_network_wins_the_bet_and_the_large_one_overfits():
    small = facts("unseen", "bet", hidden=1)
    large = facts("unseen", "bet")
    assert (small["wrong"], large["wrong"]) == (3, 0)
    assert small["control_accuracy"] > large["control_accuracy"] + 10
    curve = [facts("unseen", "stop", epochs=n) for n in (5, 50, 200, 1000)]
    assert sorted(found["loss"] for found in curve)[::-1] == [found["loss"] for found in curve]
    assert min(curve, key=lambda found: found["control_loss"]) is curve[1]


def test_the_control_sample_follows_the_rule_that_the_chapter_states():
    control = task_of("unseen", "bet").document.problem.control
    assert all(control.classes[i] == (control.x(i)[2] > control.x(i)[1] / 2) for i in range(200))


def test_only_equal_twins_fail_at_xor():
    attempt = attempt_at("blame", "twins")
    for bias in attempt.task.knobs["h1.w0"]:
        trained = Facts(attempt.start.changed({"h1.w0": bias, **TO_THE_END}))
        assert (trained["wrong"] == 0) == (bias != "0")


def test_the_memory_holds_four_of_its_letters():
    rows = np.array(task_of("memory", "crowd").document.scenario.patterns.rows) * 2 - 1

    def holds(count):
        weights = rows[:count].T @ rows[:count] - count * np.eye(20)
        return (rows[:count] * (rows[:count] @ weights) >= 0).all()

    assert [holds(count) for count in range(1, 8)] == [True] * 4 + [False] * 3
    assert facts("memory", "crowd")["capacity"] == 4


@pytest.mark.parametrize(
    ("given", "truth", "near"),
    [
        ("3.76", "3.76", True),
        ("3.8", "3.76", False),
        ("0.13", "0.125", True),
        ("0.1", "0.125", False),
        ("0.0636", "0.06317", True),
        ("0", "0.0043", False),
        ("-0.058", "-0.05783", True),
    ],
)
def test_a_long_number_may_be_rounded_and_a_short_one_may_not(given, truth, near):
    assert is_near(Fraction(given), Fraction(truth)) == near


SET = "scenario: and\ntasks:\n  - say: Go\n    set: {w0: [0, -1]}\n    goal: {wrong: 1}\n"
CHOOSE = "scenario: and\ntasks:\n  - say: Go\n    choose:\n      - {say: A, holds: {wrong: 0}}\n"


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("tasks: []", 1, "from 1 to 30"),
        ("title: x", 1, "“tasks” is missing"),
        (SET + "    hint: [a]\n", 6, "hints"),
        (SET + "    show: [chart]\n", 6, "not one of"),
        (SET + "    show: recall\n", 3, "not one of"),
        (SET + "    show: pictures\n", 3, "rule: hopfield"),
        (SET + "    predict: net\n", 3, "exactly one of"),
        (SET + "    watch: los\n", 3, "Did you mean “loss”"),
        (SET + "    then: It is {nett}\n", 3, "Did you mean “net”"),
        (SET + "    word: wight\n", 6, "not one of"),
        (SET + "    scenario: {rate: fast}\n", 6, "rate"),
        (SET + "    scenario: nowhere.yaml\n", 6, ""),
        (SET + "    given: {w0: 7}\n", 3, "w0 starts at 7"),
        (SET.replace("w0", "w9"), 3, "w9"),
        (SET.replace("[0, -1]", "{from: 0, to: 1e9}"), 4, "from 1 to 1000"),
        (SET.replace("wrong: 1", "wrong: '> 0'"), 3, "already holds"),
        (SET.replace("wrong: 1", "wrong: 0"), 3, "No setting"),
        (SET.replace("wrong: 1", "outcome: converge"), 3, "converged"),
        (SET.replace("[0, -1]", "[0, 0, -1]"), 4, "twice"),
        (SET.replace("set: {w0", "try: {epochs").replace("-1", "1"), 3, "no use of “epochs”"),
        (SET + "    show: algorithm\n", 6, "not one of"),
        (SET + "    given: {w0: [0, 7]}\n", 3, "w0 starts at 7"),
        (SET + "    given: {drawing: [0, 1, 1]}\n", 3, "3"),
        (SET.replace("wrong: 1", "wrong: __import__('os')"), 3, ""),
        (SET.replace("    goal: {wrong: 1}\n", ""), 3, "“goal” is missing"),
        (SET.replace("scenario: and\n", ""), 2, "patterns"),
        (SET.replace("Go", "Go " * 200), 3, "400"),
        (CHOOSE, 4, "from 2 to 5"),
        (CHOOSE + "      - {say: B, holds: {wrong: 1}}\n", 3, "Exactly one option"),
    ],
)
def test_a_bad_chapter_is_refused_with_its_file_and_line(cli, text, line, said):
    write("week.yaml", text)
    _, message = cli("learn", "week.yaml", "--format", "json", status=2)
    assert message.startswith(f"week.yaml:{line}: ")
    assert said in message


def test_the_command_lists_chapters_by_number_name_or_file(cli, monkeypatch):
    write("week/gates.yaml", SET)
    monkeypatch.setenv("PERCEPTRON_SCENARIOS", "week")
    listed = json.loads(cli("learn", "--format", "json")[0])
    assert [found["name"] for found in listed] == [*CHAPTERS, "gates"]
    assert (listed[0]["tasks"], listed[0]["done"]) == (6, 0)
    for name in ("11", "Gates", "week/gates.yaml"):
        assert json.loads(cli("learn", name, "--format", "json")[0]) == listed[-1:]
    assert "from 1 to 11" in cli("learn", "12", status=2)[1]
    assert "perceptron learn FILE" in cli("run", "week/gates.yaml", status=2)[1]


def test_a_task_may_present_a_pattern_of_a_data_file_with_named_inputs(cli):
    write("fruit.csv", "size,hard,ripe\n1,0,1\n2,3,0\n3,1,1\n0,2,0\n")
    task = "{say: 'Net, at {x1}? {{w}}', given: {x1: 5}, predict: net, show: neuron}"
    write("week.yaml", f"scenario: {{data: fruit.csv}}\ntasks: [{task}]")
    assert json.loads(cli("learn", "week.yaml", "--format", "json")[0])[0]["tasks"] == 1


def test_two_copies_keep_each_others_progress():
    one = CourseProgress()
    other = CourseProgress()
    one.changing("line", "and").record("w0 = -1.5", right=True)
    other.changing("line", "and").record("w0 = 0", right=False)
    other.changing("line", "tilt").status = "skipped"
    one.flush()
    other.flush()
    both = CourseProgress()
    assert [both.of("line", task).status for task in ("and", "tilt")] == ["done", "skipped"]
    assert both.of("line", "and").answers == ["w0 = -1.5"]
    one.forget()
    other.changing("line", "zero").hints = 1
    other.flush()
    assert CourseProgress().of("line", "and").status == ""


@pytest.mark.parametrize(
    "damage", ["", "[]", '{"seed": 1e999}', '{"seed": 1, "chapter": 2, "work": [3, {}]}']
)
def test_damaged_progress_is_passed_over(cli, damage):
    write(state_folder() / "progress.json", damage)
    assert json.loads(cli("learn", "1", "--format", "json")[0])[0]["done"] == 0

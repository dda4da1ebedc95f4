"""Practice's sums, its questions of understanding and its record, without a screen."""

import json
import random
from fractions import Fraction

import pytest

from helpers import LECTURE, problem_of, run_of
from perceptron_tui.course.marking.calculator import calculate
from perceptron_tui.course.practice.quiz import Practice
from perceptron_tui.course.practice.record import record_of, restored
from perceptron_tui.course.practice.understanding import Choice, is_over, which_way, will_change
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.run import Run
from perceptron_tui.language.words import Words
from perceptron_tui.render.working.formulas import Formulas


def test_sums_are_exact():
    sums = {
        "1.5-1": "1/2", "0.5+1*(-1)*1": "-1/2", "1/3+0.2": "8/15", "0,1 + 0,2": "3/10",
        "−2·−1,500": "3", "(1-4)²+2^-1": "19/2", "-2^2": "-4", "1/2/4": "1/8", "2(3)(01)": "6",
        "1e-2-1": "-99/100", "2^3/2": "4",
    }  # fmt: skip
    assert {text: calculate(text) for text in sums} == {k: Fraction(v) for k, v in sums.items()}


@pytest.mark.parametrize(
    "text",
    [
        "9**9**9", "((9^12)^12)^12", "2^0.5", "1/(1-1)", "0^-1", "1e999", "1 2", "1+", "()", "",
        "e", "1.2.3", "7//2", "abs(1)", "n", "1e",
        "(" * 199, "-" * 200, "1+" * 200 + "1", "1\0", "*1",
    ],
    ids=lambda text: ascii(text[:9]),
)  # fmt: skip
def test_what_is_no_sum_is_refused(text):
    with pytest.raises(Fault) as caught:
        calculate(text)
    assert Words("es").fault(caught.value)


def test_the_lectures_table_answers_the_questions():
    run = run_of("or")
    for row in LECTURE:
        step = run.step(int(row[0]))
        assert will_change(run.problem, step).right == ("no" if row[5:8] == row[11:] else "yes")
        way, over = which_way(run.problem, step), is_over(run, step)
        assert (way and way.right) == {"0": None, "-1": "falls"}[row[10]]
        assert (over and over.right) == {"4": "no", "8": "no", "12": "yes"}.get(row[0])


@pytest.mark.parametrize("rule", ["perceptron", "hebb", "delta", "reward"])
def test_the_right_answer_is_what_then_happens(rule):
    chance, ways = random.Random(rule), set()
    for _ in range(25):
        inputs = [(chance.randint(-2, 2), chance.randint(-2, 2)) for _ in range(3)]
        bias, batch = chance.choice([1, -1, 0]), chance.random() < 0.25
        rate = chance.choice([0, Fraction(1, 10), 1, 3])
        weights = [chance.randint(-2, 2) for _ in range(3)]
        settings = {"rule": rule, "bias": bias, "batch": batch, "rate": rate, "max_epochs": 3}
        settings |= {"outputs": "bipolar"} if rule == "hebb" else {}
        run = Run(problem_of(inputs, [0, 1, 1], weights, **settings))
        formulas, last = Formulas(run.problem, Words("es")), run.finish().steps
        for step in run.steps(last):
            x = (bias, *inputs[step.pattern - 1])
            old, new = (
                sum(map(lambda w, v: w * v, own[0], x)) for own in (step.before, step.after)
            )
            change, way = will_change(run.problem, step), which_way(run.problem, step)
            if way:
                assert not batch and (new > old if way.right == "rises" else new < old)
                ways.add(way.right)
            if not rate or (batch and step.number % 3):
                assert change.right == "no" and not way
            if over := is_over(run, step):
                assert step.number % 3 == 0 and (over.right == "yes") == (step.number == last)
            for own in filter(None, (change, way, over)):
                assert len(own.why(formulas)) < 72
    assert ways == {"rises", "falls"}


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        ("xor-backprop", {"change"}), ("three-classes", {"change", "way", "over"}),
        ("hopfield", {"settled"}), ("competitive", {"over"}), ("anneal", {"over"}),
        ("wired-xor", set()),
    ],
)  # fmt: skip
def test_each_learner_is_asked_what_suits_it_and_can_be_taken_up_again(name, asked):
    run = run_of(name)
    quiz = Practice(run, 0)
    while quiz.question or (len(quiz.answers) < 200 and quiz.next_step()):
        own = quiz.question
        quiz.answer("1" if isinstance(own, Choice) else str(own.written(quiz.step)))
    assert {own.key for own in quiz.asked if isinstance(own, Choice)} == asked
    again = restored(run, json.loads(json.dumps(record_of(quiz))), quiz.done)
    assert (again.answers, again.step, again.question) == (quiz.answers, quiz.step, None)


def test_a_cycle_is_neither_over_nor_not():
    run = run_of("xor")
    assert is_over(run, run.step(run.finish().steps)) is None


def test_a_record_that_does_not_fit_is_dropped():
    quiz = Practice(run := run_of("or"), 0)
    quiz.answer("1.5")
    record = record_of(quiz)
    assert restored(run, record, 0) and not restored(run_of("or", weights="zeros"), record, 0)
    for key in ("format", "first", "step", "answers"):
        for junk in (
            None,
            "x",
            -1,
            10**30,
            1.5,
            [[]],
            [[1, "net", 0, "1.5", True, [[]]]],
            {"a": 1},
        ):
            assert restored(run, record | {key: junk}, 0) is None


def test_practice_names_the_limit_that_applies():
    wide = [[0] * 40, [1] * 40]
    for rule, limit in (("perceptron", 24), ("anneal", 36)):
        with pytest.raises(Fault) as refusal:
            Practice(Run(problem_of(wide, [0, 1], rule=rule)), 0)
        assert f"up to {limit} weights" in Words().fault(refusal.value)


def test_a_run_with_no_step_left_is_not_called_too_large():
    run = run_of("or")
    with pytest.raises(Fault, match="nothing_to_practise"):
        Practice(run, run.finish().steps)

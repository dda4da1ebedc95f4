"""`perceptron exercise`: a different exercise for each student."""

import secrets
from argparse import Namespace

from perceptron_tui.cli.console import file_words, load, progress_bar, say, typed_keys
from perceptron_tui.course.exercises.drawing import Brief
from perceptron_tui.course.exercises.sheets import write_exercises
from perceptron_tui.course.marking.classroom import SEED, enrol
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.roster import Roster, read_roster
from perceptron_tui.language.words import Words
from perceptron_tui.render.export.handouts import SUFFIXES
from perceptron_tui.ui.terminal.signals import unwinding_when_terminated


def main(args: Namespace, words: Words) -> int:
    if bool(args.students) == bool(args.names):
        raise Fault("students_or_names")
    document = load(args, words)
    if document.values.get("rule") == "backprop":  # A network for measured data is too large.
        document = document.edited(defaults="textbook")
    folder = typed_path(args.output)
    sheet_words = file_words(args, words)
    if args.names:
        roster = read_roster(typed_path(args.names))
    else:
        numbers = (f"{n + 1:03}" for n in range(args.students))
        roster = Roster([sheet_words("exercise.student", number=number) for number in numbers])
    separator = args.separator or sheet_words("exercise.separator")
    # Anyone can read a bundled scenario's seed, and make their own exercise with it in advance.
    seed_is_given = "seed" in document.values and (
        not document.bundled or "seed" in typed_keys(args)
    )
    brief = Brief.sized(
        document.problem,
        document.values,
        patterns=args.patterns,
        inputs=args.inputs,
        epochs=args.epochs,
        separable=not args.not_separable,
        tie=args.with_tie,
        seed=document.scenario.seed if seed_is_given else secrets.randbelow(10**18),
    )
    with progress_bar(words) as progress, unwinding_when_terminated():
        write_exercises(folder, brief, enrol(roster), sheet_words, args.format, separator, progress)
    folders = {name: folder / name for name in ("sheets", "keys")}
    say(words("exercise.written", count=len(roster.names), **folders))
    documents = {name: f"{path}{SUFFIXES[args.format]}" for name, path in folders.items()}
    say(words("exercise.to_print", **documents))
    if not seed_is_given:
        say(words("exercise.secret_seed", file=folder / SEED))
    return 0

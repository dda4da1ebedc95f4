"""An experiment's tables by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from operator import methodcaller
from statistics import fmean, median
from typing import Any, NamedTuple

from perceptron_tui.course.compare.experiment import Comparison, Group, Trial
from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Label
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.language.digits import Digits, percent
from perceptron_tui.language.words import Words
from perceptron_tui.render.tables.answers import FEW_INPUTS, input_fields, truth_field
from perceptron_tui.render.tables.choice import check_table
from perceptron_tui.render.tables.listing import Field, Listing
from perceptron_tui.render.working.formulas import Formulas

FINDINGS = ("reached", "memory", "energy", "wins")
Facts = dict[str, Any]


def _settings_text(group: Group) -> str:
    return " ".join(f"{key}={value}" for key, value in group.settings)


def group_name(group: Group, words: Words) -> str:
    return words.text(_settings_text(group)) or words("compare.as_given")


def mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def summary(group: Group) -> Facts:
    """A run that fails early is not a quick one, and one that diverges has no scores."""
    trials = group.trials
    finished = [trial.ending for trial in trials if trial.finished]
    scored = [trial for trial in trials if trial.ending.outcome != "diverged"]
    # A run that converged has its best weights at the end. Leaving it out would bias the means.
    best: list[Any] = [t.pocket or t for t in scored] if any(t.pocket for t in scored) else []
    return {
        "runs": len(trials),
        "converged": sum(trial.ending.outcome == "converged" for trial in trials),
        "diverged": len(trials) - len(scored),
        "epochs": mean([ending.epochs for ending in finished]),
        "updates": mean(group.updates),
        "wrong": mean([trial.wrong for trial in scored]),
        "error": mean([trial.error for trial in scored]),
        "control_accuracy": mean([trial.accuracy for trial in scored]),
        "control_error": mean([trial.control_error for trial in scored]),
        "median_updates": median(group.updates) if finished else None,
        "pocket_wrong": mean([own.wrong for own in best]),
        "pocket_control_accuracy": mean([own.accuracy for own in best]),
        "classified_accuracy": mean([trial.classified_accuracy for trial in scored]),
    }


def facts(trial: Trial) -> Facts:
    ending = trial.ending
    return {
        "seed": trial.seed,
        "outcome": ending.outcome,
        "epochs": ending.epochs,
        "steps": ending.steps,
        "updates": ending.updates,
        "wrong": trial.wrong,
        "error": trial.error,
        "control_accuracy": trial.accuracy,
        "control_error": trial.control_error,
        **{key: trial.findings[key] for key in FINDINGS if key in trial.findings},
    }


def later_facts(trial: Trial) -> Facts:
    """Those that follow the weights."""
    pocket = trial.pocket
    return {
        "pocket_wrong": pocket and pocket.wrong,
        "pocket_control_accuracy": pocket and pocket.accuracy,
        "pocket_step": pocket and pocket.step,
        "pocket_complete": pocket and pocket.complete,
        "classified_accuracy": trial.classified_accuracy,
    }


def cell(key: str, value: object, words: Words) -> str:
    if isinstance(value, Group):
        return group_name(value, words)
    if key == "outcome":
        return words(f"outcome.{value}")
    if key == "reached" and value:
        return words(f"reached.{value}")
    if isinstance(value, dict):
        return "/".join(map(str, value.values()))
    if not isinstance(value, float):
        return str(value)
    if key.endswith("accuracy"):
        return percent(value)
    return f"{value:.4g}" if key.endswith("error") else exact_text(round(value, 2))


def facts_listing(rows: Sequence[Facts], words: Words) -> Listing:
    """Of the columns that have something in them."""
    keys = [key for key in rows[0] if any(row.get(key) is not None for row in rows)]
    keys = [key for key in keys if key != "diverged" or any(row[key] for row in rows)]
    fields = [
        Field(k, words(f"compare.{k}"), methodcaller("get", k), partial(cell, k, words=words))
        for k in keys
    ]
    fields = [f._replace(write=_settings_text) if f.key == "setting" else f for f in fields]
    return Listing(fields, rows, left=int("setting" in keys))


def _trials(comparison: Comparison) -> Iterator[tuple[Group, Trial]]:
    return ((group, trial) for group in comparison.groups for trial in group.trials)


def _with_weights(
    comparison: Comparison,
    words: Words,
    keys: Sequence[str],
    weights: Callable[[Trial], Mapping[str, Weights]],
) -> Listing:
    """A numbered row for each run. `weights` are by what is added to their names."""
    rows, cells = [], []
    for number, (group, trial) in enumerate(_trials(comparison), 1):
        known = facts(trial) | later_facts(trial)
        if not trial.pocket:
            known |= {"pocket_wrong": trial.wrong, "pocket_control_accuracy": trial.accuracy}
        setting = group if group.settings else None
        rows.append({"setting": setting, "run": number, **{key: known[key] for key in keys}})
        cells.append(
            {
                (end, trial.shape.name(j, i)): own[j][i]
                for end, own in weights(trial).items()
                for j, i in trial.shape.slots
            }
        )
    counted, digits = facts_listing(rows, words), Digits(comparison.groups[0].problem, words.ascii)
    ends = list(weights(comparison.groups[0].trials[0]))
    fields = [
        Field(
            name + end,
            words("compare.at_start", name=name) if end else name,
            methodcaller("get", (end, name)),
            digits,
            group=1 + ends.index(end),
        )
        for end, name in sorted({k: 0 for own in cells for k in own}, key=lambda k: not k[0])
    ]
    records = [{**row, **own} for row, own in zip(rows, cells, strict=True)]
    return Listing([*counted.fields, *fields], records, left=counted.left)


class _Sample(NamedTuple):
    place: int
    row: tuple[int, ...]
    truth: Label


def classified_listing(comparison: Comparison, words: Words, most: int | None = None) -> Listing:
    """A row for each new input, and a column for the answer of each of the first `most` runs."""
    new, problem = comparison.new, comparison.groups[0].problem
    assert new
    formulas, trials = Formulas(problem, words), list(_trials(comparison))

    def answers(number: int, group: Group, trial: Trial) -> Field:
        classes, digits = group.problem.coding.classes, Digits(group.problem, words.ascii)

        def show(sample: _Sample) -> str:
            value = trial.classified[sample.place]
            if not classes:
                return digits.vector(value) if isinstance(value, tuple) else digits(value)
            if value is None:
                return words("class.none")
            return words.label(value if value in classes else None)

        heading = words("compare.run_number", number=number)
        return Field(
            f"run{number}", heading, lambda own: own, show, lambda s: trial.classified[s.place], 1
        )

    fields = [
        Field("", "#", lambda sample: sample.place + 1),
        *input_fields(formulas, new.unit, new.width <= FEW_INPUTS),
        *[truth_field(formulas)] * Answers(problem, new, problem.start).labelled,
        *(answers(number, *pair) for number, pair in enumerate(trials[:most], 1)),
    ]
    notes, each = [], len(comparison.groups[0].trials)
    for g, group in enumerate(comparison.groups[: most and -(-most // each)]):
        span = {"count": each, "first": g * each + 1, "last": (g + 1) * each}
        notes += [words("compare.which", name=group_name(group, words), **span)] * bool(
            group.settings
        )
    if most and len(trials) > most:
        notes.append(words("compare.first_runs", shown=most, total=len(trials)))
    records = (_Sample(i, new.rows[i], new.labels[i]) for i in range(len(new)))
    return Listing(fields, records, notes)


def pocket_notes(comparison: Comparison, words: Words) -> list[str]:
    pockets = [trial.pocket for _, trial in _trials(comparison)]
    notes = [words("compare.pocket_converged")] * (None in pockets)
    return notes + [words("compare.pocket_some")] * any(p and not p.complete for p in pockets)


def comparison_tables(groups: Sequence[Group], classifying: bool) -> list[str]:
    """Those that these settings have."""
    pocket = all(group.problem.learner.mistake_driven for group in groups)
    return ["summary", "weights", *["pocket"] * pocket, *["classified"] * classifying]


def comparison_listing(comparison: Comparison, words: Words, name: str) -> Listing:
    groups = comparison.groups
    check_table(name, comparison_tables(groups, comparison.new is not None))
    if name == "summary":
        return facts_listing([{"setting": g, **summary(g)} for g in groups], words)
    if name == "classified":
        return classified_listing(comparison, words)
    if name == "weights":
        keys = ["seed", "outcome", "epochs", "updates"]
        return _with_weights(
            comparison, words, keys, lambda t: {"_start": t.start, "": t.ending.weights}
        )
    keys = ["seed", "pocket_step", "pocket_wrong", "pocket_control_accuracy"]
    best = _with_weights(comparison, words, keys, lambda t: {"": (t.pocket or t.ending).weights})
    return Listing(best.fields, best.records, pocket_notes(comparison, words), best.left)

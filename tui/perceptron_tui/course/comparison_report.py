"""An experiment's results in each format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import fmean

from perceptron_tui.course.compare import Comparison, Group, Parting, Trial
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.text.blocks import Block, Heading, Paragraph, Table, Verbatim
from perceptron_tui.text.digits import Digits, percent
from perceptron_tui.text.export.data_formats import as_csv, json_text, named_weights
from perceptron_tui.text.export.handouts import set_as
from perceptron_tui.text.lines import Line, pad, text_width
from perceptron_tui.text.words import Words

_FINDINGS = ("reached", "memory", "energy", "wins")


def group_name(group: Group, words: Words) -> str:
    return words.text(" ".join(f"{k}={v}" for k, v in group.settings)) or words("compare.as_given")


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _summary(group: Group) -> dict[str, float | None]:
    """A run that fails early is not a quick one, and one that diverges has no scores."""
    trials = group.trials
    finished = [trial.ending for trial in trials if trial.finished]
    scored = [trial for trial in trials if trial.ending.outcome != "diverged"]
    return {
        "runs": len(trials),
        "converged": sum(trial.ending.outcome == "converged" for trial in trials),
        "diverged": len(trials) - len(scored),
        "epochs": _mean([ending.epochs for ending in finished]),
        "updates": _mean([ending.updates for ending in finished]),
        "wrong": _mean([trial.wrong for trial in scored]),
        "error": _mean([trial.error for trial in scored]),
        "control_accuracy": _mean([trial.accuracy for trial in scored]),
        "control_error": _mean([trial.control_error for trial in scored]),
    }


def _facts(trial: Trial) -> dict[str, object]:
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
        **{key: trial.findings[key] for key in _FINDINGS if key in trial.findings},
    }


def _cell(key: str, value: object, words: Words) -> str:
    if key == "outcome":
        return words(f"outcome.{value}")
    if key == "reached" and value:
        return words(f"reached.{value}")
    if isinstance(value, dict):
        return "/".join(map(str, value.values()))
    if not isinstance(value, float):
        return "-" if value is None else str(value)
    if key == "control_accuracy":
        return percent(value)
    return f"{value:.4g}" if key.endswith("error") else exact_text(round(value, 2))


def _table(rows: Sequence[dict[str, object]], words: Words, left: int) -> Table:
    keys = [key for key in rows[0] if any(row.get(key) is not None for row in rows)]
    keys = [key for key in keys if key != "diverged" or any(row[key] for row in rows)]
    cells = ([_cell(key, row.get(key), words) for key in keys] for row in rows)
    return Table([words(f"compare.{key}") for key in keys], cells, left)


def parting_text(pair: tuple[Run, Run], parting: Parting | None, words: Words) -> str:
    if parting is None:
        return words("parting.never", step=min(run.known for run in pair))
    facts: dict[str, object] = {"step": parting.first.number}
    outputs = list(zip(parting.first.output, parting.second.output, strict=False))
    for side, run, step in zip("ab", pair, (parting.first, parting.second), strict=True):
        digits, shape = Digits(run.problem, words.ascii), run.problem.shape
        facts[f"pattern_{side}"] = step.pattern
        if parting.what == "output":
            j = next((j for j, (a, b) in enumerate(outputs) if a != b), -1)
            facts[f"net_{side}"] = digits.marked(digits.net(step.net[j]))
            facts[f"output_{side}"] = digits(step.output[j])
        facts[f"weights_{side}"] = digits.vector(shape.flat(step.after), 5)
    return words(f"parting.{parting.what}", **facts)


def _bars(rows: Sequence[tuple[str, float | None]], words: Words, width: int) -> Verbatim:
    margin, top = max(text_width(label) for label, _ in rows), max(v or 0 for _, v in rows) or 1
    lines: list[Line] = [
        [
            (pad(label, margin) + " ", ""),
            (words.signs("█") * round((value or 0) / top * max(10, width - margin - 14)), "line"),
            ("" if value is None else f" {exact_text(round(value, 2))}", "dim"),
        ]
        for label, value in rows
    ]
    return Verbatim(lines)


def finished_name(group: Group, words: Words) -> str:
    """With how many of its runs finished, unless all did."""
    count, total = len(group.updates), len(group.trials)
    some = words("compare.some", count=count, total=total)
    return group_name(group, words) + f" ({some})" * (count < total)


def binned(series: Sequence[Sequence[int]]) -> tuple[list[str], list[list[int]]]:
    """The labels of up to ten bins, and how many of each series are in each."""
    values = [value for own in series for value in own]
    low, size = min(values), (max(values) - min(values)) // 10 + 1
    starts = range(low, max(values) + 1, size)
    labels = [f"{start}" + (f"-{start + size - 1}" if size > 1 else "") for start in starts]
    counters = [Counter((value - low) // size for value in own) for own in series]
    return labels, [[counts[n] for n in range(len(labels))] for counts in counters]


def _chart(groups: list[Group], words: Words, width: int) -> Iterator[Block]:
    if not any(group.updates for group in groups):
        return
    if len(groups) == 1:
        labels, (counts,) = binned([groups[0].updates])
        yield Heading(words("compare.histogram"))
        yield _bars(list(zip(labels, counts, strict=True)), words, width)
    else:
        yield Heading(words("compare.mean_updates"))
        yield _bars([(finished_name(g, words), _mean(g.updates)) for g in groups], words, width)


def comparison_blocks(comparison: Comparison, words: Words, width: int = 78) -> Iterator[Block]:
    groups = comparison.groups
    yield Heading(words("compare.summary"))
    yield _table([{"setting": group_name(g, words), **_summary(g)} for g in groups], words, 1)
    if not all(trial.finished for group in groups for trial in group.trials):
        yield Paragraph(words("compare.only_finished"), "note")
    if comparison.pair:
        yield Paragraph(parting_text(comparison.pair, comparison.parting, words), "note")
    if seed_unused(groups):
        yield Paragraph(
            words.within(groups[0].problem.learner.topics)("compare.seed_unused"), "note"
        )
    yield from _chart(groups, words, width)

    rows: list[dict[str, object]] = []
    for group in groups:
        digits, name = Digits(group.problem, words.ascii), group_name(group, words)
        for trial in group.trials:
            weights = {
                key: digits.vector(trial.shape.flat(own), 12)
                for key, own in (("start", trial.start), ("final", trial.ending.weights))
                if "weights" not in group.problem.learner.assumes
            }
            rows.append(
                {
                    "setting": name if group.settings else None,
                    **_facts(trial),
                    "steps": None,
                    **weights,
                }
            )
    yield Heading(words("compare.each"))
    yield _table(rows, words, bool(groups[0].settings))


def _seed_matters(problem: Problem) -> bool:
    scenario = problem.scenario
    drawn = scenario.weights == "random" or isinstance(scenario.control, Fraction)
    return drawn or problem.learner.seeded(scenario) or scenario.order == "shuffle"


def seed_unused(groups: Sequence[Group]) -> bool:
    return any(len(g.trials) > 1 and not _seed_matters(g.problem) for g in groups)


def export_comparison(comparison: Comparison, words: Words, format: str) -> Iterator[str]:
    groups, parting = comparison.groups, comparison.parting
    if format == "json":
        runs = [
            {
                "settings": dict(group.settings),
                **_facts(trial),
                "start": named_weights(trial.shape, trial.start),
                "weights": named_weights(trial.shape, trial.ending.weights),
            }
            for group in groups
            for trial in group.trials
        ]
        summary = [{"settings": dict(group.settings), **_summary(group)} for group in groups]
        parts = parting and {"step": parting.first.number, "in": parting.what}
        return iter([json_text({"summary": summary, "parting": parts, "runs": runs}), "\n"])
    if format != "csv":
        return set_as(format, comparison_blocks(comparison, words), document=False)

    def row(group: Group, trial: Trial) -> dict[str, object]:
        shape, final = trial.shape, trial.ending.weights
        facts = _facts(trial)
        last = {key: facts.pop(key) for key in ("control_error", *_FINDINGS) if key in facts}
        last |= {"wins": _cell("wins", last["wins"], words)} if "wins" in last else {}
        return {
            **dict(group.settings),
            **facts,
            **{f"{shape.name(j, i)}_start": trial.start[j][i] for j, i in shape.slots},
            **{shape.name(j, i): final[j][i] for j, i in shape.slots},
            **last,
        }

    keys = list({key: None for group in groups for key in row(group, group.trials[0])})
    rows = (row(group, trial) for group in groups for trial in group.trials)
    return as_csv([keys, *([cells.get(key) for key in keys] for cells in rows)])

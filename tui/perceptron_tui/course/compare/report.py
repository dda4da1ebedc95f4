"""An experiment's results in each format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from perceptron_tui.course.compare.experiment import Comparison, Group, Parting, Trial
from perceptron_tui.course.compare.rescaling import only_rescaled
from perceptron_tui.course.compare.tables import (
    FINDINGS,
    cell,
    classified_listing,
    comparison_listing,
    facts,
    facts_listing,
    group_name,
    later_facts,
    mean,
    pocket_notes,
    summary,
)
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.language.digits import Digits
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph, Verbatim
from perceptron_tui.render.export.data_formats import as_csv, json_text, named_weights
from perceptron_tui.render.export.handouts import listing_as, set_as
from perceptron_tui.render.lines import Line, pad, text_width

FEW_RUNS = 20
"""Their answers have a column each in the whole report."""


def parting_text(pair: tuple[Run, Run], parting: Parting | None, words: Words) -> str:
    if parting is None:
        return words("parting.never", step=min(run.known for run in pair))
    said: dict[str, object] = {"step": parting.first.number}
    outputs = list(zip(parting.first.output, parting.second.output, strict=False))
    for side, run, step in zip("ab", pair, (parting.first, parting.second), strict=True):
        digits, shape = Digits(run.problem, words.ascii), run.problem.shape
        said[f"pattern_{side}"] = step.pattern
        if parting.what == "output":
            j = next((j for j, (a, b) in enumerate(outputs) if a != b), -1)
            said[f"net_{side}"] = digits.marked(digits.net(step.net[j]))
            said[f"output_{side}"] = digits(step.output[j])
        said[f"weights_{side}"] = digits.vector(shape.flat(step.after), 5)
    return words(f"parting.{parting.what}", **said)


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
        yield _bars([(finished_name(g, words), mean(g.updates)) for g in groups], words, width)


def comparison_blocks(comparison: Comparison, words: Words, width: int = 78) -> Iterator[Block]:
    groups = comparison.groups
    yield Heading(words("compare.summary"))
    means = [{"setting": group, **summary(group)} for group in groups]
    pockets = [{k: own.pop(k) for k in list(own) if k.startswith("pocket")} for own in means]
    several = len(groups[0].trials) > 2
    yield facts_listing(
        [m if several else m | {"median_updates": None} for m in means], words
    ).table()
    if not all(trial.finished for group in groups for trial in group.trials):
        yield Paragraph(words("compare.only_finished"), "note")
    if comparison.pair:
        yield Paragraph(parting_text(comparison.pair, comparison.parting, words), "note")
    if seed_unused(groups):
        yield Paragraph(
            words.within(groups[0].problem.learner.topics)("compare.seed_unused"), "note"
        )
    if only_rescaled(groups):
        yield Paragraph(words("compare.rescaled"), "note")
    if any(own["pocket_wrong"] is not None for own in pockets):
        yield Heading(words("compare.pocket"))
        named = [{"setting": m["setting"], **own} for m, own in zip(means, pockets, strict=True)]
        yield facts_listing(named, words).table()
        yield from (Paragraph(note, "note") for note in pocket_notes(comparison, words))
    if comparison.new:
        yield Heading(words("report.classified"))
        yield from classified_listing(comparison, words, FEW_RUNS).blocks()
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
                    **facts(trial),
                    "steps": None,
                    **weights,
                    **later_facts(trial),
                    "pocket_step": None,
                    "pocket_complete": None,
                }
            )
    yield Heading(words("compare.each"))
    yield facts_listing(rows, words).table()


def _seed_matters(problem: Problem) -> bool:
    scenario = problem.scenario
    drawn = scenario.weights == "random" or isinstance(scenario.control, Fraction)
    ordered = scenario.order == "shuffle" or problem.picks
    return drawn or ordered or bool(scenario.generate) or problem.learner.seeded(scenario)


def seed_unused(groups: Sequence[Group]) -> bool:
    return all(len(g.trials) > 1 and not _seed_matters(g.problem) for g in groups)


def export_comparison(
    comparison: Comparison, words: Words, format: str, table: str | None = None
) -> Iterator[str]:
    """The whole report, or one `table`. A CSV file holds one, so new inputs replace the runs."""
    groups, parting = comparison.groups, comparison.parting
    if table or (format == "csv" and comparison.new):
        return listing_as(format, comparison_listing(comparison, words, table or "classified"))
    if format == "json":
        runs = [
            {
                "settings": dict(group.settings),
                **facts(trial),
                "start": named_weights(trial.shape, trial.start),
                "weights": named_weights(trial.shape, trial.ending.weights),
                **later_facts(trial),
                "classified": trial.classified if comparison.new else None,
            }
            for group in groups
            for trial in group.trials
        ]
        means = [{"settings": dict(group.settings), **summary(group)} for group in groups]
        parts = parting and {"step": parting.first.number, "in": parting.what}
        whole = {"summary": means, "parting": parts, "runs": runs}
        return iter([json_text(whole | {"only_rescaled": only_rescaled(groups)}), "\n"])
    if format != "csv":
        return set_as(format, comparison_blocks(comparison, words), document=False)

    def row(group: Group, trial: Trial) -> dict[str, object]:
        shape, final = trial.shape, trial.ending.weights
        first = facts(trial)
        last = {key: first.pop(key) for key in ("control_error", *FINDINGS) if key in first}
        last |= {"wins": cell("wins", last["wins"], words)} if "wins" in last else {}
        return {
            **dict(group.settings),
            **first,
            **{f"{shape.name(j, i)}_start": trial.start[j][i] for j, i in shape.slots},
            **{shape.name(j, i): final[j][i] for j, i in shape.slots},
            **last,
        }

    keys = list({key: None for group in groups for key in row(group, group.trials[0])})
    if any(trial.pocket for group in groups for trial in group.trials):
        keys += [key for key in later_facts(groups[0].trials[0]) if key.startswith("pocket")]
    rows = (row(group, trial) | later_facts(trial) for group in groups for trial in group.trials)
    return as_csv([keys, *([cells.get(key) for key in keys] for cells in rows)])

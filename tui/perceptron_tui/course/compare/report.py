"""An experiment's results in each format."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from perceptron_tui.course.compare.experiment import Comparison, Group, Parting, Trial
from perceptron_tui.course.compare.histogram import counted_name, histogram, histogram_title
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
    lists_weights,
    mean,
    pocket_notes,
    share_recalled,
    summary,
)
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.language.digits import Digits
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph, Table, Verbatim
from perceptron_tui.render.export.data_formats import as_csv, json_text, named_weights
from perceptron_tui.render.export.handouts import listing_as, set_as
from perceptron_tui.render.lines import Line, pad, text_width
from perceptron_tui.render.tables.listing import DELIMITERS

FEW_RUNS = 20
"""Their answers have a column each in the whole report."""
_WEIGHTS_IN_SENTENCE = 5
_RUNS_ON_A_SCREEN = 40
_WEIGHTS_IN_CELL = 12
_SHORTEST_BARS = 10
_ROOM_FOR_VALUE = 14
"""After a bar."""


def parting_text(pair: tuple[Run, Run], parting: Parting | None, words: Words) -> str:
    """Says where two runs first differ."""
    if parting is None:
        return words("parting.never", step=min(run.known for run in pair))
    said: dict[str, object] = {"step": parting.first.number}
    outputs = list(zip(parting.first.output, parting.second.output, strict=False))
    for side, run, step in zip("ab", pair, (parting.first, parting.second), strict=True):
        digits = Digits(run.problem, words.ascii)
        shape = run.problem.shape
        said[f"pattern_{side}"] = step.pattern
        if parting.what == "output":
            j = next((j for j, (a, b) in enumerate(outputs) if a != b), -1)
            said[f"net_{side}"] = digits.marked(digits.net(step.net[j]))
            said[f"output_{side}"] = digits(step.output[j])
        weights = shape.flat(step.after) if lists_weights(shape) else step.after[0][1:]
        said[f"weights_{side}"] = digits.vector(weights, _WEIGHTS_IN_SENTENCE)
    return words(f"parting.{parting.what}", **said)


def _bars(rows: Sequence[tuple[str, float | None]], words: Words, width: int) -> Verbatim:
    """A bar chart in text, with a label and a value for each bar."""
    margin = max(text_width(label) for label, _ in rows)
    largest = max(value or 0 for _, value in rows) or 1
    longest_bar = max(_SHORTEST_BARS, width - margin - _ROOM_FOR_VALUE)
    lines: list[Line] = []
    for label, value in rows:
        bar = words.signs("█") * round((value or 0) / largest * longest_bar)
        figure = "" if value is None else f" {exact_text(round(value, 2))}"
        lines.append([(pad(label, margin) + " ", ""), (bar, "line"), (figure, "dim")])
    return Verbatim(lines)


def _histograms(groups: list[Group], column: str, words: Words, width: int) -> Iterator[Block]:
    """One for each setting, all with the same bins."""
    found = histogram(groups, column, words)
    yield Heading(histogram_title(column, words))
    for group, counts in zip(groups, found.counts, strict=True):
        if len(groups) > 1:
            yield Paragraph(counted_name(group, sum(counts), column, words))
        yield _bars(list(zip(found.labels, counts, strict=True)), words, width)


def _chart(groups: list[Group], column: str | None, words: Words, width: int) -> list[Block]:
    shares = [share_recalled(group) for group in groups]
    if not column and len(groups) > 1 and None not in shares:
        names = [group_name(group, words) for group in groups]
        percentages = [100 * (share or 0) for share in shares]
        bars = _bars(list(zip(names, percentages, strict=True)), words, width)
        return [Heading(words("compare.share_recalled")), bars]
    if not (column or any(group.updates for group in groups)):
        return []
    if column or len(groups) == 1:
        return list(_histograms(groups, column or "updates", words, width))
    means = [
        (counted_name(group, len(group.updates), "updates", words), mean(group.updates))
        for group in groups
    ]
    return [Heading(words("compare.mean_updates")), _bars(means, words, width)]


def _summary_table(groups: list[Group], words: Words, of_pockets: bool) -> Table:
    """The pockets' figures have a table of their own."""
    rows = []
    for group in groups:
        row: dict[str, object] = {"setting": group}
        for key, value in summary(group).items():
            if key.startswith("pocket") == of_pockets:
                row[key] = value
        if len(group.trials) <= 2:
            row.pop("median_updates", None)  # It is the same as the mean.
        rows.append(row)
    return facts_listing(rows, words).table()


def _runs_table(groups: list[Group], words: Words) -> Table:
    rows = []
    for group in groups:
        digits = Digits(group.problem, words.ascii)
        for trial in group.trials:
            row: dict[str, object] = {"setting": group if group.settings else None, **facts(trial)}
            if "weights" not in group.problem.rule.assumes:
                for key, weights in (("start", trial.start), ("final", trial.ending.weights)):
                    row[key] = digits.vector(trial.shape.flat(weights), _WEIGHTS_IN_CELL)
            row |= later_facts(trial)
            for only_in_data in ("steps", "pocket_step", "pocket_complete"):
                del row[only_in_data]
            rows.append(row)
    return facts_listing(rows, words).table()


def comparison_blocks(
    comparison: Comparison, words: Words, width: int = 78, column: str | None = None
) -> Iterator[Block]:
    groups = comparison.groups
    chart = _chart(groups, column, words, width)  # First, since it may be refused.
    yield Heading(words("compare.summary"))
    yield _summary_table(groups, words, of_pockets=False)
    if not all(trial.finished for group in groups for trial in group.trials):
        yield Paragraph(words("compare.only_finished"), "note")
    if any(share_recalled(group) is not None for group in groups):
        yield Paragraph(words("compare.recalled_means"), "note")
    if comparison.pair:
        yield Paragraph(parting_text(comparison.pair, comparison.parting, words), "note")
    if seed_unused(groups):
        rules_words = words.within(groups[0].problem.rule.topics)
        yield Paragraph(rules_words("compare.seed_unused"), "note")
    if only_rescaled(groups):
        yield Paragraph(words("compare.rescaled"), "note")
    if rates := _rates_that_differ(groups, words):
        yield Paragraph(words("compare.rates_differ", rates="; ".join(rates)), "note")
    if any(summary(group)["pocket_wrong"] is not None for group in groups):
        yield Heading(words("compare.pocket"))
        yield _summary_table(groups, words, of_pockets=True)
        yield from (Paragraph(note, "note") for note in pocket_notes(comparison, words))
    if comparison.new:
        yield Heading(words("report.classified"))
        yield from classified_listing(comparison, words, FEW_RUNS).blocks()
    yield from chart
    yield Heading(words("compare.each"))
    yield _runs_table(groups, words)
    if sum(len(group.trials) for group in groups) > _RUNS_ON_A_SCREEN:
        yield Heading(words("compare.summary"))  # The first has scrolled out of sight.
        yield _summary_table(groups, words, of_pockets=False)


def _rates_that_differ(groups: Sequence[Group], words: Words) -> list[str]:
    """Each setting's, if the rate was not varied, and yet their defaults are not all the same."""
    is_varied = any(key == "rate" for key, _ in groups[0].settings)
    learning = [group for group in groups if group.problem.rule.learns]
    if is_varied or len({group.problem.rate for group in learning}) < 2:
        return []
    return [f"{group_name(group, words)}: {exact_text(group.problem.rate)}" for group in learning]


def _seed_matters(problem: Problem) -> bool:
    scenario = problem.scenario
    drawn = scenario.weights == "random" or isinstance(scenario.control, Fraction)
    ordered = scenario.order == "shuffle" or problem.picks
    return drawn or ordered or bool(scenario.generate) or problem.rule.seeded(scenario)


def seed_unused(groups: Sequence[Group]) -> bool:
    return all(len(group.trials) > 1 and not _seed_matters(group.problem) for group in groups)


def _named(trial: Trial, weights: Weights) -> object:
    return named_weights(trial.shape, weights) if lists_weights(trial.shape) else None


def _as_json(comparison: Comparison) -> Iterator[str]:
    groups = comparison.groups
    parting = comparison.parting
    runs = [
        {
            "settings": dict(group.settings),
            **facts(trial),
            "start": _named(trial, trial.start),
            "weights": _named(trial, trial.ending.weights),
            **later_facts(trial),
            "classified": trial.classified if comparison.new else None,
        }
        for group in groups
        for trial in group.trials
    ]
    whole = {
        "summary": [{"settings": dict(group.settings), **summary(group)} for group in groups],
        "parting": {"step": parting.first.number, "in": parting.what} if parting else None,
        "runs": runs,
        "only_rescaled": only_rescaled(groups),
    }
    yield json_text(whole) + "\n"


def _csv_row(group: Group, trial: Trial, words: Words) -> dict[str, object]:
    """The settings, the main figures, the weights, and then the figures that few runs have."""
    shape = trial.shape
    slots = shape.slots if lists_weights(shape) else ()
    first = facts(trial)
    last = {key: first.pop(key) for key in ("control_error", *FINDINGS) if key in first}
    if "wins" in last:
        last["wins"] = cell("wins", last["wins"], words)
    return {
        **dict(group.settings),
        **first,
        **{f"{shape.name(j, i)}_start": trial.start[j][i] for j, i in slots},
        **{shape.name(j, i): trial.ending.weights[j][i] for j, i in slots},
        **last,
    }


def _as_csv(groups: list[Group], words: Words, format: str) -> Iterator[str]:
    keys = list(
        dict.fromkeys(key for group in groups for key in _csv_row(group, group.trials[0], words))
    )
    if any(trial.pocket for group in groups for trial in group.trials):
        keys += [key for key in later_facts(groups[0].trials[0]) if key.startswith("pocket")]
    rows: list[Sequence[object]] = [keys]
    for group in groups:
        for trial in group.trials:
            cells = _csv_row(group, trial, words) | later_facts(trial)
            rows.append([cells.get(key) for key in keys])
    return as_csv(rows, format)


def export_comparison(
    comparison: Comparison,
    words: Words,
    format: str,
    table: str | None = None,
    column: str | None = None,
) -> Iterator[str]:
    """The whole report, or one `table`. A CSV file holds one, so new inputs replace the runs."""
    if table or (format in DELIMITERS and comparison.new):
        return listing_as(format, comparison_listing(comparison, words, table or "classified"))
    if format == "json":
        return _as_json(comparison)
    if format in DELIMITERS:
        return _as_csv(comparison.groups, words, format)
    return set_as(format, comparison_blocks(comparison, words, column=column), document=False)

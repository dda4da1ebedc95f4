"""A pattern on one line, as the screen prints it or as a book would."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.exact_text import exact_text, label_text
from perceptron_tui.engine.data.patterns import Label, Number, Patterns
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import (
    is_number,
    parse_label,
    parse_number,
    parse_row,
    unify,
)
from perceptron_tui.language.words import LANGUAGES, Words

_TARGET = "|".join(Words(language)("term.target") for language in LANGUAGES)
_GIVES = re.compile(
    rf"[-−–=]>|[→⇒⟶↦]|\b(?:salida )?(?:{_TARGET})\b ?[=:]?|\b[tdy]\d* ?=|[=:]", re.IGNORECASE
)
"""What may stand between the inputs and the target: `->`, `target:`, `d =` and the like."""
# Inputs in brackets, perhaps after a name or a number: `x = (…)`, `#2 (…)`, `2. (…)`.
_BRACKETED = re.compile(r"(?:[^\W\d][^(\[]*|#\d+:? ?|\d+[.)] )?[(\[]([^()\[\]]*)[)\]](.*)")


class Pattern(NamedTuple):
    inputs: Sequence[Number]
    label: Label


def pattern_at(patterns: Patterns, index: int) -> Pattern:
    return Pattern(patterns.inputs(index), patterns.labels[index])


def pattern_text(pattern: Pattern) -> str:
    inputs = f"({', '.join(map(exact_text, pattern.inputs))})"
    return inputs if pattern.label is None else f"{inputs} -> {label_text(pattern.label)}"


def _parts(text: str, labelled: bool) -> tuple[str, str]:
    """The text of the inputs, and of the target."""
    if bracketed := _BRACKETED.fullmatch(text):
        text = bracketed[1]
        rest = bracketed[2].lstrip(" ,;")
        while gives := _GIVES.match(rest):
            rest = rest[gives.end() :].lstrip()
        return text, rest
    text = re.sub(r"^[xp]\d* ?= ?", "", text)
    if len(parts := _GIVES.split(text)) > 1:
        return parts[0], parts[-1]
    if not labelled:
        return text, ""
    separator = next((sign for sign in (";", " ") if sign in text), ",")
    inputs, _, target = text.rpartition(separator)
    return inputs, target


def _label(text: str) -> Label:
    if text[0] in "([":
        numbers = parse_row(text)
        return tuple(numbers) if len(numbers) > 1 else numbers[0]
    closed_up = re.sub(r"^(\W) ", r"\1", text)  # Books print `- 1` for -1.
    return parse_label(closed_up if is_number(closed_up) else text)


def read_pattern(text: str, like: Pattern | None) -> Pattern:
    """`like` is another pattern of the same list, which settles how many inputs there are."""
    labelled = like is None or like.label is not None
    width = len(like.inputs) if like else 0
    wrong_form = Fault("pattern_form", count=width) if like else Fault("pattern_example")
    tidied = " ".join(text.replace("|", " ").split()).rstrip(",;")
    given, target = (part.strip(" ,;") for part in _parts(tidied, labelled))
    if not given or (labelled and not target):
        raise wrong_form
    if target and not labelled:
        raise Fault("pattern_unlabelled")
    inputs = [parse_number(given)] if width == 1 and is_number(given) else parse_row(given)
    if like and len(inputs) != width:
        raise wrong_form if labelled else Fault("number_count", found=len(inputs), wanted=width)
    if len(inputs) > limits.INPUTS:
        raise Fault("too_many_inputs", limit=limits.INPUTS)
    if not labelled:
        return Pattern(inputs, None)
    if like and isinstance(like.label, tuple) and target[0] not in "([":
        target = f"({target})"
    label = _label(target)
    if like and _outputs(label) != _outputs(like.label):
        raise Fault("targets_mixed")
    return Pattern(inputs, label)


def _outputs(label: Label) -> int:
    return len(label) if isinstance(label, tuple) else 1


def as_patterns(rows: Sequence[Pattern], known: Sequence[Label] = ()) -> Patterns:
    """A class that is `known` keeps its spelling."""
    labels = unify([*known, *(row.label for row in rows)])[len(known) :]
    return Patterns.of([row.inputs for row in rows], labels)

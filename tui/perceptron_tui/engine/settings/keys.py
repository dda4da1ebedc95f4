"""Every key of a scenario, declared once. Files, `--set`, the form and Python all follow this."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.generated import generated
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.declarations import NumberSetting, Quantity, declared
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings import forms, values
from perceptron_tui.engine.settings.notation import read_notation
from perceptron_tui.engine.settings.records import RECORDS, record_of
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.engine.settings.values import Setting


def _choices(key: str) -> tuple[str, ...]:
    """Every choice for `key` that at least one rule takes."""
    choices = [choice for record in RECORDS.values() for choice in record.choices[key]]
    return tuple(dict.fromkeys(choices))


def _nameable() -> list[str]:
    """The rules' quantities and settings that `notation` may give a symbol to."""
    names = []
    for record in RECORDS.values():
        for kind in (Quantity, NumberSetting):
            for name, declaration in declared(record.learner, kind).items():
                is_shown = name == "probe" or not getattr(declaration, "silent", False)
                if is_shown and name not in ("held", "standing"):
                    names.append(name)
    return names


_LEARNER_SETTINGS = {
    key: setting for record in RECORDS.values() for key, setting in record.own_keys().items()
}
"""The settings that only some learner declares, such as `momentum`."""
SETTINGS = {
    "title": Setting(values.text, cosmetic=True),
    "description": Setting(values.text, cosmetic=True),
    "names": Setting(values.names, cosmetic=True, listed=True),
    "weights": Setting(forms.weights),
    "weight_range": Setting(forms.interval, listed=True),
    "rate": Setting(values.not_negative),
    "decay": Setting(forms.decay),
    "tie": Setting(choices=_choices("tie")),
    "outputs": Setting(choices=("binary", "bipolar")),
    "bias": Setting(forms.bias, ("1", "-1", "none"), reshapes=True),
    "threshold": Setting(values.number),
    "band": Setting(values.not_negative),
    "update": Setting(choices=_choices("update")),
    "batch": Setting(values.flag, ("false", "true")),
    "order": Setting(forms.order, forms.ORDERS, listed=True),
    "stop": Setting(choices=_choices("stop")),
    "max_epochs": Setting(values.whole(1, limits.EPOCHS)),
    "max_steps": Setting(values.whole(1, forms.MOST_STEPS), optional=True),
    "max_updates": Setting(values.whole(1, forms.MOST_STEPS), optional=True),
    "seed": Setting(values.whole(0, 10**18)),
    "arithmetic": Setting(choices=("exact", "float")),
    "decimals": Setting(values.whole(0, 20), cosmetic=True),
    "round": Setting(forms.rounding, optional=True),
    "rule": Setting(choices=tuple(RECORDS), reshapes=True),
    "activation": Setting(
        forms.layer_choices(_choices("activation")),
        _choices("activation"),
        reshapes=True,
        listed=True,
    ),
    "hidden": Setting(forms.hidden, reshapes=True, listed=True),
    "tolerance": Setting(values.not_negative),
    **_LEARNER_SETTINGS,
    "products": Setting(forms.products, reshapes=True, optional=True),
    "classes": Setting(values.classes, reshapes=True, optional=True, listed=True),
    "positive": Setting(values.label, reshapes=True),
    "negative": Setting(values.label, reshapes=True),
    "targets": Setting(choices=("classes", "numbers", "scaled"), reshapes=True),
    "control": Setting(forms.control),
    "scale": Setting(choices=("none", "lossless", "standard", "minmax", "pixels")),
    "grid": Setting(forms.grid, listed=True, cosmetic=True),
    "notation": Setting(
        partial(read_notation, quantities=_nameable()), cosmetic=True, optional=True
    ),
    "marks": Setting(forms.marks, cosmetic=True, optional=True),
    "notes": Setting(forms.notes, cosmetic=True),
    "generate": Setting(forms.generate, reshapes=True, optional=True),
    "patterns": Setting(forms.patterns, reshapes=True),
}


_NEEDED = [key for record in RECORDS.values() for key in (*record.uses, *record.own_keys())]
"""The keys that some rules use and others may not."""
_IDLE = {
    "threshold": 0,
    "band": 0,
    "hidden": (),
    "momentum": 0,
    "freeze": "none",
    "defaults": "textbook",
}
"""Values that ask for nothing, which a rule without that key may be given."""


def ignored_by(rule: type[Record]) -> tuple[str, ...]:
    """The keys that other rules need and this one does not, and those that it settles."""
    used = {*rule.uses, *rule.own_keys()}
    unused = [key for key in _NEEDED if key not in used]
    return tuple(dict.fromkeys([*unused, *rule.assumes]))


def targets_wanted(given: Mapping[str, Any]) -> Literal["classes", "any", "none"]:
    """What these settings learn: classes, quantities too, or nothing that needs a target."""
    rule = record_of(given.get("rule"))
    kind = rule.assumes.get("targets", given.get("targets") or "any")
    if kind is None or given.get("update") == "output":
        return "none"
    return "any" if rule.smooth and kind != "classes" else "classes"


def scenario_of(given: Mapping[str, Any]) -> Scenario:
    """A scenario from values that `SETTINGS` has read. A key that the rule ignores is refused."""
    rule = record_of(given.get("rule"))
    learner_settings = rule.own_values(given)
    taken = rule.keys_taken(learner_settings)
    shared = {key: value for key, value in given.items() if key not in taken}
    ignored = ignored_by(rule)
    for key in [key for key in shared if key in ignored or key not in SETTINGS]:
        harmless = rule.assumes.get(key, _IDLE.get(key))
        if shared.pop(key) != harmless:
            raise Fault("ignored", key, key=key, rule=rule.name)
    if "generate" in shared:
        no_patterns = Patterns(rows=(), unit=1, labels=())
        scenario, _ = drawn(Scenario(no_patterns, **shared, own=learner_settings))
    else:
        if "patterns" not in shared:
            shared["patterns"] = rule.implied_patterns(given)
        scenario = Scenario(**shared, own=learner_settings)
    return rule.completed(scenario, has_order="order" in shared)


def drawn(scenario: Scenario) -> tuple[Scenario, Patterns | None]:
    """The scenario with the patterns that its seed generates, and fresh ones to test on.

    A scenario that generates none comes back as it is, with `None`.
    """
    if not scenario.generate:
        return scenario, None
    low = -1 if scenario.outputs == "bipolar" else 0
    patterns, fresh = generated(scenario.seed, low, **scenario.generate)
    return replace(scenario, patterns=patterns), fresh

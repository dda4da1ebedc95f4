"""Every key of a scenario, declared once. Files, `--set`, the form and Python all follow this."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.generated import generated
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.learners import LEARNERS
from perceptron_tui.engine.settings import forms, values
from perceptron_tui.engine.settings.notation import read_notation
from perceptron_tui.engine.settings.values import Setting


def _choices(key: str) -> tuple[str, ...]:
    return tuple({c: None for own in LEARNERS.values() for c in own.choices[key]})


_OWN = {key: setting for own in LEARNERS.values() for key, setting in own.own_keys().items()}
_NAMED = [
    name
    for own in LEARNERS.values()
    for name in (*own.quantities, *own.settings)
    if name not in ("held", "earlier", "previous", "standing")
]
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
    "max_steps": Setting(values.whole(1, 10**15), optional=True),
    "max_updates": Setting(values.whole(1, 10**15), optional=True),
    "seed": Setting(values.whole(0, 10**18)),
    "arithmetic": Setting(choices=("exact", "float")),
    "decimals": Setting(values.whole(0, 20), cosmetic=True),
    "round": Setting(forms.rounding, optional=True),
    "rule": Setting(choices=tuple(LEARNERS), reshapes=True),
    "activation": Setting(
        forms.layer_choices(_choices("activation")),
        _choices("activation"),
        reshapes=True,
        listed=True,
    ),
    "hidden": Setting(forms.hidden, reshapes=True, listed=True),
    "tolerance": Setting(values.not_negative),
    **_OWN,
    "products": Setting(forms.products, reshapes=True, optional=True),
    "classes": Setting(values.classes, reshapes=True, optional=True, listed=True),
    "positive": Setting(values.label, reshapes=True),
    "negative": Setting(values.label, reshapes=True),
    "targets": Setting(choices=("classes", "numbers", "scaled"), reshapes=True),
    "control": Setting(forms.control),
    "scale": Setting(choices=("none", "lossless", "standard", "minmax")),
    "grid": Setting(forms.grid, listed=True, cosmetic=True, optional=True),
    "notation": Setting(partial(read_notation, quantities=_NAMED), cosmetic=True, optional=True),
    "marks": Setting(forms.marks, cosmetic=True, optional=True),
    "notes": Setting(forms.notes, cosmetic=True),
    "generate": Setting(forms.generate, reshapes=True, optional=True),
    "patterns": Setting(forms.patterns, reshapes=True),
}


_NEEDED = {key: None for own in LEARNERS.values() for key in (*own.uses, *own.own_keys())}
_IDLE = {"threshold": 0, "band": 0, "hidden": (), "momentum": 0, "freeze": "none"}
"""Values that ask for nothing, which a rule without that key may be given."""


def learner_of(rule: object) -> type[Learner]:
    """The value of `rule` is a name, or from Python a learner itself."""
    if isinstance(rule, type) and issubclass(rule, Learner):
        return rule
    return LEARNERS[str(rule or "perceptron")]


def ignored_by(learner: type[Learner]) -> tuple[str, ...]:
    """The keys that other learners need and this one does not, and those that it settles."""
    used = {*learner.uses, *learner.own_keys()}
    return tuple({key: None for key in _NEEDED if key not in used} | dict(learner.assumes))


def targets_wanted(given: Mapping[str, Any]) -> Literal["classes", "any", "none"]:
    """What these settings learn: classes, quantities too, or nothing that needs a target."""
    learner = learner_of(given.get("rule"))
    kind = learner.assumes.get("targets", given.get("targets") or "any")
    if kind is None or given.get("update") == "output":
        return "none"
    return "any" if learner.smooth and kind != "classes" else "classes"


def scenario_of(given: Mapping[str, Any]) -> Scenario:
    """From values that `SETTINGS` has read. A key that the learner would ignore is refused."""
    learner = learner_of(given.get("rule"))
    shared = {key: value for key, value in given.items() if key not in learner.own_keys()}
    own = {key: given[key] for key in given.keys() - shared.keys()}
    ignored = ignored_by(learner)
    for key in [key for key in shared if key in ignored or key not in SETTINGS]:
        if shared.pop(key) != learner.assumes.get(key, _IDLE.get(key)):
            raise Fault("ignored", key, key=key, rule=learner.name)
    if "generate" in shared:
        return drawn(Scenario(Patterns((), 1, ()), **shared, own=own))[0]
    return Scenario(**shared, own=own)


def drawn(scenario: Scenario) -> tuple[Scenario, Patterns | None]:
    """With the patterns that its seed generates, if any; and the fresh ones."""
    if not scenario.generate:
        return scenario, None
    low = -(scenario.outputs == "bipolar")
    patterns, fresh = generated(scenario.seed, low, **scenario.generate)
    return replace(scenario, patterns=patterns), fresh

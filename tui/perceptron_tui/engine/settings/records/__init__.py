"""A record for each rule: the keys that it takes, its defaults, and how its steps are judged."""

from functools import cache
from typing import Any, cast

from perceptron_tui.engine.rules.learner import Learner
from perceptron_tui.engine.settings.records.competitive import CompetitiveRecord
from perceptron_tui.engine.settings.records.gradient import BackpropRecord, DeltaRecord
from perceptron_tui.engine.settings.records.prototype import LVQRecord, PrototypesRecord
from perceptron_tui.engine.settings.records.recall import HopfieldRecord
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.engine.settings.records.stochastic import AnnealRecord, RewardRecord
from perceptron_tui.engine.settings.records.threshold import (
    FixedRecord,
    HebbRecord,
    PerceptronRecord,
)

RECORDS: dict[str, type[Record]] = {
    record.name: record
    for record in (
        PerceptronRecord,
        DeltaRecord,
        HebbRecord,
        BackpropRecord,
        FixedRecord,
        CompetitiveRecord,
        LVQRecord,
        HopfieldRecord,
        RewardRecord,
        AnnealRecord,
    )
}
"""Of the rules that a scenario file can name."""
_TO_DERIVE_FROM: tuple[type[Record], ...] = (Record, PrototypesRecord, *RECORDS.values())
_BY_CLASS = {record.learner: record for record in _TO_DERIVE_FROM}


def record_of(rule: object) -> type[Record]:
    """The value of the key `rule` is a name, or from Python a class."""
    if isinstance(rule, type) and issubclass(rule, Learner):
        return _BY_CLASS.get(rule) or _inherited_record(cast(Any, rule))
    return RECORDS[str(rule or "perceptron")]


@cache
def _inherited_record(rule: Any) -> type[Record]:
    """A user's rule has the record of the one that it derives from, with no short cuts that its
    own code could make wrong."""
    parent = next(_BY_CLASS[ancestor] for ancestor in rule.__mro__ if ancestor in _BY_CLASS)
    inherited: Any = parent.learner
    answers_alike = rule.answer is inherited.answer
    predicts_alike = answers_alike and rule.predict is inherited.predict
    changes = {
        "learner": rule,
        "name": rule.__name__,
        "is_bundled": False,
        "mistake_driven": False,
        "has_own_answer": not answers_alike,
        "has_own_predict": rule.predict is not inherited.predict,
        "predicts_in_own_way": not predicts_alike,
        "by_nets": parent.by_nets and predicts_alike,
    }
    return type(f"{rule.__name__}Record", (parent,), changes)

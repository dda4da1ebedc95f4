"""What to say of an unknown key: the one that was likely meant, or none."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

_LONGEST_KEY = 40
"""No more of an unknown key is compared with the known ones, since comparing is slow."""
_ALIKE = 0.75
"""The share of their letters that two words must have in common: one slip in four letters."""
_SHORTEST_START = 4
"""Fewer letters than this are the start of too many words."""


class Suggestion(NamedTuple):
    key: str
    value: str = ""
    """What to give it, where the other name is for just one of its values."""
    is_synonym: bool = False
    """The unknown key is no slip, but another name for this one."""


_SYNONYMS = {
    "seed": "random_state random_seed semilla",
    "max_epochs": "max_iter n_iter epochs n_epochs epocas épocas",
    "rate": "eta0 learning_rate_init learning_rate eta lr tasa",
    "decay": "power_t lr_decay",
    "hidden": "hidden_layer_sizes n_hidden layers ocultas",
    "tolerance": "tol tolerancia",
    "control": "test_size train_size validation_fraction validation_split",
    "neurons": "n_clusters n_components",
    "weights": "coef_init intercept_init init warm_start initial_weights pesos",
    "batch": "batch_size",
    "positive": "pos_label",
    "names": "feature_names",
    "rule": "solver algorithm regla",
    "bias": "sesgo",
    "threshold": "umbral",
}
"""For some keys, what scikit-learn and Keras call them, and Spanish."""
_NAMES_OF_VALUES = {
    "shuffle": Suggestion("order", "shuffle", is_synonym=True),
    "fit_intercept": Suggestion("bias", "1 / none", is_synonym=True),
    "use_bias": Suggestion("bias", "1 / none", is_synonym=True),
}


def suggestion(unknown: str, known: Sequence[str]) -> Suggestion | None:
    """`unknown` is in lower case, with underscores between its words."""
    unknown = unknown[:_LONGEST_KEY]
    if unknown in _NAMES_OF_VALUES and _NAMES_OF_VALUES[unknown].key in known:
        return _NAMES_OF_VALUES[unknown]
    for key in known:
        if unknown in _SYNONYMS.get(key, "").split():
            return Suggestion(key, is_synonym=True)
    if nearest := get_close_matches(unknown, known, n=1, cutoff=_ALIKE):
        return Suggestion(nearest[0])
    for key in known:
        is_jumbled = sorted(unknown) == sorted(key)
        is_cut_short = len(unknown) >= _SHORTEST_START and key.startswith(unknown)
        has_more_words = unknown.startswith(f"{key}_")
        if is_jumbled or is_cut_short or has_more_words:
            return Suggestion(key)
    return None

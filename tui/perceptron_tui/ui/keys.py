"""Key bindings, and the footer, help and palette entries that are made from them."""

from functools import lru_cache

from textual import events
from textual.binding import Binding, BindingType

from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import Line, width_of

_SIGNS = {
    "question_mark": "?",
    "colon": ":",
    "plus": "+",
    "minus": "-",
    "equals_sign": "=",
    "less_than_sign": "<",
    "greater_than_sign": ">",
    "comma": ",",
    "full_stop": ".",
    "f1": "F1",
    "f2": "F2",
    "ctrl+p": "Ctrl+P",
}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def keys(**actions: str) -> list[BindingType]:
    """`action="key,key"`. An action's texts are `short.ACTION` and `action.ACTION` in the catalogs.

    With priority, a key is handled before the next one is read, so keys typed ahead on a slow
    link reach the screen that the earlier ones opened.
    """
    return [Binding(key, action, id=action, priority=True) for action, key in actions.items()]


class Typing:
    """For screens that take text. Textual would queue it, and let later bindings overtake it."""

    async def type_ahead(self, event: events.Key) -> bool:
        """Take a key in turn with the bindings. Returns whether it was taken.

        Pasted text comes as one key, called `paste`, with its line breaks.
        """
        return False


def key_name(key: str, words: Words) -> str:
    if key in _ARROWS and (key in ("left", "right") or not words.ascii):
        return words.signs(_ARROWS[key])
    return words(f"key.{key}") if f"key.{key}" in words else _SIGNS.get(key, key)


def key_names(binding: Binding, words: Words) -> str:
    return " ".join(key_name(key, words) for key in binding.key.split(","))


@lru_cache(maxsize=8)
def footer(bindings: tuple[Binding, ...], words: Words, width: int) -> Line:
    """A line of as many keys as fit. The last two, help and the way out, always stay."""
    items: list[Line] = []
    for binding in bindings:
        key = binding.key.split(",")[0]
        name = key_name(key, words)
        if key == "down":  # It stands for up as well.
            name = words("key.arrows") if words.ascii else "↑↓"
        elif binding.action == "turn_up":
            name = words.signs("←→")
        items.append([(f" {name}", "key"), (f" {words(f'short.{binding.action}')} ", "")])
    while len(items) > 2 and sum(map(width_of, items)) > width:
        del items[-3]
    return [span for item in items for span in item]

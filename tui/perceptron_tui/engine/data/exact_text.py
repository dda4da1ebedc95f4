"""Numbers written with every exact digit. It is the same in every language."""

from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import floor, log10

from perceptron_tui.engine.data.patterns import Label, Value, ratio


@lru_cache(maxsize=1024)
def decimal_places(denominator: int) -> int | None:
    """How many decimals a fraction needs, or `None` if they never end: 3 for 1/8, none for 1/3.

    They end only if the denominator is made of twos and fives, as the powers of 10 are.
    """
    lowest_bit = denominator & -denominator  # The largest power of 2 that divides it.
    twos = lowest_bit.bit_length() - 1
    rest = denominator // lowest_bit
    fives = 0
    while rest % 5 == 0:
        rest //= 5
        fives += 1
    return max(twos, fives) if rest == 1 else None


def with_point(scaled: int, places: int) -> str:
    """scaled / 10**places as text: `with_point(-25, 3)` is `-0.025`."""
    if not places:
        return str(scaled)
    digits = str(abs(scaled)).rjust(places + 1, "0")
    sign = "-" if scaled < 0 else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}"


def exact_text(value: Value) -> str:
    """`-0.5`, `2` or `1/3`. A double gets the shortest text that reads back as it."""
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return repr(value + 0.0).removesuffix(".0")  # Adding 0.0 turns -0.0 into 0.0.
    top, bottom = value.as_integer_ratio()
    places = decimal_places(bottom)
    if places is None:
        return f"{top}/{bottom}"
    return with_point(top * 10**places // bottom, places)


def multiple_text(top: int, unit: int) -> str:
    """`exact_text` of top/unit, for less than it costs to make the fraction."""
    if not (places := decimal_places(unit)):
        return exact_text(ratio(top, unit))
    return with_point(top * 10**places // unit, places).rstrip("0").removesuffix(".")


def significant(value: Value, digits: int) -> Fraction:
    """Rounded to so many significant digits."""
    top, bottom = value.as_integer_ratio()
    return Fraction(Context(digits).divide(Decimal(top), Decimal(bottom)))


def last_place(value: Fraction, digits: int) -> Fraction:
    """What the last of so many significant digits is worth: 0.1 for 3 digits of 25.43."""
    return Fraction(10) ** (floor(log10(value)) - (digits - 1))


def label_text(label: Label) -> str:
    if isinstance(label, tuple):
        return f"[{', '.join(map(exact_text, label))}]"
    if label is None:
        return ""
    return label if isinstance(label, str) else exact_text(label)

"""A typed sum such as `0.5+1·(−1)`, worked out exactly. Nothing in it is ever run as code."""

import ast
import operator
import re
from fractions import Fraction

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import MAX_UNIT, Number, ratio
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import SIGNS, parse_number

LONGEST = 200
"""Characters."""
HIGHEST_POWER = 12
_SPELT = SIGNS | str.maketrans({"·": "*", "×": "*", "÷": "/", "^": "**", "²": "**2", ",": "."})
CHARACTERS = {*"0123456789.eE+-*/() ", *map(chr, _SPELT)}
_NUMBER = re.compile(r"[0-9.]+(?:[eE][-+]?[0-9]+)?")
_UNWRITTEN_TIMES = re.compile(r"(?<=[0-9)]) *(?=\()")
_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def calculate(text: str) -> Number:
    """Numbers, the four operations, brackets and small whole powers. A comma is a decimal one."""
    if len(text) > LONGEST:
        raise Fault("text_size", limit=LONGEST)
    unreadable = Fault("not_a_sum", text=text)
    if not set(text) <= CHARACTERS:
        raise unreadable
    plain = _UNWRITTEN_TIMES.sub("*", text.strip().translate(_SPELT))
    # Python's parser only finds the shape: it would read 0.1 as a double, and refuse 01.
    # So each number is given to it as the name `n`, and its value is taken from here in turn.
    numbers = iter([Fraction(parse_number(digits)) for digits in _NUMBER.findall(plain)])

    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Name("n"):
                return next(numbers)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return -value(operand) if isinstance(sign, ast.USub) else value(operand)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
                a, b = value(left), value(right)
                if isinstance(sign, ast.Pow) and (b.denominator > 1 or abs(b) > HIGHEST_POWER):
                    raise Fault("power_size", limit=HIGHEST_POWER)
                result: Fraction = _OPERATIONS[type(sign)](a, b)
                if abs(result) > limits.MAGNITUDE or result.denominator > MAX_UNIT:
                    raise Fault("number_size", text=text, digits=limits.DIGITS)
                return result
        raise unreadable

    try:
        tree = ast.parse(_NUMBER.sub("n", plain), mode="eval")
        result = value(tree.body)
        return ratio(result.numerator, result.denominator)
    except (SyntaxError, MemoryError):  # The parser's word for too many brackets.
        raise unreadable from None
    except ZeroDivisionError:
        raise Fault("zero_division", text=text) from None

"""What a column's name says of it, in the languages that courses use.

A name that `says` something is believed. One that only `hints` needs the values to bear it out.
"""

import re
import unicodedata
from collections.abc import Sequence

_TARGETS = (
    "class classes clase clases classe target targets label labels etiqueta objetivo "
    "salidadeseada deseada deseado desired desiredoutput species especie variety category "
    "categoria diagnosis diagnostico outcome output salida resultado result yd"
)
_MAYBE_TARGETS = "y d t tipo type"
"""`y` may also be a coordinate, as in `x, y, class`."""
_OUTPUTS = "target output out salida deseada desired objetivo class clase label"
_CODES = "id idx index indice unnamed0 rownames name nombre legajo dni expediente padron nia cedula"
_COUNTERS = (
    "n no nro num numero number pattern patron sample muestra amostra row fila obs item caso "
    "case ejemplo example alumno estudiante student paciente patient"
)
_REMARKS = "remark remarks note notes comment comments notas comentario comentarios observaciones"
_SUMMARIES = (
    "total totals totales sum suma mean average avg media medias promedio median mediana "
    "min minimo minimum max maximo maximum std stdev sd desv desviacion variance varianza"
)
_BIASES = "x0 bias sesgo umbral b const intercept"
_UNIT = re.compile(
    r"[(\[].*|.*[/%°²³µ].*|[kcmdn]?[mgl][23]?|m?s|h|min|[km]?(?:v|w|hz|pa|j)|in|ft|lbs?|ppm|rpm|-"
    r"|years?|años|days|días|usd|eur|[$€]|continuous|discrete|string|numeric|real|integer",
    re.IGNORECASE,
)


def folded(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))


def _words(name: str) -> list[str]:
    return [folded(word) for word in re.split(r"[ _.(-]|(?<=[a-z])(?=I[dD]$)", name)]


def says_target(name: str) -> bool:
    return folded(name) in _TARGETS.split() or _words(name)[0] in ("class", "clase")


def hints_target(name: str) -> bool:
    return folded(name) in _MAYBE_TARGETS.split()


def is_one_of_a_series(name: str, header: list[str]) -> bool:
    """Is it the y of `x, y`, or the d of `a, b, c, d`?"""
    earlier = {"y": {"x"}, "d": {"a", "b", "c"}}.get(folded(name))
    return bool(earlier and earlier <= set(map(folded, header)))


def speaks_of_several_targets(comment: str) -> bool:
    found = re.findall("(?:target|output|salida|deseada|objetivo)s?", comment.casefold())
    return len(set(found)) < len(found) or any(word.endswith("s") for word in found)


def says_one_output(name: str) -> bool:
    """One of several: d1, or target_east."""
    first, *rest = _words(name)
    numbered = re.fullmatch(r"(d|y|t|target|salida|output)\d", folded(name))
    return bool(numbered or (rest and first in _OUTPUTS.split()))


def says_code(name: str) -> bool:
    """Does the column identify each row, as an ID or a person's name does?"""
    if folded(name) in _CODES.split():
        return True
    return any(word in ("id", "code", "codigo", "name", "nombre") for word in _words(name))


def hints_code(name: str) -> bool:
    """Names such as `no` or `sample` may number the rows, but may also be real quantities."""
    return folded(name) in _COUNTERS.split() or bool(re.match("n[º°o.]+ ", name.casefold()))


def says_remark(name: str) -> bool:
    return folded(name) in _REMARKS.split()


def says_summary(name: str) -> bool:
    """Does a row that begins with this hold totals, means or the like?"""
    return _words(name)[0] in _SUMMARIES.split()


def is_unit(text: str) -> bool:
    return _UNIT.fullmatch(text) is not None


def says_bias(name: str) -> bool:
    return folded(name) in _BIASES.split()


def says_input(name: str) -> bool:
    return re.fullmatch(r"x[1-9]\d*", folded(name)) is not None


def are_units(cells: Sequence[str]) -> bool:
    """Is this a row of units, or of the types that some programs write under columns' names?"""
    filled = [cell for cell in cells if cell]
    bracketed = any(cell[0] in "([" for cell in filled)
    typed = set(filled) <= {"c", "d", "s"}
    return bracketed or typed or 2 * sum(map(is_unit, filled)) > len(filled)

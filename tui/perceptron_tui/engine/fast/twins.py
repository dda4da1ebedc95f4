"""Objects as Numba can take them: named tuples of numbers and arrays, with the class's methods."""

import inspect
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from hashlib import sha256
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.datamodel import models, register_default
from numba.extending import intrinsic, overload_method, typeof_impl

from perceptron_tui.engine.fast.numba_overloads import INLINE


class Twin(tuple[Any, ...]):
    methods: Mapping[str, Callable[..., Any]]
    fixed: Mapping[str, Any]
    """Fields that are compiled in as constants."""
    scratch: Sequence[str]
    """Arrays of one value that nobody reads afterwards, which can live in a register."""


class TwinType(types.NamedTuple):  # type: ignore[misc]
    pass


register_default(TwinType)(models.TupleModel)
typeof_impl.register(Twin)(
    lambda own, context: TwinType([typeof_impl(item, context) for item in own], type(own))
)
_taught: set[str] = set()


def twin(
    kind: type,
    fields: Mapping[str, Any],
    fixed: Sequence[str] = (),
    scratch: Sequence[str] = (),
    **replaced: Callable[..., Any],
) -> Any:
    held = (value[0] if type(value) is tuple else value for value in fields.values())
    inner = tuple(type(value).__name__ for value in held if isinstance(value, Twin))
    constants = tuple((name, fields[name]) for name in fixed)
    recipe = (kind, tuple(fields), constants, tuple(scratch), inner, tuple(replaced.items()))
    return _twin_class(*recipe)(**fields)


def record(own: object) -> Any:
    """The twin of an object that has only methods."""
    return twin(type(own), {"own": 0.0})


class _Either:
    """One of two activations. Numba can index a tuple only if its items are all of one type."""

    chosen: float
    first: Any
    other: Any

    def function(self, net: float) -> Any:
        return self.first.function(net) if self.chosen else self.other.function(net)

    def slope(self, output: float) -> Any:
        return self.first.slope(output) if self.chosen else self.other.slope(output)


def by_layer(activations: Sequence[object]) -> tuple[Any, ...]:
    """Always as long as the deepest network's, so that one compiled loop serves every depth."""
    kinds = sorted({type(own): own for own in activations}.values(), key=lambda own: str(type(own)))

    def one(own: object) -> Any:
        made = record(kinds[0])
        for kind in kinds[1:]:
            chosen = float(type(kind) is type(own))
            made = twin(_Either, {"chosen": chosen, "first": record(kind), "other": made})
        return made

    return tuple(map(one, [*activations, *[activations[0]] * (9 - len(activations))]))


@cache
def _twin_class(
    kind: type, fields: Any, fixed: Any, scratch: Any, inner: Any, replaced: Any
) -> Any:
    """It is named after all that goes into its code, and kept here for Numba's cache to find."""
    owners = (*kind.__mro__[:-1], *dict(replaced).values())
    sources = [digest(inspect.getmodule(own)) for own in owners]
    recipe = repr((fields, fixed, scratch, inner, sources))
    name = f"{kind.__name__}_{sha256(recipe.encode()).hexdigest()[:12]}"
    methods = dict(inspect.getmembers(kind, inspect.isfunction)) | dict(replaced)
    for method in methods.keys() - _taught:
        if not method.startswith("_"):
            _teach(method, methods[method].__code__.co_argcount)
    own = {"methods": methods, "fixed": dict(fixed), "scratch": scratch, "__module__": __name__}
    return globals().setdefault(name, type(name, (namedtuple(name, fields), Twin), own))


@cache
def digest(module: Any) -> str:
    return sha256(inspect.getsource(module).encode()).hexdigest()


def _teach(name: str, count: int) -> None:
    def chosen(own: Any) -> Any:
        return own.instance_class.methods.get(name)

    chooser = (
        lambda self: chosen(self),
        lambda self, a: chosen(self),
        lambda self, a, b: chosen(self),
        lambda self, a, b, c: chosen(self),
        lambda self, a, b, c, d: chosen(self),
        lambda self, a, b, c, d, e: chosen(self),
    )[count - 1]
    _taught.add(name)
    overload_method(TwinType, name, jit_options=INLINE, strict=False)(chooser)


@intrinsic  # type: ignore[untyped-decorator]
def specialised(typing: Any, own: Any) -> Any:
    """The twin with its `fixed` and `scratch` fields made so. That saves a third of the time."""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        whole, fixed = given[0], own.instance_class.fixed
        for place, (name, kind) in enumerate(zip(own.fields, own.types, strict=True)):
            if name in fixed:
                whole = builder.insert_value(whole, context.get_constant(kind, fixed[name]), place)
            elif name in own.instance_class.scratch:
                array = context.make_array(kind)(context, builder)
                item, one = context.get_data_type(kind.dtype), [cgutils.intp_t(1)]
                data = cgutils.alloca_once(builder, item, zfill=True)
                size = cgutils.intp_t(context.get_abi_sizeof(item))
                context.populate_array(
                    array, data=data, shape=one, strides=[size], itemsize=size, meminfo=None
                )
                whole = builder.insert_value(whole, array._getvalue(), place)
        return whole

    return own(own), emit

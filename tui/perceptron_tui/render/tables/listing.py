"""A table of records, which is read in two ways: by people, and exactly, as data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from perceptron_tui.render.blocks import Block, Paragraph, Table

DELIMITERS = {"csv": ",", "tsv": "\t"}


class Numeral(str):
    """A number's exact text."""


class Field(NamedTuple):
    """A column. Each table has its own kind of record, and each column its own kind of value."""

    key: str
    """Its name as data, in every language. With none, it is only for people."""
    heading: str
    """With none, it is only in the data."""
    value: Callable[[Any], Any]
    """Takes its value from a record. `None` is a blank."""
    show: Callable[[Any], str] = str
    """Turns that value into text for people."""
    write: Callable[[Any], object] | None = None
    """Turns that value into data, if the data has it in another form."""
    group: int = 0
    """A rule is drawn where it changes."""
    numeral: Callable[[Any], Numeral] | None = None
    """Takes the exact text from a record, where that is quicker than making the value."""

    def shown(self, record: object) -> str:
        value = self.value(record)
        if value is None:
            return "-"
        return self.show(value) or "-"

    def written(self, record: object) -> object:
        value = self.value(record)
        return self.write(value) if self.write and value is not None else value


def group_starts(groups: Sequence[object]) -> list[int]:
    return [i for i in range(1, len(groups)) if groups[i] != groups[i - 1]]


@dataclass(frozen=True)
class Listing:
    fields: Sequence[Field]
    records: Iterable[object]
    """Read once, so a long table need never be held in memory."""
    notes: Sequence[str] = ()
    left: int = 0
    """How many of the first columns are words, set to the left."""
    widest: object = None
    """A record to allow room for, which may come after the columns have been measured."""
    typeset: Callable[[], Sequence[str]] | None = None
    """The headings as mathematics."""

    def table(self) -> Table:
        fields = [field for field in self.fields if field.heading]
        return Table(
            [field.heading for field in fields],
            ([field.shown(record) for field in fields] for record in self.records),
            self.left,
            group_starts([field.group for field in fields]),
            [len(field.shown(self.widest)) for field in fields] if self.widest else (),
            self.typeset,
        )

    def blocks(self) -> Iterator[Block]:
        yield self.table()
        yield from map(Paragraph, self.notes)

    def rows(self) -> Iterator[Sequence[Any]]:
        """The keys, and then each record's data, ready to be written out."""
        fields = [field for field in self.fields if field.key]
        cells = [field.numeral or field.written for field in fields]
        yield [field.key for field in fields]
        yield from ([cell(record) for cell in cells] for record in self.records)

    def columns(self) -> dict[str, Field]:
        """By their keys. If a user's input has the name of a later column, it gives way."""
        fields = [field for field in self.fields if field.key]
        last = {field.key: field for field in fields}
        named = {}
        for field in fields:
            key = field.key if last[field.key] is field else f"{field.key} (input)"
            named[key] = field
        return named

    def mappings(self) -> Iterator[dict[str, Any]]:
        columns = self.columns()
        for record in self.records:
            yield {key: field.written(record) for key, field in columns.items()}

"""A chart as shapes in the unit square, for formats that can draw a real figure."""

from dataclasses import dataclass, field

from perceptron_tui.text.charts.plot import Axis
from perceptron_tui.text.charts.raster import Point


@dataclass
class Figure:
    x: Axis
    y: Axis
    x_name: str
    y_name: str
    classes: list[str] = field(default_factory=list)
    areas: list[tuple[int, list[Point]]] = field(default_factory=list)
    """(class, corners)"""
    lines: list[tuple[bool, list[Point]]] = field(default_factory=list)
    """(dashed, points)"""
    points: list[tuple[int, Point]] = field(default_factory=list)
    """(class, place)"""

    def unit(self, points: list[Point]) -> list[Point]:
        """From cells to the unit square."""
        return [(x / self.x.count, y / self.y.count) for x, y in points]

    @property
    def x_ticks(self) -> list[tuple[float, str]]:
        return [((cell + 0.5) / self.x.count, label) for cell, label in self.x.ticks]

    @property
    def y_ticks(self) -> list[tuple[float, str]]:
        return [((cell + 0.5) / self.y.count, label) for cell, label in self.y.ticks]

"""The Line API widget that every page draws on."""

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from perceptron_tui.language.characters import to_ascii_in_place
from perceptron_tui.render.lines import Line, fit, padded
from perceptron_tui.ui.terminal.themes import RoleStyles


def _strip(line: Line, width: int, styles: RoleStyles, ascii: bool) -> Strip:
    """A line as Textual draws it. Neighbours of one style are joined, to save escape codes."""
    segments: list[Segment] = []
    for text, role in fit(line, width):
        style = styles[role]
        if ascii:
            text = to_ascii_in_place(text)
        if styles.fill and role.startswith("tint"):
            text = styles.fill * len(text)
        if segments and segments[-1].style is style:
            text = segments.pop().text + text
        if text:
            segments.append(Segment(text, style))
    return Strip(segments, width)


class Sheet(Widget):
    """Shows lines, and repaints only those that have changed."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._strips: list[Strip] = []
        self._look: tuple[object, ...] = ()

    def show(
        self,
        lines: list[Line],
        width: int,
        height: int,
        styles: RoleStyles,
        ascii: bool,
    ) -> None:
        lines = padded(lines, height)
        look = (width, height, id(styles), ascii)
        if look != self._look:
            self._look = look
            self.lines = [[("", "?")]] * height  # Unlike any real line, so that all are painted.
            self._strips = [Strip.blank(width)] * height
        changed = [y for y in range(height) if lines[y] != self.lines[y]]
        for y in changed:
            self._strips[y] = _strip(lines[y], width, styles, ascii)
        self.lines = lines
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        # With no border, padding or tint, Textual's pass over each line would only add default
        # colours to every segment: more time, and more bytes on the link.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

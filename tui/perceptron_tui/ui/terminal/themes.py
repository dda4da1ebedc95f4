"""Colours for each role. Nothing is told by colour alone, so `NO_COLOR` loses nothing."""

from functools import cache

from rich.style import Style
from textual.theme import Theme

THEMES = ("terminal", "dark", "light", "projector")
_EMPHASIS = {
    "bold": "bold",
    "head": "bold",
    "key": "bold",
    "bad": "bold",
    "changed": "bold",
    "line": "bold",
    "arrow": "bold",
    "ask": "bold reverse",
    "cursor": "reverse",
    "bar": "reverse",
    "bar_bold": "bold reverse",
    "columns": "underline",
    **{f"class{k}": "bold" for k in range(6)},
}
_HUES = {
    "blue": ("head", "key", "class1", "arrow"),
    "orange": ("note", "changed", "class0", "ask"),
    "green": ("good", "class2"),
    "red": ("bad", "class4"),
    "purple": ("class3",),
    "grey": ("dim", "frame", "shade", "old", "columns"),
}
# `terminal` cannot know the background. With 256 colours it uses mid-tones that show on black and
# on white. With 16 it avoids blue (lost on PuTTY's black), and yellow and cyan (lost on white).
_SHADES = {
    "terminal": {
        "blue": (32, 0),
        "orange": (166, 5),
        "green": (28, 2),
        "red": (196, 1),
        "purple": (134, 0),
        "grey": (244, 0),
    },
    "dark": {
        "blue": (81, 14),
        "orange": (215, 11),
        "green": (114, 10),
        "red": (203, 9),
        "purple": (177, 13),
        "grey": (246, 0),
    },
    "light": {
        "blue": (25, 4),
        "orange": (130, 5),
        "green": (28, 2),
        "red": (160, 1),
        "purple": (91, 0),
        "grey": (242, 0),
    },
    "projector": {
        "blue": (19, 4),
        "orange": (88, 5),
        "green": (22, 0),
        "red": (160, 1),
        "purple": (90, 0),
        "grey": (237, 0),
    },
}
"""(in 256 colours, in 16), where 0 leaves the text's own colour."""


_TINTS = {"dark": (52, 17, 22, 53, 58, 237), "light": (224, 153, 194, 225, 230, 254)}
_TINTS["projector"] = _TINTS["light"]
"""A background for each class's region."""


class RoleStyles(dict[str, Style | None]):
    fill = ""
    """What a tint is drawn with, in place of its sparse marks."""

    def __missing__(self, role: str) -> Style | None:
        """A role on a tint."""
        own, _, tint = role.partition("+")
        style = self[own]
        under = self[tint]
        if under and self.fill == " ":
            style = (style or Style()) + Style(bgcolor=under.bgcolor)
        return self.setdefault(role, style)


@cache
def role_styles(theme: str, colours: int, ascii: bool) -> RoleStyles:
    """`colours` is 0, 16 or 256. Plain text has no style at all, so it costs no escape codes."""
    base = ""
    if theme == "projector" and colours:
        base = "color(16) on color(231) bold" if colours > 16 else "black on bright_white"
    written = (
        dict.fromkeys(("", *(role for roles in _HUES.values() for role in roles)), "") | _EMPHASIS
    )
    for hue, roles in _HUES.items():
        if colours and (shade := _SHADES[theme][hue][colours == 16]):
            written |= {role: f"{written[role]} color({shade})" for role in roles}
    # A background that is not known can only be tinted by a stipple.
    fill = " " if colours > 16 and theme in _TINTS else "░" if colours and not ascii else ""
    for k in range(6):
        hue = written[f"class{k}"].replace("bold", "")
        written[f"tint{k}"] = (
            f"on color({_TINTS[theme][k]})"
            if fill == " "
            else f"not bold dim {hue}"
            if fill
            else hue
        )
    styles = RoleStyles(
        (role, Style.parse(f"{base} {style}") if (base + style).strip() else None)
        for role, style in written.items()
    )
    styles.fill = fill
    return styles


def textual_theme(theme: str) -> Theme:
    """For the dialogs. Only ANSI themes keep updates small and obey `NO_COLOR`."""
    ink, paper = (
        ("ansi_black", "ansi_bright_white") if theme == "projector" else ("ansi_default",) * 2
    )
    variables = dict.fromkeys(("ansi-foreground", "border", "border-blurred", "scrollbar"), ink)
    return Theme(
        f"perceptron-{theme}",
        primary=ink,
        foreground=ink,
        background=paper,
        surface=paper,
        panel=paper,
        boost=paper,
        ansi=True,
        dark=theme in ("terminal", "dark"),
        variables=variables | {"ansi-background": paper},
    )

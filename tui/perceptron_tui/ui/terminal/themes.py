"""Colours for each role. Nothing is told by colour alone, so `NO_COLOR` loses nothing."""

from functools import cache

from rich.style import Style
from textual.theme import Theme

THEMES = ("terminal", "dark", "light", "projector")
_CLASS_COLOURS = 6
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
    **{f"class{k}": "bold" for k in range(_CLASS_COLOURS)},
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
        """Makes the style for a role on a tint, which is written `role+tint`."""
        text_role, _, tint = role.partition("+")
        style = self[text_role]
        under = self[tint]
        if under and self.fill == " ":
            style = (style or Style()) + Style(bgcolor=under.bgcolor)
        return self.setdefault(role, style)


def _fill(theme: str, colours: int, ascii: bool) -> str:
    """What tints a region. A background that is not known can only be tinted by a stipple."""
    if colours > 16 and theme in _TINTS:
        return " "
    return "░" if colours and not ascii else ""


@cache
def role_styles(theme: str, colours: int, ascii: bool) -> RoleStyles:
    """`colours` is 0, 16 or 256. Plain text has no style at all, so it costs no escape codes."""
    base = ""
    if theme == "projector" and colours:
        base = "color(16) on color(231) bold" if colours > 16 else "black on bright_white"
    written = {"": ""} | _EMPHASIS  # Each role's style, as Rich spells it.
    for hue, roles in _HUES.items():
        of_256, of_16 = _SHADES[theme][hue]
        shade = of_16 if colours == 16 else of_256
        for role in roles:
            written.setdefault(role, "")
            if colours and shade:
                written[role] += f" color({shade})"
    styles = RoleStyles()
    styles.fill = _fill(theme, colours, ascii)
    for k in range(_CLASS_COLOURS):
        colour = written[f"class{k}"].replace("bold", "")
        if styles.fill == " ":
            written[f"tint{k}"] = f"on color({_TINTS[theme][k]})"
        elif styles.fill:
            written[f"tint{k}"] = f"not bold dim {colour}"
        else:
            written[f"tint{k}"] = colour
    for role, style in written.items():
        styles[role] = Style.parse(f"{base} {style}") if (base + style).strip() else None
    return styles


def textual_theme(theme: str) -> Theme:
    """For the dialogs. Only ANSI themes keep updates small and obey `NO_COLOR`."""
    ink = "ansi_black" if theme == "projector" else "ansi_default"
    paper = "ansi_bright_white" if theme == "projector" else "ansi_default"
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

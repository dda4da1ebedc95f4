"""Records the READMEs' animations from the real screen: `.venv/bin/python docs/animate.py`."""

import asyncio
from itertools import product
from pathlib import Path

from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont

from perceptron_tui.files.scenario.library import open_scenario
from perceptron_tui.language.words import Words
from perceptron_tui.ui.app import PerceptronApp

SCENES = {"or": ("", "space", "m", "f"), "xor-backprop": ("space v", "tab", "f v", "V V")}
WIDE, TALL, INK, PAPER = 10, 20, (225, 225, 225), (18, 18, 18)
FONTS = [
    ImageFont.truetype(f"{get_data_path()}/fonts/ttf/DejaVuSansMono{bold}.ttf", 16)
    for bold in ("", "-Bold")
]
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
BRAILLE = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


def draw_cell(pen, x, y, char, style):
    """Blocks and dots fill their cell, as a terminal draws them."""
    ink = style.color.get_truecolor() if style and style.color else INK
    paper = style.bgcolor.get_truecolor() if style and style.bgcolor else PAPER
    ink, paper = (paper, ink) if style and style.reverse else (ink, paper)
    pen.rectangle((x, y, x + WIDE - 1, y + TALL - 1), tuple(paper))
    if char in QUARTERS:
        for row, column in product((0, 1), repeat=2):
            if QUARTERS.index(char) >> (2 * row + column) & 1:
                left, top = x + column * WIDE // 2, y + row * TALL // 2
                pen.rectangle((left, top, left + WIDE // 2 - 1, top + TALL // 2 - 1), tuple(ink))
    elif "\u2800" <= char <= "\u28ff":
        for bit, (column, row) in enumerate(BRAILLE):
            if ord(char) >> bit & 1:
                pen.circle((x + 2 + 5 * column, y + 2 + 5 * row), 1.4, tuple(ink))
    else:
        pen.text((x, y), char, tuple(ink), FONTS[bool(style and style.bold)])


def frame(app):
    image = Image.new("RGB", (80 * WIDE, 24 * TALL))
    pen = ImageDraw.Draw(image)
    for y in range(24):
        cells = [(c, style) for text, style, _ in app.screen.sheet.render_line(y) for c in text]
        for x, (char, style) in enumerate(cells):
            draw_cell(pen, x * WIDE, y * TALL, char, style)
    return image


async def record(language, name):
    frames = []
    for scenario, moves in SCENES.items():
        app = PerceptronApp(open_scenario(scenario), Words(language), remembers=False)
        async with app.run_test(size=(80, 24)) as pilot:
            while app.theme_name != "dark":
                await pilot.press("f2", "r")
            for keys in moves:
                await pilot.press(*keys.split())
                await pilot.pause(1)
                frames.append(frame(app))
    frames[0].save(Path(__file__).with_name(name), append_images=frames[1:], duration=2600, loop=0)


if __name__ == "__main__":
    asyncio.run(record("en", "screen.gif"))
    asyncio.run(record("es", "pantalla.gif"))

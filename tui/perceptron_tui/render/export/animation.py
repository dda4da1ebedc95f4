"""A run as a series of frames, and those as a GIF."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from perceptron_tui.engine.faults import Progress
from perceptron_tui.engine.run import Run
from perceptron_tui.render.export.look import Plate
from perceptron_tui.render.export.plain_matplotlib import plain_matplotlib

if TYPE_CHECKING:
    from perceptron_tui.render.export.image import Page

MOST_FRAMES = 60
# In milliseconds.
_WHOLE_RUN = 12_000
_LONGEST_FRAME = 800
_LAST_FRAME = 3000


def telling_steps(run: Run, last: int, progress: Progress) -> list[int]:
    """Every step if they are few, or else every update, or else most where learning starts."""
    if last < MOST_FRAMES:
        return list(range(last + 1))
    if run.updates_at(last) < MOST_FRAMES - 1:
        return sorted({*(state.at.step for state in run.updated_states(last)), last})
    steps = [0]
    for n in range(1, MOST_FRAMES):
        progress(0)  # A chance to cancel.
        share_of_run = (n / (MOST_FRAMES - 1)) ** 2
        step = max(steps[-1] + 1, round(last * share_of_run))
        if run.problem.rule.mistake_driven and step < last:
            step = run.next_mistake(step - 1, progress)
        if step >= last:
            break
        steps.append(step)
    return [*steps, last]


def pages(plates: Sequence[Plate], progress: Progress) -> Iterator["Page"]:
    """All of one size, so that the plot holds still from one to the next."""
    with plain_matplotlib():
        from perceptron_tui.render.export.image import Room, draw

        room = Room.for_all(plates)
    for n, plate in enumerate(plates):
        progress(n / len(plates))
        with plain_matplotlib():
            page = draw(plate, room)
        yield page


def as_gif(plates: Sequence[Plate], progress: Progress) -> bytes:
    from PIL import Image

    frames = []
    for page in pages(plates, progress):
        pixels = Image.fromarray(page.pixels()).convert("RGB")
        frames.append(pixels.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE))
    times = [min(_LONGEST_FRAME, _WHOLE_RUN // len(frames)) for _ in frames]
    times[-1] = _LAST_FRAME
    with BytesIO() as file:
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
        return file.getvalue()

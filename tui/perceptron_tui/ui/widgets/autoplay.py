"""Steps taken by a timer."""

from collections.abc import Callable

from textual.screen import Screen
from textual.timer import Timer

SPEEDS = (0.25, 0.5, 1, 2, 5, 10, 30)
"""Steps a second."""


class Autoplay:
    def __init__(self, screen: Screen[None], tick: Callable[[], None]) -> None:
        self._screen = screen
        self._tick = tick
        self._timer: Timer | None = None
        self.speed: float = 1

    @property
    def playing(self) -> bool:
        return self._timer is not None

    def play(self) -> None:
        self.pause()
        self._timer = self._screen.set_interval(1 / self.speed, self._tick)

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def change_speed(self, notches: int) -> None:
        place = SPEEDS.index(self.speed) + notches
        if 0 <= place < len(SPEEDS):
            self.speed = SPEEDS[place]
        if self.playing:
            self.play()

"""Simulated annealing: change a weight at random, and keep even a bad change while it is hot."""

from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

from perceptron_tui.engine.arithmetic import Real, bare, clip, exp
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.declarations import NET, OUTPUT, PATTERN, quantity, setting, summary
from perceptron_tui.engine.learners.fixed import Fixed
from perceptron_tui.engine.position import ALL_RIGHT, GOING, NEVER, Position, TrainingData
from perceptron_tui.engine.task import Task

MANY = 300
"""Multiplications for each trial."""


class Anneal(Fixed, name="anneal"):
    temperature = setting(1, least=0)
    cooling = setting("0.99", least=0, most=1)

    wrong_before = quantity(PATTERN, "once", given=True)
    heat = quantity(PATTERN, "once", given=True, kept=True)
    """The temperature now."""
    weight = quantity(PATTERN, "once", given=True, names="weight")
    change = quantity(PATTERN, "once", given=True)
    proposal = quantity(NET, "once")
    wrong_after = quantity(OUTPUT, "once")
    probability = quantity(each="once")
    draw = quantity(each="once", given=True)
    accepted = quantity(each="once")
    standing = quantity(each="once", kept=True)
    """How many patterns the weights get wrong, or -1 before they have been tried."""

    def move(self, k: int, data: TrainingData) -> int:
        self.wrong_before[0] = self.wrong_now(data)
        self.heat[0], draw = self.cooled(), self.any_share()
        self.weight[0], self.change[0] = self.any_weight(), self.any_change()
        j, i = self.slots[(int(bare(self.weight[0])) - 1) % len(self.slots)]
        self.proposal[0] = clip(self.w[j][i] + self.change[0])
        self.wrong_after[0] = self.wrong_with(j, i, self.proposal[0], data)

        if self.wrong_after[0] <= self.wrong_before[0]:
            self.accepted[0] = 1
        elif self.heat[0] > 0:
            rise = self.wrong_after[0] - self.wrong_before[0]
            self.probability[0] = exp(-rise / self.heat[0])
            self.draw[0] = draw
            self.accepted[0] = 1 if self.draw[0] < self.probability[0] else 0
        else:
            self.accepted[0] = 0

        if self.accepted[0] == 1:
            self.w[j][i], self.called[0] = self.proposal[0], True
        self.standing[0] = bare(self.wrong_after[0] if self.called[0] else self.wrong_before[0])
        return int(bare(self.standing[0]))

    def finished(self, at: Position, data: TrainingData) -> int:
        return ALL_RIGHT if self.standing[0] == 0 else GOING

    @summary
    def any_weight(self) -> int:
        return 1 + self.chance(len(self.slots))

    @summary
    def any_change(self) -> Real:
        """From -rate to rate, in hundredths of it, and never 0."""
        hundredths = self.chance(200) - 100
        return self.rate * self.number(Fraction(hundredths + (hundredths >= 0), 100))

    @summary
    def cooled(self) -> float:
        """In doubles: an exact one would gain two digits at every step."""
        if self.wrong_before[0] == 0:  # It started right, and there is nothing to look for.
            return 0.0
        return float(self.temperature if self.standing[0] < 0 else self.heat[0] * self.cooling)

    @summary
    def wrong_now(self, data: TrainingData) -> int:
        return self.count_wrong(data) if self.standing[0] < 0 else int(self.standing[0])

    @summary
    def wrong_with(self, j: int, i: int, weight: Real, data: TrainingData) -> int:
        old, self.w[j][i] = self.w[j][i], weight
        count, self.w[j][i] = self.count_wrong(data), old
        return count

    def count_wrong(self, data: TrainingData, most: int = NEVER) -> int:
        """NumPy counts a large sample, but for the patterns that doubles leave in doubt."""
        if self.effort < MANY:
            return super().count_wrong(data)
        from perceptron_tui.engine import arrays
        from perceptron_tui.engine.data.matrices import classes

        sample, network = self.task.training, SimpleNamespace(**vars(self.task), learner=self)
        chosen, doubtful = arrays.classify(network, sample, self.w)
        rest = super().count_wrong(replace(data, order=doubtful.nonzero()[0].tolist()))
        return rest + int(((chosen != classes(sample)) & ~doubtful).sum())

    choices = {**Fixed.choices, "order": ("cyclic",), "stop": ("clean-epoch", "limit")}
    assumes = {"decay": 1, "batch": False, "round": None, "order": "cyclic"}
    presenting, moves, draws = 0, (0,), True
    """An epoch is one proposal, which is tried on every pattern."""
    max_epochs, decimals = 10_000, 4
    views = (
        "boundary", "cube", "distance", "cooling", "network", "hidden", "pixels", "weights",
        "algorithm",
    )  # fmt: skip

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.slots, self.standing[0] = task.shape.slots, -1
        self.unshown, self.task = ("standing",), task
        self.effort *= len(task.order)

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        return scenario.needed_scale

    def next_draws(self) -> dict[str, Real]:
        draw = self.any_share()
        return {"weight": self.any_weight(), "change": self.any_change(), "draw": draw}

    def aim(self, task: Task) -> str:
        return "all-right"

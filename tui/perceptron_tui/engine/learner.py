"""How neurons answer a pattern. A rule says how they `learn`, and inherits the rest from here.

`loop.py` calls `answer` and then `learn` for each pattern. The numbers that they use, such as
`rate`, `high` and `low`, are set in `setting_up.py`.
"""

from typing import Any, ClassVar

from perceptron_tui.engine.arithmetic import Real, Reals, add, dot, fingerprint
from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT, UPDATE, quantity
from perceptron_tui.engine.position import (
    CLEAN_EPOCH,
    GOING,
    NEVER,
    Position,
    TrainingData,
)
from perceptron_tui.engine.setting_up import SettingUp
from perceptron_tui.engine.task import Task


class Learner(SettingUp):
    """A layer of step neurons. x[0] is the constant input, so w[j][0] is neuron j's w0."""

    w: list[Reals] = quantity(UPDATE, "weight", kept=True)
    held: list[Reals] = quantity(UPDATE, "weight")
    """In batch training, the epoch's changes so far."""
    net: Reals = quantity(NET)
    output: Reals = quantity(OUTPUT)
    error: Reals = quantity(ERROR)

    # A step

    def answer(self, x: Reals) -> None:
        """Work out each neuron's net and output."""
        self.weigh(x)
        self.decide(self.output)

    def weigh(self, x: Reals) -> None:
        for j in range(len(self.net)):
            self.net[j] = dot(self.w[j], x)

    def decide(self, answers: Reals) -> None:
        """High or low, for each neuron of the last layer."""
        first = len(self.net) - len(answers)
        if self.compete:
            winner = self.largest(first)
            for k in range(len(answers)):
                answers[k] = self.high if first + k == winner else self.low
        else:
            for k in range(len(answers)):
                answers[k] = self.step(self.net[first + k])

    def step(self, net: Real) -> Real:
        """The step function. `lower` and `upper` are the threshold, less and plus any band."""
        if self.tie == self.high:
            return self.high if net >= self.lower else self.low
        if net > self.upper:
            return self.high
        return self.low if self.tie == self.low or net < self.lower else self.tie

    def largest(self, first: int) -> int:
        """The neuron with the largest net, from `first` on; or -1 if a tie is left undecided."""
        best, shared = first, False
        for j in range(first + 1, len(self.net)):
            if self.net[j] > self.net[best]:
                best, shared = j, False
            elif self.net[j] == self.net[best]:
                best, shared = (j if self.tie == self.high else best), True
        return -1 if shared and self.low < self.tie < self.high else best

    def learn(self, x: Reals, target: Reals) -> None:
        """Change the weights, having answered x. There is a target for each output neuron."""
        raise NotImplementedError

    def move(self, k: int, data: TrainingData) -> int:
        """Take a step that presents no pattern. Returns how many mistakes it counts for."""
        return 0

    def adjust(self, j: int, rate: Real, signal: Real, x: Reals) -> None:
        """w[j] ← w[j] + rate·signal·x: now, or in batch training when the epoch ends."""
        if add(self.held[j] if self.batch else self.w[j], rate, signal, x):
            self.called[0] = True

    # What the loop asks

    def decision(self, k: int) -> Real:
        """High or low: what output neuron k has just answered."""
        return self.output[k]

    def nearest(self, k: int) -> Real:
        """The `decision` of a learner that answers in its own way, perhaps between the two."""
        twice, ends = 2 * self.output[k], self.low + self.high
        return self.high if twice > ends else self.low if twice < ends else self.tie

    def predict(self, x: Reals) -> Reals:
        """The outputs for an input that it does not learn from."""
        self.answer(x)
        return self.output

    def loss(self, target: Reals) -> float:
        """The error that a smooth rule lowers. Step neurons count mistakes instead."""
        return 0.0

    def wrong(self, target: Reals) -> bool:
        found = False
        for k in range(len(target)):
            found |= self.decision(k) != target[k]
        return found

    def misses(self, x: Reals, target: Reals) -> bool:
        """With no learning, and no line of the working."""
        self.answer(x)
        return self.wrong(target)

    def count_wrong(self, data: TrainingData, most: int = NEVER) -> int:
        """Of an epoch's patterns, with the weights as they are."""
        count = 0
        for pattern in data.order:
            count += self.misses(data.inputs[pattern], data.targets[pattern])
            if count == most:
                break
        return count

    def updated(self) -> bool:
        """Has a change been called for since this was last asked?"""
        called, self.called[0] = self.called[0], False
        return called

    def apply_held(self) -> None:
        """w ← w + held, when a batch ends."""
        for j in range(len(self.w)):
            add(self.w[j], 1, 1, self.held[j])

    def clear_held(self) -> None:
        """held ← held − held, which is 0 in whatever arithmetic it is kept."""
        for j in range(len(self.w)):
            add(self.held[j], 1, -1, self.held[j])

    def finished(self, at: Position, data: TrainingData) -> int:
        """Asked when an epoch ends. `True` or another reason to stop, or else `GOING`."""
        return CLEAN_EPOCH if at.mistakes == 0 and at.changes == 0 else GOING

    def aim(self, task: Task) -> str:
        """What `finished` looks for, by its name in the catalogs."""
        return "clean-epoch" if self.mistake_driven else "quiet-epoch"

    def fingerprint(self) -> int:
        """The same for the same weights, to find cycles by."""
        total = 0
        for j in range(len(self.w)):
            total ^= fingerprint(self.w[j], 1 + 7919 * j)
        return total

    def findings(self, task: Task) -> dict[str, Any]:
        """What there is to say of its final state. The catalogs put its `findings` into words."""
        return {}

    # One more promise, beside those of `SettingUp`

    by_nets: ClassVar[bool] = True
    """Its class is what `decide` makes of the nets of `weigh`, which works on whole columns of
    patterns too. This one holds for as long as the way of answering is inherited."""

    def __init_subclass__(cls, name: str = "", **promises: bool) -> None:
        super().__init_subclass__(name, **promises)
        parent = next(base for base in cls.__bases__ if issubclass(base, Learner))
        answering = ("answer", "weigh", "decide", "step", "largest", "decision")
        inherited = all(getattr(cls, own) is getattr(parent, own) for own in answering)
        cls.by_nets = promises.get("by_nets", parent.by_nets and inherited)
        if not cls.by_nets and cls.decision is Learner.decision:
            cls.decision = Learner.nearest  # type: ignore[method-assign]

"""Hopfield's network: Hebb's rule stores the patterns, and then a probe settles into one."""

from typing import Any, ClassVar

from perceptron_tui.engine.arithmetic import Real, Reals, bare
from perceptron_tui.engine.data.patterns import ratio
from perceptron_tui.engine.data.scenario import UNSUPERVISED, Scenario
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.declarations import NET, OUTPUT, PATTERN, UPDATE, quantity, summary
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.learners import memories
from perceptron_tui.engine.links import add_others, dot_states
from perceptron_tui.engine.position import GOING, STILL, Position, TrainingData
from perceptron_tui.engine.settings.values import Setting, flag, numbers
from perceptron_tui.engine.task import Task


class Hopfield(Learner, name="hopfield", compiles=True):
    """Neuron j is fed by all the others: w[j][i + 1] is its weight for neuron i's state."""

    sign = quantity(NET, given=True)
    """The pattern that is being stored, as ±1."""
    neuron = quantity(PATTERN, "once", given=True)
    probe = quantity(PATTERN, kept=True)
    energy = quantity(each="once", kept=True, weighted=True)
    state = quantity(UPDATE, kept=True)

    # Storing

    def answer(self, x: Reals) -> None:
        for j in range(len(self.state)):
            self.sign[j] = self.bipolar(x[j + 1])

    def learn(self, x: Reals, target: Reals) -> None:
        for j in range(len(self.state)):
            add_others(self.w[j], self.rate, self.sign, j)  # w ← w + rate·sj·s
        self.called[0] = True
        self.whole_energy()

    # Recalling

    def move(self, k: int, data: Any) -> int:
        """Neuron k takes its turn; or under `together`, all do."""
        if self.together:
            return self.move_together()
        self.neuron[0] = self.next_in_turn(k)
        self.net[0] = self.field(k)
        self.output[0] = self.fire(self.net[0], k)
        self.energy[0] = self.energy[0] - (self.output[0] - self.state[k]) * self.net[0]
        return self.settle(k, self.output[0])

    def move_together(self) -> int:
        for j in range(len(self.state)):
            self.net[j] = self.field(j)
        for j in range(len(self.state)):
            self.output[j] = self.fire(self.net[j], j)
        flips = 0
        for j in range(len(self.state)):
            flips += self.settle(j, self.output[j])
        self.energy[0] = self.whole_energy()
        return flips

    def field(self, j: int) -> Real:
        net = dot_states(self.w[j], self.state)
        return net + self.unit * self.probe[j] if self.external else net

    def fire(self, net: Real, j: int) -> Real:
        if not self.keeps:
            return self.step(net)
        return self.high if net > 0 else self.low if net < 0 else self.state[j]

    def settle(self, j: int, output: Real) -> int:
        flips = bool(bare(output) != bare(self.state[j]))
        self.state[j], self.called[0] = output, self.called[0] or flips
        return int(flips)

    def finished(self, at: Position, data: TrainingData) -> int:
        return STILL if at.epochs > 1 and not at.changes else GOING

    def fingerprint(self) -> int:
        """Of the state, since recall leaves the weights as they are."""
        total = 0
        for s in self.state:
            total = (3 * total + int(s)) % 2**59
        return total

    @summary
    def bipolar(self, value: Real) -> int:
        return 1 if value > 0 else -1

    @summary
    def next_in_turn(self, k: int) -> int:
        return k + 1

    @summary
    def whole_energy(self) -> Real:
        """-½·sᵀWs, less probe·s if the probe is fed in."""
        self.energy[0] = 0
        for j in range(len(self.state)):
            fed = self.unit * self.probe[j] if self.external else 0
            # Taking each pair of neurons once is the half.
            self.energy[0] -= self.state[j] * (dot_states(self.w[j], self.state[:j]) + fed)
        return self.energy[0]

    def predict(self, x: Reals) -> Reals:
        """Recall from x, in the fixed order, until a state comes round again."""
        self.state[:] = self.probe[:] = memories.as_state(x[1:], self.low, self.zero_is_low)
        seen = set()
        while (state := tuple(self.state)) not in seen:
            seen.add(state)
            for k in self.moves:
                self.move(k, None)
        return list(self.state)

    def findings(self, task: Task) -> dict[str, Any]:
        state, stored = list(self.state), memories.stored(task, self.low)

        def stable(own: Reals, probe: Reals) -> bool:
            self.state[:], self.probe[:] = own, probe
            return all(self.fire(self.field(j), j) == own[j] for j in range(len(own)))

        settled = stable(state, list(self.probe))
        unstable = [n for n, memory in enumerate(stored, 1) if not stable(memory, memory)]
        found = memories.reached(task, state, settled) | {
            "energy": ratio(self.energy[0], self.unit)
        }
        skips = not (settled or self.together) and len(set(self.moves)) < len(state)
        said = [found["reached"], *["skips"] * skips, *["unstable"] * bool(unstable)]
        return found | {"unstable": unstable, "count": len(unstable), "findings": said}

    uses: ClassVar[tuple[str, ...]] = ("tie",)
    options = {
        "probe": Setting(numbers, listed=True),
        "external": Setting(flag, ("false", "true"), default=False),
    }
    choices = {
        **Learner.choices,
        "tie": ("keep", "high", "low"),
        "order": ("cyclic", "shuffle", "together"),
    }
    assumes = {
        **UNSUPERVISED,
        "weights": "zeros", "weight_range": None, "generate": None,
        "scale": "none", "control": None, "decay": 1, "round": None,
    }  # fmt: skip
    presenting, afterwards, max_epochs = 1, "recall", 100
    views = ("recall", "energy", "matrix", "algorithm")

    def __init__(self, task: Task) -> None:
        scenario = task.scenario
        self.together, self.keeps = scenario.order == "together", task.tie == "keep"
        if not self.together:  # A step has one net and one output.
            once = {"net": quantity(NET, "once"), "output": quantity(OUTPUT, "once")}
            self.quantities = {**self.quantities, **once}
        super().__init__(task)
        self.moves, self.external = memories.turns(scenario), self.option(scenario, "external")
        self.topics += ("external",) * self.external
        self.zero_is_low = memories.has_zeros(scenario)
        self.state[:] = self.probe[:] = memories.probe(task, self.option(scenario, "probe"))
        self.unshown, self.effort = ("probe",), self.effort if self.together else len(self.w)

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        low = memories.low_state(scenario, cls.option(scenario, "probe") or ())
        return Coding("none", low, outputs=scenario.patterns.width)

    def seeded(self, scenario: Scenario) -> bool:
        return self.option(scenario, "probe") is None

    def needs_no_targets(self, task: Task) -> bool:
        return True

    def aim(self, task: Task) -> str:
        return "still"

"""The learners that a scenario file can name, a module for each."""

from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.learners.gradient import Backprop, Delta
from perceptron_tui.engine.learners.hebb import Hebb
from perceptron_tui.engine.learners.perceptron import Perceptron

LEARNERS: dict[str, type[Learner]] = {own.name: own for own in (Perceptron, Delta, Hebb, Backprop)}

"""The learners that a scenario file can name, a module for each."""

from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.learners.anneal import Anneal
from perceptron_tui.engine.learners.competitive import Competitive
from perceptron_tui.engine.learners.fixed import Fixed
from perceptron_tui.engine.learners.gradient import Backprop, Delta
from perceptron_tui.engine.learners.hebb import Hebb
from perceptron_tui.engine.learners.hopfield import Hopfield
from perceptron_tui.engine.learners.perceptron import Perceptron
from perceptron_tui.engine.learners.reward import Reward

LEARNERS: dict[str, type[Learner]] = {
    own.name: own
    for own in (Perceptron, Delta, Hebb, Backprop, Fixed, Competitive, Hopfield, Reward, Anneal)
}

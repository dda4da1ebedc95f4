"""When gradient descent has converged. A run has one of these goals, tested as each epoch ends.

On sorted data the loss during an epoch flatters, since the weights chase each class in turn. So
most goals try the patterns again with the weights frozen.
"""

import perceptron_tui.engine.settings.records.data_defaults as for_data
from perceptron_tui.engine.position import End, Position
from perceptron_tui.engine.settings.records.gradient_choices import loss_share
from perceptron_tui.engine.settings.records.gradient_defaults import negligible_error
from perceptron_tui.engine.settings.records.least_squares import least_squares
from perceptron_tui.engine.settings.records.record import Tries
from perceptron_tui.engine.task import Task


class Goal:
    def __init__(self, task: Task, tolerance: float) -> None:
        self.task = task
        self.tolerance = tolerance

    def mean(self, total_loss: float) -> float:
        """Over an epoch's patterns, and over the outputs."""
        return total_loss / (len(self.task.order) * self.task.shape.outputs)

    def reached(self, at: Position, try_out: Tries) -> End | None:
        raise NotImplementedError


class GivenTolerance(Goal):
    """As courses state it: the loss during the epoch is at most the scenario's `tolerance`."""

    def reached(self, at: Position, try_out: Tries) -> End | None:
        return End.TOLERANCE if self.mean(at.loss) <= self.tolerance else None


class Learnt(Goal):
    """The frozen weights get every pattern right, with a loss within the usual tolerance."""

    def reached(self, at: Position, try_out: Tries) -> End | None:
        if self.mean(at.loss) > self.tolerance:  # It is not yet worth trying.
            return None
        tried = try_out(most_mistakes=1)
        is_learnt = not tried.mistakes and self.mean(tried.loss) <= self.tolerance
        return End.TOLERANCE if is_learnt else None


class LowOrFlat(Goal):
    """For measured data, where some patterns may never come right: the loss during the epoch is
    within the tolerance, or it has stopped falling. Only the training sample has a say."""

    def __init__(self, task: Task, tolerance: float) -> None:
        super().__init__(task, tolerance)
        self.patience = for_data.patience(task)

    def reached(self, at: Position, try_out: Tries) -> End | None:
        loss = self.mean(at.loss)
        if loss <= self.tolerance:
            return End.TOLERANCE
        if at.epochs == 1 or loss < (1 - for_data.LEAST_FALL) * at.loss_at_fall:
            at.loss_at_fall = loss
            at.epoch_of_fall = at.epochs
        return End.FLAT if at.epochs - at.epoch_of_fall >= self.patience else None


class SmallChange(Goal):
    """The frozen weights' loss has changed by at most the tolerance since the last epoch."""

    def reached(self, at: Position, try_out: Tries) -> End | None:
        before = at.frozen_loss
        at.frozen_loss = self.mean(try_out().loss)
        return End.ERROR_CHANGE if abs(before - at.frozen_loss) <= self.tolerance else None


class NearTheLeast(Goal):
    """A linear neuron's error seldom gets to 0, but least squares says how low it can get.

    The goal is to be within 1% of that. With a fixed rate the weights keep jittering, and may never
    get so near; so once the error has all but stopped falling, 12% will do.
    """

    CLOSE, NEAR = 1.01, 1.12
    SLIGHT_FALL = 2e-4
    """In an epoch, as a share of the least error."""

    def __init__(self, task: Task, tolerance: float) -> None:
        super().__init__(task, tolerance)
        self.best = least_squares(task)
        self.share = float(loss_share(task.scenario))
        self.negligible = negligible_error(task)
        """If the least error is about 0, no share of it could be reached. This stands in."""

    def reached(self, at: Position, try_out: Tries) -> End | None:
        tried = try_out()
        before = at.frozen_loss
        error = at.frozen_loss = self.mean(tried.loss) / self.share
        if self.best.all_right and tried.mistakes:
            return None
        if at.epochs > 1 and self._has_stalled(before, error):
            goal = self.NEAR * self.best.error + self.negligible
        else:  # While it is still falling, it may as well get far below what is negligible.
            goal = self.CLOSE * self.best.error + self.negligible / 10_000
        return End.SETTLED if error <= goal else None

    def _has_stalled(self, before: float, error: float) -> bool:
        """The fall is slight beside the least error; or near 0, it is under 5% of what is left."""
        left = min(error - self.best.error, self.negligible)
        return before - error < self.SLIGHT_FALL * self.best.error + left / 20

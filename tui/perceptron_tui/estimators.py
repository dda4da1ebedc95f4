"""The rules as scikit-learn's estimators, for its cross-validation, searches and pipelines.

Only this module needs scikit-learn. Its arrays have no types, so they are `Any` here.
"""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from perceptron_tui.api import predictions
from perceptron_tui.api.arrays import patterns_of
from perceptron_tui.api.errors import in_words
from perceptron_tui.api.opening import train
from perceptron_tui.api.runs import Run
from perceptron_tui.engine import answering
from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.records import record_of

__all__ = ["Classifier", "Regressor"]
_BOUNDED = ("sigmoid", "tanh", "softmax")
"""The activations whose outputs can be read as probabilities."""


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """Its parameters are whichever keywords of `train` it is given, and each is an attribute."""

    rule: Any
    run_: Run
    _keywords: dict[str, Any]
    """scikit-learn lets `__init__` set no public attribute that is not in its signature."""

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("_keywords", ()):
            return self._keywords[name]
        return object.__getattribute__(self, name)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """scikit-learn keeps the names that start or end with an underscore for other things."""
        public = {name: value for name, value in vars(self).items() if name == name.strip("_")}
        return self._keywords | public

    def set_params(self, **settings: Any) -> Self:
        for name, value in settings.items():
            setattr(self, name, value)
        return self

    def _train(self, inputs: Any, targets: Any, kind: str) -> None:
        names = list(getattr(self, "feature_names_in_", ())) or None
        self.run_ = train(inputs, targets, **{"targets": kind, "names": names} | self.get_params())

    def _answers(self, inputs: Any) -> Answers:
        check_is_fitted(self, "run_")
        patterns, _ = patterns_of(validate_data(self, inputs, reset=False))
        return self.run_.answers_to(patterns)


def _gives_probabilities(classifier: "Classifier") -> bool:
    if hasattr(classifier, "run_"):
        return predictions.has_probabilities(classifier.run_.document.problem)
    record = record_of(classifier.rule)
    if record.family != "gradient":
        return False
    activation = classifier.get_params().get("activation") or record.choices["activation"][0]
    last = activation if isinstance(activation, str) else activation[-1]
    return last in _BOUNDED


def _decides_by_nets(classifier: "Classifier") -> bool:
    if hasattr(classifier, "run_"):
        return classifier.run_.document.problem.rule.by_nets
    return record_of(classifier.rule).by_nets


class Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """`Classifier("backprop", hidden=8)`. Once it is fitted, `run_` is its run."""

    def __init__(self, rule: Any = "perceptron", **settings: Any) -> None:
        self.rule = rule
        self._keywords = settings

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self.rule != "reward"  # It has one neuron.
        tags.classifier_tags.poor_score = self.rule == "hebb"  # It never corrects a mistake.
        return tags

    @in_words()
    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        self.classes_, firsts = np.unique(y, return_index=True)
        if len(self.classes_) < 2:
            raise Fault("needs_two_classes")
        self._train(X, y, "classes")
        problem = self.run_.document.problem
        labels = problem.scenario.patterns.labels
        # Where each of `classes_` is among the run's classes, which may be in another order.
        self._places = np.array([problem.coding.class_of(labels[first]) for first in firsts])
        if sorted(self._places) != list(range(len(self.classes_))):
            raise Fault("classes_merged", found=self.classes_.tolist(), classes=self.run_.classes)
        return self

    @in_words()
    def predict(self, X: Any) -> Any:
        """A pattern that the rule leaves undecided gets the class that its nets come nearest to."""
        answers = self._answers(X)
        problem = answers.problem
        given = answering.classify(problem, problem.unlabelled(answers.patterns), answers.weights)
        chosen = np.argsort(self._places)[given]
        if (undecided := given == NO_CLASS).any():
            chosen[undecided] = self._leads(answers).argmax(axis=1)[undecided]
        return self.classes_[chosen]

    def _leads(self, answers: Answers) -> Any:
        return predictions.leads(answers)[:, self._places]

    @available_if(_decides_by_nets)  # type: ignore[untyped-decorator]
    @in_words()
    def decision_function(self, X: Any) -> Any:
        leads = self._leads(self._answers(X))
        return leads[:, 1] - leads[:, 0] if len(self.classes_) == 2 else leads

    @available_if(_gives_probabilities)  # type: ignore[untyped-decorator]
    @in_words()
    def predict_proba(self, X: Any) -> Any:
        return predictions.probabilities(self._answers(X))[:, self._places]


class Regressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    """`Regressor("backprop", hidden=8)`. Once it is fitted, `run_` is its run."""

    def __init__(self, rule: Any = "delta", **settings: Any) -> None:
        self.rule = rule
        self._keywords = settings

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, multi_output=True, y_numeric=True)
        self._train(X, y, "numbers")
        return self

    @in_words()
    def predict(self, X: Any) -> Any:
        return np.array(self._answers(X).values(), float)

"""The rules inside scikit-learn's own tools, and against its own models."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_diabetes, load_iris, make_classification
from sklearn.linear_model import LinearRegression, Perceptron
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from perceptron_tui import Learner, outer, setting, where
from perceptron_tui.estimators import Classifier, Regressor

REFUSES_IN_OUR_WORDS = {"check_classifier_not_supporting_multiclass": "it wants its own sentence"}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("estimator", "expected_failures"),
    [
        (Classifier(max_epochs=20), {}),
        (Classifier("delta"), {}),
        (Classifier("hebb"), {}),
        (Classifier("lvq", max_epochs=3), {}),
        (Classifier("backprop", max_epochs=5), {}),
        (Classifier("reward", max_epochs=20), REFUSES_IN_OUR_WORDS),
        (Regressor(), {}),
        (Regressor("backprop", max_epochs=10), {}),
    ],
    ids=str,
)
def test_scikit_learns_own_checks(estimator, expected_failures):
    results = check_estimator(estimator, expected_failed_checks=expected_failures, on_skip=None)
    failed = {result["check_name"] for result in results if result["status"] == "xfail"}
    assert failed == set(expected_failures) and len(results) > 50


def test_each_fold_scores_as_scikit_learns_perceptron_does():
    inputs, classes = make_classification(120, 6, random_state=4)
    conventions = {"outputs": "bipolar", "tie": "undecided", "update": "target", "stop": "limit"}
    ours = Classifier(weights="zeros", max_epochs=5, **conventions)
    theirs = Perceptron(max_iter=5, tol=None, shuffle=False)
    scores = [
        cross_val_score(make_pipeline(StandardScaler(), model), inputs, classes).tolist()
        for model in (ours, theirs)
    ]
    assert scores[0] == scores[1] and len(set(scores[0])) > 1


def test_the_delta_rule_fits_about_as_least_squares_does():
    data = load_diabetes(return_X_y=True, scaled=False)
    ours, theirs = (model.fit(*data).score(*data) for model in (Regressor(), LinearRegression()))
    assert theirs - 0.02 < ours <= theirs


def test_a_students_rule_takes_its_own_settings_and_can_still_be_stepped():
    class Margin(Learner):
        margin = setting(1)

        def learn(self, x, target):
            signal = where(target * self.net <= self.margin, target, 0)
            self.w += outer(self.rate * signal, x)

    inputs, classes = load_iris(return_X_y=True)
    names = np.where(classes == 0, "setosa", "other")
    model = Classifier(Margin, outputs="bipolar").set_params(margin=30).fit(inputs, names)
    assert model.predict(inputs).tolist() == names.tolist()
    assert np.abs(model.decision_function(inputs)).min() > 30
    assert "margin" in str(model.run_.step(1))


def test_scikit_learn_is_optional():
    program = (
        "import sys, perceptron_tui as p; p.load('or').epochs; print('sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"

import csv
import io
import json

from helpers import run_of
from perceptron_tui.course.compare.experiment import parting


def test_a_row_per_run_and_a_summary_per_setting(cli):
    arguments = ("compare", "iris", "--vary", "rate=0.01,1", "--vary", "tie=high,low", "--runs", 3)
    result = json.loads(cli(*arguments, "--format", "json")[0])
    assert (len(result["runs"]), len(result["summary"])) == (12, 4)
    row = result["runs"][7]
    assert (row["settings"], row["seed"]) == ({"rate": "1", "tie": "high"}, 2)
    alone = json.loads(
        cli("run", "iris", "--rate", 1, "--tie", "high", "--seed", 2, "--format", "json")[0]
    )
    assert all(
        row[key] == alone[key] for key in ("start", "weights", "epochs", "updates", "outcome")
    )
    assert row["control_accuracy"] == alone["scores"]["control"]["accuracy"]
    assert result["summary"][0]["updates"] == sum(run["updates"] for run in result["runs"][:3]) / 3
    assert len(list(csv.DictReader(io.StringIO(cli(*arguments, "--format", "csv")[0])))) == 12
    assert "█" in cli(*arguments)[0]


def test_values_may_be_lists_or_have_decimal_commas(cli):
    for vary, values in (
        ("order=[1,2,3,4],[4,3,2,1]", ["[1,2,3,4]", "[4,3,2,1]"]),
        ("rate=0,5;1", ["0,5", "1"]),
    ):
        runs = json.loads(cli("compare", "or", "--vary", vary, "--format", "json")[0])["runs"]
        assert [next(iter(run["settings"].values())) for run in runs] == values


def test_paper_and_floating_point_part_at_the_first_different_output(cli):
    def outputs(rate, zero):
        w = [zero] * 3
        for x1, x2, target in [(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 1)] * 4:
            yield (output := int(w[1] * x1 + w[2] * x2 + w[0] >= 0))
            w = [v + rate * (target - output) * x for v, x in zip(w, (1, x1, x2), strict=True)]

    step = 1 + [a == b for a, b in zip(outputs(1, 0), outputs(0.1, 0.0), strict=True)].index(False)
    out = cli("compare", "and", "--rate", "0.1", "--vary", "arithmetic=exact,float")[0]
    assert f"They part at step {step}: net 0 gives 1 in the first, net ≈-2.78e-17 gives 0" in out


def test_runs_that_agree_do_not_part():
    assert parting(run_of("or"), run_of("or", arithmetic="float")) is None

import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.simulate import simulate
from bot.text import Refusal


def run(*arguments):
    app = typer.Typer()
    app.command()(simulate)
    arguments = ["--seed", 1, "--lang", "en", *arguments]
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def fields(*arguments):
    return json.loads(run("--json", *arguments), parse_constant=pytest.fail)


def test_json_has_the_stable_fields():
    found = fields("--density", "x^18(1-x)^10", "--lower", 0, "--upper", 1, "--step", 0.2)
    values = [found[name] for name in ("mean", "sd", "acceptance", "rhat")]
    assert values == pytest.approx([0.6333, 0.0866, 0.458, 1], abs=0.01)
    assert found["ess"] > 3000 and found["warnings"] == []


def test_a_stuck_run_is_still_strict_json():
    found = fields("--density", "Normal(0,1)", "--lower", "-inf", "--step", 1e30, "--draws", 50)
    assert (found["rhat"], found["ess"], found["support"]) == (None, None, [None, None])
    assert "stuck" in found["warnings"][0]


def test_two_variables_give_pairs():
    assert fields("--density", "banana")["mean"] == pytest.approx([0, 0.5], abs=0.12)


def test_plain_output_is_the_card_in_words():
    assert "(true 0.6333)" in run("--draws", 200)


@pytest.mark.parametrize(
    ("view", "name", "opening"),
    [
        ("default", "a.png", b"\x89PNG"),
        ("default", "a.csv", b"chain,draw,theta\n1,1,0."),
        ("compare", "a.png", b"\x89PNG"),
        ("walk", "a.png", b"\x89PNG"),
        ("animation", "a.gif", b"GIF89a"),
    ],
)
def test_each_view_can_be_saved(tmp_path, view, name, opening):
    assert fields("--view", view, "--draws", 100, "--out", tmp_path / name)["seed"] == 1
    assert (tmp_path / name).read_bytes().startswith(opening)


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(Refusal, match="cannot_write"):
        run("--draws", 20, "--out", tmp_path / "missing" / "a.csv")

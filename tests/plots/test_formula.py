import io

import pytest
from PIL import Image

from bot.plots.formula import typeset
from bot.plots.style import new_figure, to_png
from bot.text import Refusal

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "line",
    [
        r"\ln\alpha = \min\big(0, \ln p(\theta') - \ln p(\theta)\big)",
        r"\displaystyle r \ge 1 \implies \lvert x \rvert \le \tfrac12",
        r"$\textbf{x} \sim \operatorname{Beta}(19, 11)$",
        r"\text{后验} \propto 先验 \times e^{-\frac{x^2}{2}}",
    ],
)
def test_common_latex_is_typeset_on_an_opaque_ground(line, caplog):
    image = Image.open(io.BytesIO(typeset([line, "x"])))
    assert not image.has_transparency_data
    assert image.convert("L").getextrema()[0] < 100
    assert not caplog.records  # mathtext logs a missing glyph, and draws a box


@pytest.mark.parametrize(
    "lines",
    [[r"\frac{1"], [r"\nonsense"], ["x"] * 13, ["x" * 601], ["W" * 200], ["{" * 250 + "}" * 250]],
)
def test_what_cannot_be_typeset_is_refused(lines):
    with pytest.raises(Refusal, match=r"^plots\."):
        typeset(lines)


def test_dollar_signs_in_a_label_are_not_maths():
    figure = new_figure(1)
    figure.text(0, 0.5, r"小明 $\frac{$ θ¹⁸")
    assert to_png(figure).startswith(b"\x89PNG")

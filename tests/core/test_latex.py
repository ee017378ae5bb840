import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from adapters.pictures.formulas import picture_of
from bot.routing.turn import compose
from core.agent.replies import styled
from core.language.latex import readable


@pytest.mark.parametrize(
    ("text", "written", "is_drawn"),
    [
        (r"$x^2 + y_1 \le \pi$", "x² + y₁ ≤ π", False),
        (r"解得 \(x = \frac{1}{2}\)。", "解得 x = 1/2。", False),
        (r"$\frac{a+b}{c}$", "(a+b)/c", False),
        (r"$\frac{1}{2}x$ and $\frac{1}{2x}$", "(1/2)x and 1/(2x)", False),
        (r"$\sqrt{b^2-4ac}$, $\sqrt[3]{8}$, $\sqrt{2}x$", "√(b²-4ac), ³√8, √(2)x", False),
        (r"$f'(x) = 2\sin x \cdot e^{-x}$", "f′(x) = 2 sin x · e⁻ˣ", False),
        (r"$x \in \mathbb{R}$", "x ∈ ℝ", False),
        (r"[$]\alpha[/$] or \frac{3}{4}", "α or 3/4", False),
        (r"$$\int_0^1 x\,dx$$", "∫₀¹ x dx", True),
        (r"$\lim_{x \to 0} \frac{\sin x}{x}$", "lim_(x→0) (sin x)/x", True),
        ("\\[\n\\begin{pmatrix} 1 & 2 \\\\ 3 & 4 \\end{pmatrix}\n\\]", "(1, 2; 3, 4)", True),
        (r"$\unheardof{x}$", "unheardofx", False),
    ],
)
def test_a_formula_is_written_in_unicode_and_a_tall_one_is_drawn_too(text, written, is_drawn):
    shown, drawn = readable(text)
    assert (shown, bool(drawn)) == (written, is_drawn)


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and then $10.",
        "$5-$10, or US$ 7 and HK$ 50",
        "价格从$5涨到$10",
        "echo $HOME/$USER $MY_PATH:$PATH",
        r"C:\Users\sum\pi and D:\times",
        r"`$x^2$` is code",
        r"match \(\d+\) in a pattern",
    ],
)
def test_money_paths_and_code_stay_as_they_are(text):
    assert readable(text) == (text, [])


def test_a_models_markdown_leaves_its_formulas_alone():
    reply = compose(styled("**So** $a*b*c$ is\n$$\n- x^2\n$$\n```\n$\\frac{1}{2}$\n```"))
    assert reply.text == "So a*b*c is\n- x²\n$\\frac{1}{2}$"


PIECES = [
    *"{}^_$&[]x1 中",
    r"\frac",
    r"\sqrt",
    r"\left(",
    r"\right)",
    r"\begin{cases}",
    r"\end{cases}",
    "\\\\",
    "\\",
    r"\text",
    r"\int",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_broken_latex_is_still_shown_and_drawn(source):
    assert readable(f"see $${source}$$")[0].startswith("see ")
    width, height = Image.open(io.BytesIO(picture_of([source]))).size
    assert width < 20 * height and width + height < 10_000


def test_deep_nesting_is_cut_short():
    assert readable("$" + r"\sqrt{" * 200 + "x" + "}" * 200 + "$")[0].startswith("√")

from hypothesis import given
from hypothesis import strategies as st

from bot.text.markup import Span, Style, bold, code, from_markdown, plain, shorten, spans


def test_authored_markdown_becomes_spans():
    assert list(spans(from_markdown("a **b** `c*d` `/quiz`\n```py\nx\n```"))) == [
        Span(Style.PLAIN, "a "),
        Span(Style.BOLD, "b"),
        Span(Style.PLAIN, " "),
        Span(Style.CODE, "c*d"),
        Span(Style.PLAIN, " "),
        Span(Style.COMMAND, "quiz"),
        Span(Style.PLAIN, "\n"),
        Span(Style.BLOCK, "x"),
    ]


@given(st.text(alphabet="a*`<@\ufdd0\ufdd3\ufdd6\ufddf", min_size=1))
def test_users_text_cannot_forge_or_leave_a_style(typed):
    assert {span.style for span in spans(plain(typed))} <= {Style.PLAIN}
    assert {span.style for span in spans(code(typed))} <= {Style.CODE}


def test_shortening_closes_the_span_it_cuts():
    cut = shorten(bold("abcdefgh"), 6)
    assert len(cut) == 6
    assert list(spans(cut + " rest")) == [Span(Style.BOLD, "abc…"), Span(Style.PLAIN, " rest")]

"""A model's Markdown, as a learner sees it."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.agent.replies import styled
from core.chat import Reply, Span, Style

SHOWN_AS = {
    Style.PLAIN: "{}",
    Style.BOLD: "B⟨{}⟩",
    Style.ITALIC: "I⟨{}⟩",
    Style.STRIKE: "S⟨{}⟩",
    Style.CODE: "C⟨{}⟩",
}
LESSON = """## Present perfect 现在完成时

**注意：**use *have* + `V3`, not ~~have went~~.

1. She ___ (go) home.
   - 是**“已经”**的意思

```
I have gone  # 2*3
```
Done!"""


def shown(text):
    return "".join(SHOWN_AS[span.style].format(span.text) for span in styled(text))


def letters(text):
    return "".join(filter(str.isalnum, text))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("**a** *b* ~~c~~ `d`", "B⟨a⟩ I⟨b⟩ S⟨c⟩ C⟨d⟩"),
        ("**注意：**这里", "B⟨注意：⟩这里"),
        ("是**“落后”**的意思", "是B⟨“落后”⟩的意思"),
        ("**甲：**一，**乙：**二", "B⟨甲：⟩一，B⟨乙：⟩二"),
        ("不说~~“很喜欢了”~~哦", "不说S⟨“很喜欢了”⟩哦"),
        ("**Note: **this", "B⟨Note: ⟩this"),
        ("这是 ** 重点 ** 内容", "这是 B⟨ 重点 ⟩ 内容"),
        ("walk**ed**, un**believ**able", "walkB⟨ed⟩, unB⟨believ⟩able"),
        ("**a****b**", "B⟨ab⟩"),
        ("***both***", "B⟨both⟩"),
        ("**use *a* or `b`**", "B⟨use ⟩I⟨a⟩B⟨ or ⟩C⟨b⟩"),
        ('*go*/*went*, *"Hi!"*', 'I⟨go⟩/I⟨went⟩, I⟨"Hi!"⟩'),
        ("`**a**` and ``a`b``", "C⟨**a**⟩ and C⟨a`b⟩"),
        ("**https://example.com/a_b**", "B⟨https://example.com/a_b⟩"),
        ("# Title\n### **Bold** C#\ntext", "B⟨Title⟩\nB⟨Bold C#⟩\ntext"),
        ("- a\n  * **b**\n        - c", "• a\n  • B⟨b⟩\n        • c"),
        ("Try:\n    - a\r\n-   b", "Try:\n    • a\r\n• b"),
        ("```python\n# a\n  - **b**\n\n```\n**c**", "# a\n  - **b**\n\nB⟨c⟩"),
        ("1. Run:\n    ```c++\n    x\n    ```\n2. Stop", "1. Run:\n    x\n2. Stop"),
        ("~~~\n*a*\n~~~", "*a*"),
        ("````\n```\na\n```\n````", "```\na\n```"),
        ("```markdown\n# Title\n```", "B⟨Title⟩"),
        ("```I have gone\n```", "I have gone"),
        ("```你好\n```", "你好"),
        ("```gone```", "C⟨gone⟩"),
        ("```py\nx", "x"),
        ("See ```\nx\n```\n**a**\n```py\ny\n```", "See ```\nx\nB⟨a⟩\ny"),
    ],
)
def test_marks_become_styles(written, expected):
    assert shown(written) == expected


@pytest.mark.parametrize(
    "text",
    [
        "She ___ home, and ___ tea. ____\n___",
        "snake_case, _private_ and __init__",
        "2*3*4, 长*宽*高 and (a+b)*(c+d)*(e+f)",
        "a * b * c",
        "f(*args, **kwargs) and *.py,*.txt",
        "x<2, <b>y</b> &amp; &#65;",
        r"\(x^*\), \frac{a_1}{b_2}, \*a\*, C:\new\\" + "\nend\\\n",
        "[a](https://example.com/a_b_c) ![b](c.png) <https://example.com/~a?b=1&copy=2>",
        "[a]: https://example.com",
        "3. three\n3. three\n10) ten",
        "  12\n+ 30\n-5",
        "\n\na  \n\n\n\tb\r\n    # c\0\n",
        "> quoted\n\nTitle\n===\n---\n* * *\n| a | b |\n|---|---|",
        "#\n#1 and #tag",
        "好的~ 加油~\n~~~好的~~~",
        "**one\ntwo** `three\nfour`",
    ],
)
def test_all_else_stays_as_typed(text):
    assert styled(text) == (Span(text),)


def test_a_draft_cut_anywhere_keeps_its_words():
    assert styled("") == ()
    for end in range(len(LESSON) + 1):
        assert letters(Reply(styled(LESSON[:end])).text) == letters(LESSON[:end])


@pytest.mark.parametrize("piece", ["*", "*a ", "**a *b ", "~~", "`a``", "[", "- ", "1. ", "```a\n", "# a\n"])
def test_a_long_run_of_one_mark_loses_no_text(piece):
    text = piece * (20_000 // len(piece)) + " end"
    assert Reply(styled(text)).text.endswith("end")


MARKS = [
    "*",
    "**",
    "_",
    "~~",
    "~~~",
    "`",
    "```",
    "# ",
    "- ",
    "1. ",
    "> ",
    "\\",
    "&",
    ";",
    "<",
    "[",
    "](",
    ")",
]
TEXT = ["\n", "\n", "\r", " ", "    ", "\t", "：", "“", "7", "é", "落后"]


# No piece begins with an ASCII letter, so a fence's only language is the one given here.
@given(st.lists(st.sampled_from([*MARKS, *TEXT, "(word", "\n```python\n"]), max_size=40).map("".join))
def test_no_letter_or_digit_is_lost_but_the_name_of_a_language(text):
    spans = styled(text)
    assert letters(Reply(spans).text).replace("python", "") == letters(text).replace("python", "")
    assert all(span.text for span in spans)


def test_the_parser_is_not_imported_until_it_is_needed():
    script = "import sys, core.agent.replies; print('markdown_it' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"

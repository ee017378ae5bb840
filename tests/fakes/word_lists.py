"""One deck of words, written out in each layout that learners share. The entries are model-written."""

import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl


class Word(NamedTuple):
    text: str
    reading: str
    parts: tuple  # Each part of speech, with its senses.

    @property
    def lines(self):
        return [f"{part} {'；'.join(senses)}" for part, senses in self.parts]

    @property
    def meaning(self):
        return " ".join(self.lines)


def word(text, reading, *parts):
    return Word(text, reading, tuple((part.split()[0], tuple(part.split()[1:])) for part in parts))


WORDS = [
    word("harvest", "ˈhɑːvɪst", "n. 收获 收成", "vt. 收割"),
    word("fragile", "ˈfrædʒaɪl", "adj. 易碎的 脆弱的"),
    word("egg", "eɡ", "n. 蛋"),
    word("give up", "ɡɪv ʌp", "v. 放弃 戒掉"),
    word("well-being", "ˌwelˈbiːɪŋ", "n. 幸福 安康"),
    word("o'clock", "əˈklɒk", "adv. ……点钟"),
    word("borrow", "ˈbɒrəʊ", "vt. 借入 借用"),
    word("seldom", "ˈseldəm", "adv. 很少 难得"),
    word("unit", "ˈjuːnɪt", "n. 单位 单元"),
    word("ladder", "ˈlædə", "n. 梯子 (晋升的)途径"),
    word("melt", "melt", "vi. 融化", "vt. 使融化 使软化"),
    word("beneath", "bɪˈniːθ", "prep. 在……下方"),
    word("Arctic", "ˈɑːktɪk", "adj. 北极的", "n. 北极"),
    word("list", "lɪst", "n. 清单", "vt. 列出"),
]


def _lines(form, between="\n", title=""):
    return lambda words: title + between.join(form(number, each) for number, each in enumerate(words, 1))


def _table(header, row, **options):
    def write(words):
        csv.writer(text := io.StringIO(), **options).writerows(
            [header] * bool(header) + [row(number, each) for number, each in enumerate(words, 1)]
        )
        return text.getvalue()

    return write


def _numbered(each):
    def senses(listed):
        return " ".join(f"{n}. {sense}" for n, sense in enumerate(listed, 1)) if listed[1:] else listed[0]

    return " ".join(f"{part} {senses(listed)}" for part, listed in each.parts)


def _wrapped(each):
    return f"{each.text} [{each.reading}] " + each.meaning.replace("；", "；\n    ")


def _glued(each):
    return "".join(line.replace(" ", "", 1) for line in each.lines)


def word_file(paragraphs=(), rows=()):
    def paragraph(text):
        return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"

    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    body = (
        "".join(map(paragraph, paragraphs))
        + f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as file:
        file.writestr(
            "word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        )
    return saved.getvalue()


def sheet(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def kindle(*looked_up):
    """Each is the form that was met, its stem, its language and its sentence."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE WORDS (id TEXT PRIMARY KEY, word TEXT, stem TEXT, lang TEXT)")
        database.execute("CREATE TABLE LOOKUPS (id TEXT PRIMARY KEY, word_key TEXT, usage TEXT)")
        for number, (met, stem, language, usage) in enumerate(looked_up):
            database.execute(
                "INSERT OR IGNORE INTO WORDS VALUES (?, ?, ?, ?)", (f"{language}:{met}", met, stem, language)
            )
            database.execute("INSERT INTO LOOKUPS VALUES (?, ?, ?)", (number, f"{language}:{met}", usage))
        database.commit()
        return database.serialize()


def _youdao(words):
    items = (
        f"<item><word>{escape(each.text)}</word><trans><![CDATA[{chr(10).join(each.lines)}]]></trans>"
        f"<phonetic><![CDATA[[{each.reading}]]]></phonetic><tags></tags><progress>1</progress></item>"
        for each in words
    )
    return f"<wordbook>{''.join(items)}</wordbook>"


def _nested(each):
    senses = [{"pos": part.rstrip("."), "tranCn": "；".join(listed)} for part, listed in each.parts]
    content = {"word": {"content": {"usphone": each.reading, "trans": senses}}}
    return json.dumps({"wordRank": 1, "headWord": each.text, "content": content})


def _plain(each):
    return f"{each.text} [{each.reading}] {each.meaning}"


ECDICT_HEADER = [
    "word",
    "phonetic",
    "definition",
    "translation",
    "pos",
    "collins",
    "oxford",
    "tag",
    "bnc",
    "frq",
]


def ecdict(words, tags=lambda number: ""):
    def row(number, each):
        return [
            each.text,
            each.reading,
            "n. in English",
            "\\n".join(each.lines),
            "n:100",
            "",
            "",
            tags(number),
            0,
            100 - number,
        ]

    return _table(ECDICT_HEADER, row)(words)


LAYOUTS = {
    "glued": _lines(lambda _, w: f"{w.text} [{w.reading}] {_glued(w)}", title="核心词汇表\n(共 9 词)\n\nA\n"),
    "aligned": _lines(lambda _, w: f"{w.text:18}{f'[{w.reading}]':20}{w.meaning}"),
    "slashes and stars": _lines(lambda n, w: f"{n}. {'*' * (n % 2)}{w.text} /{w.reading}/ {w.meaning}"),
    "units": _lines(lambda n, w: f"Unit {n}\n" * (n % 3 == 1) + f"★{w.text}\t[{w.reading}]\t{w.meaning}"),
    "numbered senses": _lines(lambda _, w: f"{w.text} [{w.reading}] {_numbered(w)}"),
    "wrapped": _lines(lambda _, w: _wrapped(w)),
    "blocks": _lines(lambda _, w: "\n".join([w.text, f"[{w.reading}]", *w.lines]), "\n\n"),
    "accents": _lines(lambda _, w: f"{w.text} 英[{w.reading}] 美[{w.reading}] {w.meaning} p.12"),
    "youdao text": _lines(lambda n, w: "\n".join([f"{n}, {w.text}  [{w.reading}]", *w.lines])),
    "tabs": _table(None, lambda _, w: [w.text, f"[{w.reading}]", w.meaning], delimiter="\t"),
    "two cells": _table(None, lambda _, w: [f"{w.text} [{w.reading}]", w.meaning]),
    "eudic": _table(
        ["#", "单词", "音标", "解释", "笔记"],
        lambda n, w: [n, w.text, f"英:/{w.reading}/ 美:/{w.reading}/", "<br>".join(w.lines), ""],
    ),
    "ecdict": ecdict,
    "youdao": _youdao,
    "json": lambda words: json.dumps(
        [{"name": w.text, "trans": w.lines, "usphone": w.reading} for w in words],
        ensure_ascii=False,
        indent=1,
    ),
    "nested json": _lines(lambda _, w: _nested(w)),
    "markdown": _lines(
        lambda _, w: f"| **{w.text}** | /{w.reading}/ | {'<br>'.join(w.lines)} |",
        title="# 我的单词\n\n| 单词 | 音标 | 释义 |\n|:--|---|--:|\n",
    ),
    "obsidian": _lines(
        lambda _, w: f"{w.text} [{w.reading}]:::{w.meaning}\n<!--SR:!2027-01-01,3,250-->",
        title="#flashcards\n",
    ),
    "word paragraphs": lambda words: word_file(["第一单元", *map(_plain, words)]),
    "word table": lambda words: word_file(
        ["Word list"], [("单词", "音标", "词义"), *((w.text, w.reading, w.meaning) for w in words)]
    ),
    "sheet": lambda words: sheet([n, w.text, f"/{w.reading}/", w.meaning] for n, w in enumerate(words, 1)),
    "sheet of lines": lambda words: sheet([_plain(w)] for w in words),
}

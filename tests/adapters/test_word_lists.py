import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.decks.cells import decode
from adapters.decks.choosing import Ambiguous
from adapters.decks.guessing import read_with_care
from adapters.decks.reading import read_deck
from adapters.documents.reading import text_of
from core.errors import Refusal
from core.language.bilingual import built_in
from tests.fakes import documents
from tests.fakes.word_lists import LAYOUTS, WORDS, kindle, sheet, word_file


def read(content):
    return read_with_care(content.encode() if isinstance(content, str) else content, {}, built_in)


def sides(content):
    return [(card.text, card.meaning) for card in read(content).cards]


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=25)
@given(
    words=st.lists(st.sampled_from(WORDS), min_size=3, unique=True),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    ending=st.sampled_from(["\n", "\r\n"]),
)
def test_a_deck_reads_back_the_same_in_every_layout(layout, words, encoding, ending):
    written = LAYOUTS[layout](words)
    if isinstance(written, str):
        written = written.replace("\r\n", "\n").replace("\n", ending).encode(encoding)
    cards = read(written).cards
    assert [(card.text, card.reading, card.meaning) for card in cards] == [
        (word.text, word.reading, word.meaning) for word in words
    ]
    assert {(card.text_language, card.meaning_language) for card in cards} == {("en", "zh")}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_layout_is_taken_for_prose_in_chat(layout):
    written = LAYOUTS[layout](WORDS)
    name = "a.docx" if layout.startswith("word") else "a.xlsx" if layout.startswith("sheet") else "a.md"
    assert text_of(name, written.encode() if isinstance(written, str) else written) is None


@pytest.mark.parametrize(
    ("line", "text", "others", "reading", "meaning"),
    [
        ("colo(u)r [ˈkʌlə] n.颜色", "color", ("colour",), "ˈkʌlə", "n. 颜色"),
        ("analyse/analyze vt 分析", "analyse", ("analyze",), "", "vt. 分析"),
        ("ride (rode, ridden) [raɪd] v.骑", "ride", (), "raɪd", "v. 骑 (rode, ridden)"),
        ("bank2 n.河岸", "bank", (), "", "n. 河岸"),
        ("p.m. (缩)下午", "p.m.", (), "", "(缩)下午"),
        ("goods [ɡʊdz] n.[pl.]货物", "goods", (), "ɡʊdz", "n. [pl.]货物"),
        ("record n.[ˈrekɔːd]记录 v.[rɪˈkɔːd]录音", "record", (), "ˈrekɔːd; rɪˈkɔːd", "n. 记录 v. 录音"),
        ("double a.2 倍的", "double", (), "", "a. 2 倍的"),
        ("play n/v.①玩②演奏", "play", (), "", "n/v. 玩；演奏"),
        ("look forward to 期待，盼望", "look forward to", (), "", "期待，盼望"),
    ],
)
def test_an_entry_is_cut_into_its_parts(line, text, others, reading, meaning):
    card = read(f"{LAYOUTS['aligned'](WORDS[:4])}\n{line}").cards[-1]
    assert (card.text, card.alternatives, card.reading, card.meaning) == (text, others, reading, meaning)


def test_senses_between_semicolons_or_commas_stay_with_their_word():
    for mark in "；，;,":
        pairs = [(word.text, mark.join(("甲", "乙", "丙")[: 2 + n % 2])) for n, word in enumerate(WORDS)]
        assert sides("\n".join(map(" ".join, pairs))) == pairs


def test_examples_go_with_their_word_and_a_note_is_reported():
    reading = read(
        "harvest [ˈhɑːvɪst] n.收获\n例：We had a good harvest. 我们丰收了。\n【记】har+vest\n"
        "fragile [ˈfrædʒaɪl] a.易碎的\n  Glass is very fragile.\nego [ˈiːɡəʊ] n.自我\n"
    )
    assert [card.examples for card in reading.cards] == [
        ("We had a good harvest. 我们丰收了。",),
        ("Glass is very fragile.",),
        (),
    ]
    assert reading.cards[0].solution.startswith("【") and not any(row.problem for row in reading.rows)


def test_a_list_in_two_columns_gives_both():
    pairs = [(word.text, word.meaning) for word in WORDS[:8]]
    rows = [[*pairs[n], *pairs[n + 1]] for n in range(0, 8, 2)]
    assert sides(sheet([["单词", "释义"] * 2, *rows])) == pairs
    assert (
        sides("\n".join(f"{a} {b}    {c} {d}" for a, b, c, d in rows if " " not in c))
        == pairs[:2] + pairs[4:]
    )


@pytest.mark.parametrize(
    "content",
    [
        "Words\nladder\n2. borrow\n\nqzxv\n",
        "ladder, borrow, qzxv, ladder",
        sheet([["ladder"], ["borrow"], ["qzxv"], ["egg"], ["egg"]]),
        '["ladder", "borrow", "qzxv", "egg", "egg"]',
    ],
    ids=range(4),
)
def test_bare_words_get_their_meanings_from_the_dictionary(content):
    reading = read(content)
    ladder, borrow = reading.cards[:2]
    assert (
        (ladder.text, ladder.reading) == ("ladder", "ˈlædər")
        and "梯" in ladder.meaning
        and "借" in borrow.meaning
    )
    assert "no-entry" in [row.problem.key for row in reading.rows if row.problem]
    assert reading.guesses == ("dictionary",) and reading.needs_an_answer


def test_kindle_gives_each_stem_with_its_last_sentence():
    met = [
        ("borrowed", "borrow", "en", "He borrowed it."),
        ("borrowed", "borrow", "en", "She borrowed more."),
        ("chien", "chien", "fr", "Le chien."),
    ]
    borrow, french = read_deck(kindle(*met), {})
    assert (borrow.card.text, borrow.card.examples) == (
        "borrow",
        ("She borrowed more.",),
    ) and "借" in borrow.card.meaning
    assert french.problem.key == "not-english-word"


def test_obsidian_says_which_way_a_card_is_asked():
    cards = read(
        "---\ntags: flashcards\n---\n# Biology\nWhat carries oxygen?::Haemoglobin\nrisk:::风险\n"
        "What is `std::move` for? :: It casts\n\nName two gases\n?\noxygen\nnitrogen\n\nOnly a note.\n"
    ).cards
    assert [(card.text, card.meaning, card.one_way) for card in cards] == [
        ("What carries oxygen?", "Haemoglobin", True),
        ("risk", "风险", False),
        ("What is std::move for?", "It casts", True),
        ("Name two gases", "oxygen nitrogen", True),
    ]


@pytest.mark.parametrize(
    "pairs",
    [
        [("std::vector", "动态数组"), ("std::map", "有序映射")],
        [("<br>", "换行标签 <br>"), ("\\n", "换行符 \\n")],
        [("What is TCP?", "A reliable transport protocol"), ("What is a port?", "A number for a service")],
        [("deadline", " the time by which it is due"), ("draft", " an early version of a text")],
        [("a[i]", "第 i 个元素"), ("and/or", "和/或"), ("modern art.", "现代艺术")],
    ],
)
def test_a_plain_table_needs_no_answer_and_its_text_stays(pairs):
    reading = read("\n".join(map(",".join, pairs)))
    assert [(card.text, card.meaning) for card in reading.cards] == [
        (one, other.strip()) for one, other in pairs
    ]
    assert not reading.needs_an_answer


@pytest.mark.parametrize(
    "content",
    [
        "Let's circle back on this, shall we?\n"
        "If you have time, send me the slides.\nWell, it depends on the budget.",
        "We met on Monday to go over the plan, and it went well.\n\nNobody had read the brief.\n",
        "Hi team,\n\nJust a heads-up that we are late, so we will have to push it back.\n\nThanks,\nWei",
        "1\n00:00:01,000 --> 00:00:03,000\nWell, let's see.\n\n"
        "2\n00:00:04,000 --> 00:00:05,000\n好，看看。\n",
        documents.docx(),
        documents.pdf(),
    ],
    ids=range(6),
)
def test_running_text_is_never_cut_into_cards(content):
    with pytest.raises(Refusal, match="is-running-text"):
        read(content)


def test_sentences_in_another_language_are_cut_only_as_a_guess():
    assert "commas" in read("今天天气很好，我们去公园吧。\n如果你有时间，就给我打电话。").guesses


def test_a_pdf_of_bare_words_is_a_list():
    assert [card.text for card in read(documents.pdf(["ladder", "borrow", "melt"])).cards] == [
        "ladder",
        "borrow",
        "melt",
    ]


@pytest.mark.parametrize(
    ("content", "first", "pair", "is_asked"),
    [
        ("spanish,english\nperro,dog\ngato,cat", ("perro", "", "dog"), ("es", "en"), False),
        ("English\tDeutsch\ndog\tHund\ncat\tKatze", ("Hund", "", "dog"), ("de", "en"), False),
        ("中文,法语\n狗,chien\n猫,chat", ("chien", "", "狗"), ("fr", "zh"), False),
        ("perro,dog\ngato,cat\nventana,window", ("perro", "", "dog"), ("es", "en"), True),
        ("fenêtre 窗户\nchien 狗\nvoiture 汽车", ("fenêtre", "", "窗户"), ("fr", "zh"), True),
        ("犬,いぬ,dog\n猫,ねこ,cat\n水,みず,water", ("犬", "いぬ", "dog"), ("ja", "en"), False),
        ("犬,dog\n食べる,to eat\n水,water", ("犬", "", "dog"), ("ja", "en"), False),
        (
            "単語,読み,意味\n勉強,べんきょう,学习\n手紙,てがみ,信",
            ("勉強", "べんきょう", "学习"),
            ("ja", "zh"),
            False,
        ),
        ("你好,nǐ hǎo,hello\n猫,māo,cat\n书,shū,book", ("你好", "nǐ hǎo", "hello"), ("zh", "en"), False),
        ("사과,apple\n책,book".encode("cp949"), ("사과", "", "apple"), ("ko", "en"), False),
        ("Chinese,中文\nSpanish,西班牙语", ("Chinese", "", "中文"), ("en", "zh"), False),
    ],
)
def test_a_deck_gets_its_languages_and_its_reading(content, first, pair, is_asked):
    reading = read(content)
    assert (reading.cards[0].text, reading.cards[0].reading, reading.cards[0].meaning) == first
    assert {(card.text_language, card.meaning_language) for card in reading.cards} == {pair}
    assert ("languages" in reading.guesses) == is_asked


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("apple,사과\nbook,책\n", "cp949"),
        ("risk,風險\nscope,範圍\n", "cp950"),
        ("eat,食べる\ndog,犬\n", "cp932"),
        ("dog,собака\ncat,кошка\n", "cp1251"),
        ("risk,风险\nscope,范围\n", "gbk"),
        ("We are about two days behind the schedule that we agreed on.\t落后\n" * 3, "gbk"),
        ("año,year\nniño,boy\n", "cp1252"),
    ],
)
def test_an_older_encoding_is_read_and_owned_up_to(text, encoding):
    reading = read(text.encode(encoding))
    assert decode(text.encode(encoding)) == text
    assert "encoding" in reading.guesses and not reading.needs_an_answer


def test_a_misread_encoding_always_needs_an_answer():
    assert read("risk,风险\nscope,范围\n".encode() + b"plan,\xff\n").needs_an_answer


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("<wordbook><item><word>R&D</word></item></wordbook>", "not-xml"),
        ('<!DOCTYPE x [<!ENTITY a "b">]>'.join(["<wordbook>", "</wordbook>"]), "not-xml"),
        ("<wordbook/>", "empty-file"),
        ('[{"name": "a", "trans": ["一"]},\n{"name": ', "not-json"),
        (kindle(), "empty-file"),
        (kindle(("a", "a", "en", ""))[:300], "package-broken"),
        (word_file(), "is-running-text"),
        (json.dumps([{"name": "a", "trans": ["一"]}] * 100_001), "too-many-rows"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_by_its_cause(content, key):
    with pytest.raises(Refusal, match=key):
        read(content)


PIECES = [
    "word",
    " ",
    "\n",
    "[ə]",
    "/",
    "n.",
    "中文",
    "；",
    ",",
    "\t",
    "::",
    "|",
    "---",
    "1. ",
    "*",
    "(",
    '"',
    "{",
    "[",
    "?",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_cards_a_question_or_a_reason(text):
    try:
        assert all(row.card or row.problem for row in read(text).rows)
    except (Refusal, Ambiguous) as told:
        assert told.args


def test_a_long_answer_is_kept_whole(shared):
    cards = read((shared / "decks/system-design.apkg").read_bytes()).cards
    longest = max(cards, key=lambda card: len(card.answer))
    assert len(cards) == 42 and len(longest.answer) > 3000 and "\n• " in longest.answer


@pytest.mark.parametrize("layout", LAYOUTS)
def test_line_ends_and_colour_codes_change_nothing(layout):
    written = LAYOUTS[layout](WORDS)
    if isinstance(written, str):
        assert sides(written.replace("\r\n", "\n").replace("\n", "\r")) == sides(written)
        assert sides(written.replace("\n", "\n\x1b[31m")) == sides(written)


def test_a_header_alone_is_no_run_of_words():
    with pytest.raises(Refusal, match="only-a-header"):
        read("word,phonetic,definition,translation,pos,tag")


@pytest.mark.parametrize("gap", [" ", "   "])
def test_words_side_by_side_are_parted_and_asked_about(gap):
    reading = read(f"river 河流{gap}stone 石头{gap}cloud 云\nwheat 小麦{gap}barn 谷仓{gap}goat 山羊")
    assert [card.meaning for card in reading.cards] == ["河流", "石头", "云", "小麦", "谷仓", "山羊"]
    assert reading.needs_an_answer


@pytest.mark.parametrize(
    ("line", "card"),
    [
        ("flash drive U盘", ("flash drive", "U盘")),
        ("3D printer 3D打印机", ("3D printer", "3D打印机")),
        ("plan B备用方案", ("plan B", "备用方案")),
        ("vitamin C 维生素C", ("vitamin C", "维生素C")),
    ],
)
def test_capitals_in_a_chinese_word_stay_with_it(line, card):
    assert sides(f"river 河流\n{line}\nstone 石头")[1] == card
    assert sides(f"河流 river\n{card[1]} {card[0]}\n石头 stone\n云 cloud")[1] == card


def among_entries(line, mark, above="运费"):
    entries = [
        "invoice 发票",
        "deposit 定金",
        f"freight {above}",
        "sample 样品",
        "customs 海关",
        "tariff 关税",
    ]
    entries = [entry.replace(" ", mark) for entry in entries]
    return "\n".join([*entries[:3], line, *entries[3:]])


@pytest.mark.parametrize("mark", [" ", " n. "])
@pytest.mark.parametrize(
    ("line", "card"),
    [
        ("装箱单 packing list", ("packing list", "装箱单")),
        ("CIF价 CIF price", ("CIF price", "CIF价")),
        ("4. 提单：bill of lading", ("bill of lading", "提单")),
        ("货物 cargo /ˈkɑːɡəʊ/", ("cargo", "货物")),
        ("货物 cargo n.", ("cargo", "n. 货物")),
        ("出口 vt. export", ("export", "vt. 出口")),
    ],
)
def test_an_entry_with_its_chinese_first_is_its_own_card_and_is_shown(mark, line, card):
    found = read(listed := among_entries(line, mark))
    assert sides(listed)[2:4] == [("freight", f"{mark}运费".strip()), card]
    assert "turned-round" in found.guesses and card[0] in [sample.text for sample in found.samples]
    assert not found.needs_an_answer


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("运费", "亦作 carriage"),
        ("运费", "同 carriage"),
        ("运费", "外贸 Foreign Trade"),
        ("运费", "    货运 cargo"),
        ("运费；", "货运 cargo"),
    ],
)
def test_a_reference_a_title_or_a_wrapped_line_is_not_turned_round(above, line):
    assert len(sides(among_entries(line, " n. ", above))) == 6


def test_a_spanish_textbooks_parts_of_speech_are_no_part_of_its_words():
    reading = read("Lección 2\nprofesor, ra m.f. 老师\nventana f. 窗户\nescribir tr. 写\nducharse prnl. 淋浴")
    assert [card.text for card in reading.cards] == ["profesor", "ventana", "escribir", "ducharse"]
    assert reading.cards[0].alternatives == ("profesora",) and reading.pair == ("es", "zh")


def test_a_japanese_textbooks_list_keeps_its_readings():
    reading = read(
        "第3课\n食堂（しょくどう）[名] 食堂\nのむ（飲む）[动1] 喝\n建物 たてもの ② 建筑物\nトイレ（名）厕所"
    )
    assert [(card.text, card.reading, card.meaning) for card in reading.cards] == [
        ("食堂", "しょくどう", "[名] 食堂"),
        ("飲む", "のむ", "[动1] 喝"),
        ("建物", "たてもの", "建筑物"),
        ("トイレ", "", "[名] 厕所"),
    ]
    assert reading.pair == ("ja", "zh") and reading.needs_an_answer


def test_questions_with_their_answers_below_become_cards():
    notes = "马原\n1. 真理的属性？\n答：\n1. 客观性\n2. 绝对性\n2. 哪个正确\nA. 甲\nB. 乙\n答案：B"
    assert sides(notes) == [("真理的属性？", "1. 客观性 2. 绝对性"), ("哪个正确 A. 甲 B. 乙", "B")]
    assert sides("Q: Why cache?\nA: Speed\nQ: Why shard?\nA: Size") == [
        ("Why cache?", "Speed"),
        ("Why shard?", "Size"),
    ]


def test_cards_of_one_line_beside_a_question_stay_their_own():
    assert sides("#flashcards\nriver::河流\nWhat is a vector\n?\nstd::vector\nstone:::石头") == [
        ("river", "河流"),
        ("What is a vector", "std::vector"),
        ("stone", "石头"),
    ]


def test_bare_words_of_another_language_are_refused_for_that_reason():
    with pytest.raises(Refusal, match="only-foreign-words"):
        read("ventana\nescribir\nperro\nmañana")


@pytest.mark.parametrize("mark", [" - ", " | ", "：", ",", "\t"])
def test_japanese_with_a_separator_is_no_guess(mark):
    reading = read(f"飲む{mark}喝\nトイレ{mark}厕所\n走る{mark}跑")
    assert [card.meaning for card in reading.cards] == ["喝", "厕所", "跑"] and not reading.needs_an_answer

"""Scene files, the rules of play, and what counts as a learner's own words."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.scene_files import BUILT_IN, built_in, read_scene
from core.agent.intents import intent_of
from core.cards import starter
from core.cards.model import Card
from core.learners.model import Learner
from core.review.model import Progress, StudyCard
from core.scenes import choosing, improvising, matching, phrases, play
from core.scenes.play import Said
from core.scenes.script import KINDS, BadScene, parse
from core.scenes.store import Part, Stage
from core.scenes.words import is_gibberish, own_words

SCENES = list(built_in().values())
TEXT = (BUILT_IN / "stand-up-running-late.toml").read_text(encoding="utf-8")
LEARNER = Learner(1, "", "en", "", 0)
CARDS = [StudyCard(card, Progress(1, 0)) for card in starter.read()]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["goal", "quote"]), inner),
    max_leaves=6,
)


def test_there_are_forty_scenes_in_both_languages_and_each_calls_for_cards():
    assert len(SCENES) == 40 and {scene.kind for scene in SCENES} == set(KINDS)
    for scene in SCENES:
        worded = [scene.title, scene.setting, scene.counterpart, *scene.goals.values()]
        assert all(text.zh for text in worded + [beat.hint for beat in scene.turns.values()])
        assert set(scene.themes) <= {studied.card.theme for studied in CARDS}
        assert len(choosing.called_for(scene, CARDS)) >= 4, scene.key


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.key)
def test_model_answers_are_taken_and_nothing_on_the_screen_is(scene):
    opening = play.opening(LEARNER, 0, scene, Part.SOLO)
    for name, beat in scene.turns.items():
        screen = play.on_screen(replace(opening, beat=name, line=beat.says), beat)
        answer = own_words(beat.moves[0].examples[0], *screen)
        assert not is_gibberish(answer) and matching.move_made(answer, beat, None) == 0, answer
        for text in (beat.says, beat.clarify, beat.hint.en, scene.setting.en, *opening.brief.goals.values()):
            own = own_words(text.upper(), *screen)
            move = None if is_gibberish(own) else matching.move_made(own, beat, None)
            assert move in (None, matching.ASKS_AGAIN) or not beat.moves[move].goal, text


@given(st.sampled_from(SCENES), st.randoms(use_true_random=False))
def test_any_way_through_a_scene_ends_in_four_to_eight_turns(scene, chance):
    rehearsal, earned = play.opening(LEARNER, 0, scene, Part.SOLO), set()
    for _ in range(40):
        moves = scene.turns[rehearsal.beat].moves
        number = chance.randrange(-2, len(moves))
        if number < 0:
            rehearsal = play.after_miss(rehearsal, scene, Said("x"), "en").rehearsal
        else:
            earned |= {moves[number].goal} if rehearsal.help < play.ANSWERED else set()
            rehearsal = play.after_move(rehearsal, scene, Said("x"), number).rehearsal
        if rehearsal.stage == Stage.ENDED:
            break
    assert rehearsal.is_whole and 4 <= rehearsal.step <= 8 and set(rehearsal.own_goals) == earned - {None}


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('next = "why"', 'next = "wyh"', '"wyh", which is no turn'),
        ('goal = "help"', 'goal = "hlep"', '"hlep", which is no goal'),
        ('goal = "help"\n', "", 'does not meet the goal "help"'),
        ('next = "guess"', 'next = "when"', "circle"),
        ('next = "guess"', 'next = "need"', 'no move leads to "guess"'),
        ('next = "why"', 'next = "need"', "fewer than 4 turns"),
        ("harder =", "hader =", "turns.start.hader: there is no such field"),
        ('goal = "help"', 'goal = "Help"', "turns.need.moves.1.goal: a name has"),
        ('kind = "stand-up"', 'kind = "party"', "kind: Input should be"),
        ('says = "What', "says = “What", "not TOML"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(old, new, fault):
    with pytest.raises(BadScene, match=re.escape(fault)):
        parse("own", TEXT.replace(old, new, 1))


@given(st.integers(0, TEXT.count("\n")), st.text(max_size=12))
@settings(max_examples=60)
def test_a_changed_line_gives_a_whole_scene_or_a_reason(place, line):
    lines = TEXT.split("\n")
    lines[place] = line
    try:
        assert len(list(parse("own", "\n".join(lines)).model_path())) >= 4
    except BadScene as fault:
        assert str(fault)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, ending):
    (tmp_path / "Own.TOML").write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_scene(tmp_path / "Own.TOML") == parse("own", TEXT)


def test_a_quoted_line_is_taken_out_and_the_reply_stays():
    screen = ["Morning. Are we still good for Friday?"]
    assert own_words("are we still good for friday? No, we're late.", screen) == "No, we're late."
    assert (
        own_words("Nice to meet you.", ["Nice to meet you."], ["Nice to meet you too."])
        == "Nice to meet you."
    )


def test_denying_what_a_move_says_does_not_make_it():
    beat = built_in()["stand-up-running-late"].turns["start"]
    for denial in ("We are not behind schedule at all.", "It isn't taking longer than we expected."):
        assert matching.move_made(denial, beat, None) != 0
    assert matching.move_made("We won't make Friday, I'm afraid.", beat, None) == 0


@pytest.mark.parametrize("nod", ["Yes.", "no", "ok thanks"])
def test_a_nod_meets_no_goal(nod):
    for beat in (beat for scene in SCENES[::3] for beat in scene.turns.values()):
        move = matching.move_made(nod, beat, None)
        assert move is None or not beat.moves[move].goal


@pytest.mark.parametrize(
    ("text", "slot", "sentence", "is_used"),
    [
        (
            "We're about two days behind schedule.",
            "We're about ___ behind schedule.",
            "we are about a week behind schedule",
            True,
        ),
        (
            "We're about two days behind schedule.",
            "We're about ___ behind schedule.",
            "We're about behind schedule.",
            False,
        ),
        ("I'm blocked by a bug.", "I'm blocked by ___.", "I'm not blocked by anything.", False),
        ("I'm blocked by a bug.", "I'm blocked by ___.", "I'm blocked by", False),
        ("Can we have a break?", "Can we have ___?", "Can we have more time?", False),
        ("touch base", "", "I touched base with the client.", True),
        ("touch base", "", "Don't touch the base.", False),
    ],
)
def test_what_counts_as_using_a_card(text, slot, sentence, is_used):
    assert (
        phrases.is_used_in(StudyCard(Card(1, 1, text, "x", slot=slot), Progress(1, 1)), sentence) == is_used
    )


@given(
    st.dictionaries(
        st.sampled_from(["say", "met", "over", "goals", "title", "quote", "smoother", "hint"]), JSON
    )
)
def test_whatever_a_model_writes_no_goal_is_met_without_a_quotation(said):
    rehearsal = play.opening(LEARNER, 0, built_in()["stand-up-running-late"], Part.SOLO)
    step = improvising.step_in(said | {"say": "Why is that?"}, rehearsal, Said("We are late."), "B1")
    assert not step.rehearsal.met and step.rehearsal.stage == Stage.PLAYING
    assert (
        improvising.set_up(said, LEARNER, 0, "B1") is None
        and improvising.smoother_in(said, rehearsal) is None
    )


@pytest.mark.parametrize(
    ("request_", "is_wanted"),
    [
        ("明天早上有站会，陪我练一下", True),
        ("我想模拟一场英文面试", True),
        ("帮我演练一下跟客户道歉", True),
        ("I have a demo tomorrow, can we rehearse the questions?", True),
        ("Let's do a mock interview", True),
        ("practise small talk with me please", True),
        ("周五要跟房东谈续租，能不能模拟一下", True),
        ("你来当客户吧", True),
        ("could we practice giving feedback", True),
        ("I want to practise my vocabulary", False),
        ("陪我练一下发音", False),
        ("我今天练了半小时口语", False),
        ("今天不想练口语", False),
        ("彩排用英语怎么说", False),
        ("what does rehearse mean", False),
        ("The rehearsal is on Monday.", False),
    ],
)
def test_asking_to_rehearse(request_, is_wanted):
    intent = intent_of(request_)
    assert (intent is not None and intent.name == "/rehearse") == is_wanted

"""Errors that Chinese speakers make, each put where a parse of a correct sentence has room for it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from spacy.tokens import Token

from core.language import lexicon
from core.language.inflection import Form, inflect
from core.language.patterns import Pattern as P
from training.grammar.labels import Mistake

Maker = Callable[[Token, Random], Iterator[Mistake | None]]
# Each maker, with how often it is chosen among those that a sentence has room for.
MAKERS: dict[Maker, float] = {}


def _confusions() -> dict[str, dict[str, list[str]]]:
    tables: dict[str, dict[str, list[str]]] = {}
    for line in (Path(__file__).parent / "confusions.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            table = tables.setdefault(line.strip("[]"), {})
        elif line and not line.startswith("#"):
            rights, _, wrongs = line.partition(":")
            table |= {right: wrongs.replace("_", "\xa0").split(" ")[1:] for right in rights.split()}
    return tables


CONFUSED = _confusions()
_PAST_CUES = {"yesterday", "ago", "last", "when", "earlier", "once", "then", "after", "until"}
_PRESENT_CUES = {"usually", "every", "always", "now", "often", "tomorrow", "next", "nowadays"}
_TIMES = {"today", "tomorrow", "yesterday", "tonight", "here", "there", "together", "again", "first", "well"}
_TAKES_EITHER = {"like", "love", "hate", "start", "begin", "continue", "prefer", "try"}
_FINITE = {"VBD", "VBZ", "VBP", "MD"}


def maker(weight: float) -> Callable[[Maker], Maker]:
    def register(make: Maker) -> Maker:
        MAKERS[make] = weight
        return make

    return register


def _end(token: Token) -> int:
    return token.idx + len(token)


def put(token: Token, wrong: str | None, pattern: P) -> Mistake | None:
    if wrong is None or wrong == token.lower_ or (token.lower_ in ("ca", "wo", "sha")):
        return None
    gap = " " if token.text.startswith("'") and not wrong.startswith("'") and wrong else ""
    return Mistake(token.idx, _end(token), gap + wrong.replace("\xa0", " "), pattern)


def drop(token: Token, pattern: P) -> Mistake | None:
    """`don't` without its `do` is `not`."""
    following = _next(token)
    if following.lower_ == "n't":
        return Mistake(token.idx, _end(following), "not", pattern)
    return None if following.text.startswith("'") else put(token, "", pattern)


def before(token: Token, extra: str, pattern: P) -> Mistake | None:
    if "'" in token.text or (token.i and not token.nbor(-1).whitespace_):
        return None
    return Mistake(token.idx, _end(token), f"{extra} {_inside(token)}", pattern)


def _inside(token: Token) -> str:
    """As it is written when it does not open the sentence."""
    return (
        token.text if token.i or token.pos_ == "PROPN" or token.text[1:] != token.lower_[1:] else token.lower_
    )


def exchanged(first: Token, middle: Token, last: Token, pattern: P) -> Mistake | None:
    """The words from `middle` to `last` go before those from `first`."""
    doc = first.doc
    whole = doc[first.i : last.i + 1]
    if not first.i < middle.i <= last.i or any(t.is_punct for t in whole) or len(whole) > 8:
        return None
    if any("'" in edge.text for edge in (first, middle, _next(last))):
        return None
    head = _inside(first) + doc[first.i : middle.i].text[len(first) :]
    return Mistake(first.idx, _end(last), f"{doc[middle.i : last.i + 1].text} {head}", pattern)


def _next(token: Token) -> Token:
    return token.doc[min(token.i + 1, len(token.doc) - 1)]


def _child(token: Token, *relations: str) -> Token | None:
    return next((child for child in token.children if child.dep_ in relations), None)


def _as(token: Token, form: Form) -> str | None:
    return inflect(token.lower_, form) if token.is_alpha else None


def _pick(table: str, word: str, random: Random) -> str | None:
    return random.choice(CONFUSED[table][word]) if word in CONFUSED[table] else None


def _confused(table: str, word: str, random: Random) -> str | None:
    """A rare word is seldom put for a common one, or the model would learn to doubt it everywhere."""
    wrong = _pick(table, word, random)
    share = 3 * lexicon.frequency(wrong or "") / max(lexicon.frequency(word), 1)
    return wrong if random.random() < max(share, 0.15) else None


def _is_bare(noun: Token) -> bool:
    is_phrase = noun.dep_ in ("dobj", "pobj", "nsubj", "attr") and noun.left_edge.pos_ in (
        "ADJ",
        "NOUN",
        "PROPN",
    )
    return is_phrase and not _child(noun, "det", "poss", "nummod")


def _is_mass(noun: Token) -> bool:
    return noun.tag_ == "NN" and noun.lower_ in CONFUSED["uncountable"]


@maker(8)
def missing_article(token: Token, random: Random) -> Iterator[Mistake | None]:
    """Before a plural or a mass noun, a sentence is often as good without it."""
    is_needed = (token.head.tag_ == "NN" and not _is_mass(token.head)) or _next(token).tag_ in ("JJS", "RBS")
    if token.lower_ in lexicon.ARTICLES and token.dep_ == "det" and (is_needed or random.random() < 0.15):
        yield drop(token, P.ARTICLE_MISSING)


@maker(4)
def extra_article(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.pos_ in ("NOUN", "PROPN") and _is_bare(token) and (token.tag_ != "NNS" or random.random() < 0.4):
        indefinite = "an" if token.left_edge.lower_[0] in "aeiou" else "a"
        article = random.choice(["the", "the", "the" if token.pos_ == "PROPN" else indefinite])
        yield before(
            token.left_edge,
            article,
            P.UNCOUNTABLE if article != "the" and _is_mass(token) else P.ARTICLE_EXTRA,
        )
    elif token.dep_ == "acomp" and token.tag_ == "JJ" and random.random() < 0.3:
        yield before(token.left_edge, "a", P.ARTICLE_EXTRA)
    elif token.lower_ in ("next", "last", "most", "my", "our") and token.head.left_edge == token:
        yield before(token, "the", P.ARTICLE_EXTRA) if random.random() < 0.3 else None


@maker(2)
def wrong_article(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.dep_ == "det":
        yield put(token, _pick("article", token.lower_, random), P.ARTICLE_WRONG)


@maker(6)
def missing_plural(token: Token, random: Random) -> Iterator[Mistake | None]:
    """After `the` or `my`, the singular is seldom an error."""
    opener = _child(token, "det", "poss")
    is_open = opener is not None and opener.lower_ not in ("these", "those", "all", "some", "both", "any")
    is_shown = _child(token, "nummod") or token.doc[token.left_edge.i - 1].lower_ == "of"
    if token.tag_ == "NNS" and (not is_open or is_shown or random.random() < 0.1):
        yield put(token, _as(token, Form.SINGULAR), P.PLURAL)


@maker(4)
def uncountable(token: Token, random: Random) -> Iterator[Mistake | None]:
    if _is_mass(token) and token.dep_ != "compound" and not token.lower_.endswith("s"):
        yield put(token, _as(token, Form.PLURAL) or f"{token.lower_}s", P.UNCOUNTABLE)


@maker(2.5)
def extra_plural(token: Token, random: Random) -> Iterator[Mistake | None]:
    opener = _child(token, "det")
    if (
        token.tag_ == "NN"
        and not _is_mass(token)
        and (
            (opener and opener.lower_ in ("a", "an", "every", "each", "another", "this", "that"))
            or ((token.dep_ == "compound" or _is_bare(token)) and random.random() < 0.3)
        )
    ):
        yield put(token, _as(token, Form.PLURAL), P.SINGULAR)
    elif token.lower_ in ("people", "children", "men", "women"):
        yield put(token, f"{token.lower_}s", P.SINGULAR)


@maker(5)
def agreement(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.tag_ in _FINITE and token.lower_ in CONFUSED["agreement"] and random.random() < 0.6:
        yield put(token, _pick("agreement", token.lower_, random), P.AGREEMENT)
    elif token.tag_ == "VBZ" and token.lemma_ != "be":
        yield put(token, _as(token, Form.BASE), P.AGREEMENT)
    elif token.tag_ == "VBP" and token.lemma_ != "be" and random.random() < 0.4:
        yield put(token, _as(token, Form.THIRD), P.AGREEMENT)


def _in_present(verb: Token, random: Random) -> str | None:
    if verb.lower_ in CONFUSED["present"]:
        return _pick("present", verb.lower_, random)
    subject = _child(verb, "nsubj")
    is_third = subject is not None and subject.morph.get("Number") == ["Sing"] and subject.lower_ != "i"
    return _as(verb, Form.THIRD if is_third and random.random() < 0.4 else Form.BASE)


@maker(9)
def tense(token: Token, random: Random) -> Iterator[Mistake | None]:
    """Only where the rest of the sentence shows the time."""
    said = {other.lower_ for other in token.doc}
    others = {other.tag_ for other in token.doc if other != token}
    if token.tag_ == "VBD" and (said & _PAST_CUES or "VBD" in others or random.random() < 0.12):
        yield put(token, _in_present(token, random), P.TENSE)
        if token.pos_ == "VERB" and said & {"yesterday", "ago", "last"}:
            helper = "has" if said & {"he", "she", "it"} else "have"
            yield put(token, f"{helper} {_as(token, Form.PARTICIPLE) or token.lower_}", P.TENSE)
    elif token.tag_ in ("VBP", "VBZ") and token.is_alpha:
        if (said & _PRESENT_CUES or others & {"VBP", "VBZ", "MD"}) and random.random() < 0.3:
            yield put(token, "were" if token.lower_ == "are" else _as(token, Form.PAST), P.TENSE)
        marker = _child(token, "mark", "advmod")
        if marker and marker.lower_ in ("if", "when", "until", "before", "once") and token.dep_ == "advcl":
            yield put(token, f"will {token.lemma_}", P.TENSE) if _next(token).lower_ != "n't" else None
    elif token.lemma_ in ("will", "would", "could") and token.tag_ == "MD":
        if token.lemma_ == "will" and said & {"tomorrow", "next", "soon", "if", "later"}:
            yield drop(token, P.TENSE) if _next(token).tag_ == "VB" else None
        elif token.lemma_ != "will" and "VBD" in others:
            yield (
                put(token, {"would": "will", "could": "can"}[token.lemma_], P.TENSE)
                if _next(token).lower_ != "n't"
                else None
            )


@maker(5)
def perfect(token: Token, random: Random) -> Iterator[Mistake | None]:
    verb = token.head
    if token.lemma_ == "have" and token.dep_ == "aux" and token.tag_ in ("VBP", "VBZ"):
        shows_span = any(t.lower_ in ("since", "for", "yet", "never", "ever", "already") for t in token.doc)
        if _next(token).lower_ == "been" and shows_span:
            subject = token.doc[token.i - 1].lower_
            be = "is" if token.tag_ == "VBZ" else {"i": "am"}.get(subject, "are")
            yield Mistake(token.idx, _end(_next(token)), f" {be}", P.TENSE)
        elif _next(token) == verb and shows_span:
            yield Mistake(token.idx, _end(verb), f" {verb.lemma_}", P.TENSE)
        elif _next(token).lower_ == "been" or _as(verb, Form.PAST):
            yield drop(token, P.AUXILIARY)


@maker(3)
def base_form(token: Token, random: Random) -> Iterator[Mistake | None]:
    helper = _child(token, "aux")
    if token.tag_ == "VB" and helper is not None:
        yield put(token, _as(token, random.choice([Form.PAST, Form.THIRD, Form.ING])), P.BASE_FORM)
        if helper.tag_ == "MD" and random.random() < 0.4:
            yield before(token, "to", P.BASE_FORM)
    elif token.tag_ == "VB" and token.head.lemma_ in ("let", "make") and token.dep_ == "ccomp":
        yield before(token, "to", P.BASE_FORM)


@maker(5)
def participle(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.tag_ == "VBN" or (token.dep_ == "acomp" and token.lower_.endswith("ed")):
        form = random.choice([Form.BASE] * 5 + [Form.PAST, Form.ING])
        yield put(token, _as(token, form), P.PARTICIPLE)
    elif token.tag_ == "VBD" and token.pos_ == "VERB" and random.random() < 0.05:
        made = token.lemma_.removesuffix("e") + "ed"
        yield None if lexicon.is_word(made) else put(token, made, P.TENSE)


@maker(3.5)
def continuous(token: Token, random: Random) -> Iterator[Mistake | None]:
    helper = _child(token, "aux")
    if token.tag_ == "VBG" and helper is not None:
        yield put(token, _as(token, Form.BASE), P.CONTINUOUS)
    elif token.tag_ == "VBP" and token.lemma_ in ("know", "need", "want", "understand", "like", "believe"):
        subject = token.doc[token.i - 1].lower_
        if subject in ("i", "we", "they", "you") and random.random() < 0.3:
            yield put(token, f"{'am' if subject == 'i' else 'are'} {_as(token, Form.ING)}", P.TENSE)


@maker(6)
def gerund(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.tag_ == "VBG" and not _child(token, "aux") and token.dep_ not in ("amod", "prep", "compound"):
        base = _as(token, Form.BASE)
        takes_either = token.head.lemma_ in _TAKES_EITHER
        with_to = token.dep_ == "xcomp" and not takes_either and random.random() < 0.6
        yield put(token, f"to {base}" if with_to and base else base, P.GERUND)


@maker(3)
def infinitive(token: Token, random: Random) -> Iterator[Mistake | None]:
    verb = _next(token)
    if token.tag_ == "TO" and verb.tag_ == "VB" and verb.head.lemma_ != "help":
        yield drop(token, P.INFINITIVE)
        takes_either = verb.head.lemma_ in _TAKES_EITHER
        if (ing := _as(verb, Form.ING)) and not takes_either and random.random() < 0.7:
            wrong = random.choice([ing, f"for {ing}", f"for {verb.text}"])
            yield Mistake(token.idx, _end(verb), wrong, P.INFINITIVE)


@maker(3.5)
def missing_be(token: Token, random: Random) -> Iterator[Mistake | None]:
    """`Are you ready?` is good speech without its first word."""
    if token.lemma_ == "be" and token.i > 0 and token.lower_ != "being":
        yield drop(token, P.BE_MISSING)


@maker(2)
def extra_be(token: Token, random: Random) -> Iterator[Mistake | None]:
    subject = _child(token, "nsubj")
    if token.pos_ != "VERB" or subject is None:
        return
    is_singular = subject.morph.get("Number") == ["Sing"]
    if token.tag_ in ("VBP", "VBZ"):
        yield before(token, {"i": "am"}.get(subject.lower_, "is" if is_singular else "are"), P.BE_EXTRA)
    elif token.tag_ == "VBD" and (not _child(token, "dobj", "ccomp", "xcomp") or random.random() < 0.3):
        yield before(token, "was" if is_singular else "were", P.BE_EXTRA)
    elif token.tag_ == "VB" and token.doc[token.i - 1].tag_ == "MD" and random.random() < 0.5:
        yield before(token, "be", P.BE_EXTRA)


@maker(3)
def auxiliary(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.dep_ == "aux" and token.lemma_ == "do" and token.tag_ != "VB":
        if token.i:
            yield drop(token, P.AUXILIARY)
        if random.random() < 0.4:
            yield put(token, _pick("auxiliary", token.lower_, random), P.AUXILIARY)
    elif token.i == 0 and token.lower_ in ("are", "is", "have", "has") and token.doc[-1].text == "?":
        yield put(token, _pick("auxiliary", token.lower_, random), P.AUXILIARY)


@maker(9)
def wrong_preposition(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.dep_ in ("prep", "agent", "dative") and token.pos_ == "ADP":
        yield put(token, _confused("preposition", token.lower_, random), P.PREPOSITION_WRONG)


@maker(3.5)
def missing_preposition(token: Token, random: Random) -> Iterator[Mistake | None]:
    is_common = token.lower_ in ("to", "for", "of", "in", "on", "at", "with", "about", "from")
    is_bound = token.head.i == token.i - 1 or random.random() < 0.4
    if token.pos_ == "ADP" and is_common and is_bound and token.dep_ != "prt":
        yield drop(token, P.PREPOSITION_MISSING)


@maker(3)
def extra_preposition(token: Token, random: Random) -> Iterator[Mistake | None]:
    edge = token.left_edge
    if token.dep_ == "dobj" and edge.i == token.head.i + 1:
        usual = _pick("after verb", token.head.lemma_, random)
        if usual or random.random() < 0.15:
            extra = usual or random.choice(["to", "to", "for", "with", "about", "of", "on", "in"])
            yield before(edge, extra, P.PREPOSITION_EXTRA)
    elif (
        token.dep_ in ("npadvmod", "advmod") and token.head.pos_ in ("VERB", "AUX") and edge.i > token.head.i
    ):
        extra = _pick("before adverb", edge.lower_, random)
        yield before(edge, extra, P.PREPOSITION_EXTRA) if extra else None
    elif token.lower_ in ("despite", "most", "many", "some") and _next(token).pos_ == "NOUN":
        yield before(_next(token), "of", P.PREPOSITION_EXTRA)


@maker(4)
def word_class(token: Token, random: Random) -> Iterator[Mistake | None]:
    others = {
        "JJ": (Form.NOUN, Form.NOUN, Form.ADVERB, Form.VERB),
        "RB": (Form.ADJECTIVE,),
        "NN": (Form.ADJECTIVE, Form.VERB),
        "VB": (Form.NOUN, Form.NOUN, Form.ADJECTIVE),
    }
    if token.tag_ in others and token.dep_ != "compound" and token.lower_ not in lexicon.FUNCTION_WORDS:
        wrong = _as(token, random.choice(others[token.tag_]))
        own = {"JJ": Form.ADJECTIVE, "RB": Form.ADVERB, "NN": Form.NOUN, "VB": Form.VERB}[token.tag_]
        if wrong and lexicon.frequency(wrong) > 1500 and inflect(wrong, own) == token.lower_:
            yield put(token, wrong, P.WORD_CLASS)


@maker(14)
def feeling(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.tag_ in ("JJ", "VBN", "VBG") and lexicon.lemmas(token.lower_) & CONFUSED["feeling"].keys():
        other = Form.ING if token.lower_.endswith("ed") else Form.PARTICIPLE
        yield put(token, _as(token, other), P.FEELING) if token.lower_.endswith(("ed", "ing")) else None


@maker(10)
def comparative(token: Token, random: Random) -> Iterator[Mistake | None]:
    has_than = any(other.lower_ == "than" for other in token.doc[token.i :])
    if token.tag_ in ("JJR", "RBR", "JJS") and token.lower_ not in ("more", "most", "less", "least"):
        adverb = "most" if token.tag_ == "JJS" else "more"
        yield before(token, adverb, P.COMPARATIVE)
        if positive := _as(token, Form.POSITIVE):
            yield put(token, positive if has_than else f"{adverb} {positive}", P.COMPARATIVE)
    elif token.lower_ == "more" and has_than and _next(token).pos_ in ("ADJ", "ADV"):
        yield drop(token, P.COMPARATIVE)
    elif token.lower_ == "than":
        yield put(token, random.choice(["then", "that", "as"]), P.COMPARATIVE)
    elif token.lower_ == "much" and _next(token).tag_ in ("JJR", "RBR"):
        yield put(token, "very", P.COMPARATIVE)


@maker(3)
def word_order(token: Token, random: Random) -> Iterator[Mistake | None]:
    """Chinese puts time, place and manner before the verb."""
    verb = token.head
    is_circumstance = token.dep_ in ("prep", "npadvmod") or (
        token.dep_ == "advmod" and token.lower_ in _TIMES
    )
    if verb.pos_ == "VERB" and is_circumstance and token.i > verb.i and _child(verb, "nsubj"):
        direct = _child(verb, "dobj")
        start = direct.left_edge if direct and random.random() < 0.3 else verb
        yield exchanged(start, token.left_edge, token.right_edge, P.WORD_ORDER)
    elif token.lower_ in ("always", "also", "never", "often", "usually", "still") and token.i > 1:
        if _next(token) == verb and verb.pos_ == "VERB":
            yield exchanged(token, verb, verb, P.WORD_ORDER)
        if token.nbor(-1).tag_ == "MD":
            yield exchanged(token.nbor(-1), token, token, P.WORD_ORDER)
    elif token.lower_ in ("enough", "else") and token.i:
        yield exchanged(token.nbor(-1), token, token, P.WORD_ORDER)
    elif token.dep_ == "amod" and _next(token) == verb and random.random() < 0.1:
        yield exchanged(token, verb, verb, P.WORD_ORDER)
    elif token.dep_ == "prt" and token.i - verb.i == 2 and token.nbor(-1).tag_ == "PRP":
        yield exchanged(token.nbor(-1), token, token, P.WORD_ORDER)


@maker(8)
def question_order(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.dep_ not in ("nsubj", "nsubjpass") or token.tag_.startswith("W"):
        return
    opening = token.doc[: token.left_edge.i]
    following = _next(token.right_edge)
    helpers = [t for t in opening[-2:] if t.pos_ == "AUX"]
    if helpers and helpers[0].i and token.doc[0].tag_.startswith("W"):
        yield exchanged(helpers[0], token.left_edge, token.right_edge, P.QUESTION_ORDER)
    elif token.head.dep_ in ("ccomp", "pcomp") and any(t.tag_.startswith("W") for t in opening[-2:]):
        if following.pos_ == "AUX":
            yield exchanged(token.left_edge, following, following, P.QUESTION_ORDER)
        elif following.tag_ == "VBP":
            yield before(token.left_edge, "do", P.QUESTION_ORDER)


@maker(1.5)
def pronoun(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.tag_ in ("PRP", "PRP$") and "'" not in _next(token).text:
        yield put(token, _pick("pronoun", token.lower_, random), P.PRONOUN)
        is_plural = token.lower_ in ("they", "them", "their")
        if is_plural and any(other.tag_ == "NNS" for other in token.doc[: token.i]):
            yield put(token, random.choice(["its", "his"]) if token.lower_ == "their" else "it", P.PRONOUN)
        elif token.lower_ in ("it", "its") and any(other.tag_ == "NN" for other in token.doc[: token.i]):
            yield put(
                token, {"PRP$": "their"}.get(token.tag_, "them" if "obj" in token.dep_ else "they"), P.PRONOUN
            )


@maker(2)
def missing_pronoun(token: Token, random: Random) -> Iterator[Mistake | None]:
    """`Sounds good` is good speech, so a first word goes only before `be`."""
    is_subject = token.dep_ == "nsubj" and (token.i > 0 or _next(token).lemma_ == "be")
    if token.tag_ == "PRP" and (
        (is_subject and (token.lower_ == "it" or random.random() < 0.3))
        or (token.dep_ == "dobj" and token.lower_ in ("it", "them"))
    ):
        yield drop(token, P.PRONOUN_MISSING)


@maker(25)
def double_link(token: Token, random: Random) -> Iterator[Mistake | None]:
    second = {"although": "but", "though": "but", "because": "so", "since": "so"}.get(token.lower_)
    if second and token.i == 0 and token.dep_ == "mark":
        comma = _next(token.head.right_edge)
        yield before(_next(comma), second, P.DOUBLE_LINK) if comma.text == "," else None


@maker(1.5)
def link(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.tag_ in ("WDT", "WP") and token.head.dep_ == "relcl":
        yield put(token, _pick("relative", token.lower_, random), P.LINK)
        if token.dep_.startswith("nsubj"):
            yield drop(token, P.LINK)
    elif token.dep_ == "mark" or token.tag_ in ("WP", "WRB") or token.lower_ == "despite":
        yield put(token, _pick("link", token.lower_, random), P.LINK)


@maker(12)
def there_be(token: Token, random: Random) -> Iterator[Mistake | None]:
    be = _next(token)
    if token.tag_ == "EX" and be.lemma_ == "be" and _next(be).lower_ != "n't":
        have = "had" if be.tag_ == "VBD" else random.choice(["have", "has"])
        yield put(be, have, P.THERE_BE)
        yield Mistake(
            token.idx, _end(be), random.choice([have, f"it {'had' if have == 'had' else 'has'}"]), P.THERE_BE
        )


@maker(2.5)
def very_verb(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.lower_ == "really" and _next(token).pos_ == "VERB":
        yield put(token, "very", P.VERY_VERB)
    elif token.tag_ in ("VBP", "VBZ") and token.lemma_ in CONFUSED["takes very"]:
        yield before(token, "very", P.VERY_VERB)


@maker(2)
def quantifier(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.dep_ in ("det", "amod", "advmod", "nummod"):
        yield put(token, _pick("quantifier", token.lower_, random), P.QUANTIFIER)


@maker(4)
def possessive(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.tag_ == "POS" and token.lower_ == "'s":
        yield put(token, "", P.POSSESSIVE)


@maker(4.5)
def word_choice(token: Token, random: Random) -> Iterator[Mistake | None]:
    wrong = _confused(token.pos_.lower(), token.lemma_, random) if token.pos_.lower() in CONFUSED else None
    forms = {"VBD": Form.PAST, "VBN": Form.PARTICIPLE, "VBG": Form.ING, "VBZ": Form.THIRD, "NNS": Form.PLURAL}
    if wrong and token.tag_ in forms:
        wrong = inflect(wrong, forms[token.tag_]) or wrong
    yield put(token, wrong, P.WORD_CHOICE)


@maker(1.2)
def extra_word(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.tag_ in _FINITE and (subject := _child(token, "nsubj")) and subject.pos_ == "NOUN":
        yield (
            before(token, "they" if subject.tag_ == "NNS" else "it", P.EXTRA_WORD)
            if subject.i < token.i
            else None
        )
    elif token.lemma_ in CONFUSED["doubled"] and _next(token).is_alpha:
        yield before(_next(token), str(_pick("doubled", token.lemma_, random)), P.EXTRA_WORD)
    elif token.i and token.is_alpha and random.random() < 0.05:
        yield before(
            token, random.choice(["that", "is", "to", "the", "have", "do", "can", "of", "it"]), P.EXTRA_WORD
        )


@maker(0.7)
def missing_word(token: Token, random: Random) -> Iterator[Mistake | None]:
    if token.i and (token.lemma_ in ("have", "do", "make", "take", "get", "go") and token.pos_ == "VERB"):
        yield drop(token, P.MISSING_WORD)
    elif token.lower_ in ("and", "as", "if", "than") and token.i:
        yield drop(token, P.LINK)

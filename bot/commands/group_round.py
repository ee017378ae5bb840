"""Playing a round."""

from bot import quiz_view as view
from bot.commands import comfort, voice
from bot.commands.group_day import ranking, stage_of, streak_line, take_part
from bot.registry import button, form, task, timer
from bot.services import Services
from bot.stage import Stage
from bot.turn import Handler, Turn
from core.cards.model import Card
from core.care.distress import InDanger
from core.chat import Incoming, Kind, Text, bold, lines, paragraphs
from core.db.engine import Tx
from core.errors import Refusal
from core.groups import membership, scores
from core.groups import rounds as rules
from core.groups.store import Round, answers, groups, members, rounds
from core.language.verdicts import Verdict
from core.learners.model import Learner
from core.marking import prompts
from core.marking.correction import correction
from core.marking.spoken import judge_spoken
from core.review.model import Progress, StudyCard
from core.review.store import find_card
from core.speech.model import Hearing


def _post_prompt(stage: Stage, round_: Round, card: Card, lead: Text = "") -> None:
    how = stage.t("round-how-aloud" if stage.group.voice_in_thread else "round-how", seconds=rules.SECONDS)
    question = [
        f"{round_.position + 1}/{len(round_.card_ids)}  ",
        view.question(stage.t, rules.prompt_for(card)),
    ]
    answer = stage.button("answer", "round.answer", round_.id, round_.position)
    sent = stage.say(paragraphs(lead, question, how), [answer], round_=round_)
    rules.start_clock(stage.tx, stage.group, round_, sent)


def _go_on(stage: Stage, round_: Round, start: int) -> None:
    round_, card = rules.next_card(stage.tx, round_, start)
    if card:
        _post_prompt(stage, round_, card)
        return
    ranked = ranking(stage.t, scores.round_scores(stage.tx, stage.group, round_))
    stage.say(paragraphs(lines(bold(stage.t("round-over")), ranked), streak_line(stage)), round_=round_)


def _reveal(stage: Stage, round_: Round) -> None:
    t, shown = stage.t, rules.reveal(stage.tx, stage.group, round_)
    counts = [
        f"{view.MARKS[verdict]} {shown.verdicts[verdict]}" for verdict in Verdict if shown.verdicts[verdict]
    ]
    is_last = round_.position + 1 == len(round_.card_ids)
    if shown.card:
        stage.say(
            paragraphs(
                lines(
                    [t("round-answer"), " ", bold(shown.card.text)],
                    "  ".join(counts) or t("nobody-answered"),
                    t("commonest-mistake", error=t(f"error-{shown.commonest_error}"))
                    if shown.commonest_error
                    else "",
                ),
                "" if is_last else ranking(t, scores.round_scores(stage.tx, stage.group, round_)),
            ),
            [stage.button("my-answer", "round.mine", round_.id, round_.position) if counts else None],
            round_=round_,
        )
    _go_on(stage, round_, round_.position + 1)


@button("round.start")
def start(turn: Turn) -> None:
    stage = stage_of(turn)
    round_ = rules.begin(turn.tx, stage.group, turn.event.place.message_id if turn.event.place else "")
    take_part(turn, stage.group)
    _go_on(stage, round_, 0)


@timer("round")
def ring(tx: Tx, event: Incoming) -> None:
    round_ = rounds.get(tx, int(event.action.partition(":")[2]))
    if round_ is None or round_.is_over:
        return
    stage = Stage(tx, groups.require(tx, round_.group_id))
    clock = rules.check_clock(tx, stage.group, round_, event.sent_at)
    if clock == rules.Clock.RESTARTED and (card := rules.card_at(tx, round_, round_.position)):
        _post_prompt(stage, round_, card, stage.t("round-resumed"))
    elif clock in (rules.Clock.UP, rules.Clock.RESTARTED):
        _reveal(stage, round_)


def _named_round(turn: Turn, index: int = 0) -> tuple[Stage, Round]:
    """The round that a button names, for a member or for someone who is in its channel."""
    round_ = rounds.get(turn.tx, turn.number(index))
    if round_ is None:
        raise Refusal("stale-button")
    group = groups.require(turn.tx, round_.group_id)
    if turn.event.place and membership.group_at(turn.tx, turn.event.place.group) == group:
        take_part(turn, group)
    elif not members.get(turn.tx, group.id, turn.learner.id):
        raise Refusal("not-a-member")
    return Stage(turn.tx, group), round_


def _after_answer(stage: Stage, round_: Round) -> None:
    if rules.can_reveal_early(stage.tx, round_):
        _reveal(stage, round_)


def _question(turn: Turn) -> str:
    _, round_ = _named_round(turn)
    if (
        round_.is_over
        or round_.position != turn.number(1)
        or not (card := rules.card_at(turn.tx, round_, round_.position))
    ):
        raise Refusal("too-late-for-round")
    return turn.t("ask-round-answer", cue=rules.prompt_for(card).cue)


@form("round.answer", _question, modal="your-answer")
def typed_answer(turn: Turn, text: str) -> None:
    try:
        with turn.all_or_nothing():
            stage, round_ = _named_round(turn)
            answer, card = rules.take_turn(turn.tx, round_, turn.number(1), turn.learner)
    except Refusal as refusal:  # Asking again, as a form would, cannot help.
        turn.say(turn.t.refusal(refusal))
        return
    prompt = rules.prompt_for(card)
    judged = prompts.judge(prompt, text)
    turn.say(turn.t("answer-taken"))
    if prompts.deserves_a_look(prompt, *judged, spoken=False):
        turn.consult("round-closer", f"{round_.id}:{answer.position}:{text}")
    else:
        rules.record(turn.tx, turn.learner, answer, card, judged, spoken=False)
        _after_answer(stage, round_)


@task("round-closer")
async def look_closer(services: Services, learner: Learner, event: Incoming) -> Handler:
    round_id, position, text = event.action.split(":", 2)
    card = await services.db.run(
        lambda tx: rules.card_at(tx, rounds.require(tx, int(round_id)), int(position))
    )
    prompt = card and rules.prompt_for(card)
    grade = prompt and await services.look_closer(prompt, text, prompts.judge(prompt, text)[0])

    def report(turn: Turn) -> None:
        round_, answer = (
            rounds.require(turn.tx, int(round_id)),
            answers.get(turn.tx, int(round_id), int(position), learner.id),
        )
        if answer and card and grade:
            rules.record(turn.tx, turn.learner, answer, card, (grade, text), spoken=False)
            if not round_.is_over:
                _after_answer(Stage(turn.tx, groups.require(turn.tx, round_.group_id)), round_)

    return report


def _round_answered(turn: Turn) -> Round | None:
    """The open round that a message answers: one whose prompt was out before the message was sent."""
    place = turn.event.place
    group = membership.group_at(turn.tx, place.group) if place else None
    round_ = rules.open_round(turn.tx, group) if group else rules.round_for(turn.tx, turn.learner.id)
    if round_ and not rules.was_asked_by(turn.tx, round_, turn.event.sent_at):
        raise Refusal("too-late-for-round")
    return round_


def take_text(turn: Turn) -> bool:
    if round_ := _round_answered(turn):
        turn.argument = f"{round_.id}:{round_.position}"
        typed_answer(turn, turn.event.text)
    return round_ is not None


def wants_note(tx: Tx, chat: str) -> bool:
    """Whether a voice note in a group's chat is an answer, and not people talking."""
    group = membership.group_at(tx, chat)
    return bool(group and group.voice_in_thread and rules.open_round(tx, group))


def take_note(turn: Turn) -> bool:
    if (round_ := _round_answered(turn)) is None:
        return False
    turn.argument = str(round_.id)
    _named_round(turn)
    _, card = rules.take_turn(turn.tx, round_, round_.position, turn.learner)
    voice.check_note_limits(
        turn, find_card(turn.tx, turn.learner.id, card.id) or StudyCard(card, Progress(0, 0))
    )
    turn.later("round-note", f"{round_.id}:{round_.position}", lane="hearing", most=voice.MOST_WAITING_NOTES)
    return True


def prompt_replied_to(event: Incoming) -> str:
    """The round and position of the prompt that a message in a group replies to, if it is one."""
    if event.replies_to is None or event.kind not in (Kind.TEXT, Kind.VOICE) or event.forwarded:
        return ""
    actions = (action.partition(":") for action in event.replies_to.actions)
    return next((argument for name, _, argument in actions if name == "round.answer"), "")


def take_reply(turn: Turn) -> None:
    if turn.event.kind == Kind.TEXT:
        typed_answer(turn, turn.event.text)
        return
    stage, round_ = _named_round(turn)
    if not stage.group.voice_in_thread:
        raise Refusal("round-voice-in-private")
    if round_.is_over or round_.position != turn.number(1) or not take_note(turn):
        raise Refusal("too-late-for-round")


@task("round-note")
async def spoken_answer(services: Services, learner: Learner, event: Incoming) -> Handler:
    round_id, position = map(int, event.action.split(":"))
    card = await services.db.run(lambda tx: rules.card_at(tx, rounds.require(tx, round_id), position))
    heard, trouble = Hearing("", 0), Refusal("say-again")
    try:
        if card and services.listener:
            prompt = rules.prompt_for(card)
            heard = await services.hear(event, prompt.language, prompt.spoken_forms)
    except Refusal as refusal:
        trouble = refusal

    def report(turn: Turn) -> None:
        answer = answers.get(turn.tx, round_id, position, learner.id)
        if answer is None or card is None:
            comfort.explain(turn, trouble if isinstance(trouble, InDanger) else Refusal("too-late-for-round"))
            return
        prompt = rules.prompt_for(card)
        if not (judged := judge_spoken(heard, prompt.language, lambda text: prompts.judge(prompt, text))):
            answers.remove(turn.tx, round_id, position, learner.id)
            comfort.explain(turn, trouble)  # Not raised, since that would bring the spent turn back.
            return
        rules.record(turn.tx, turn.learner, answer, card, judged, spoken=True)
        turn.say(lines(voice.heard_line(turn, heard), turn.t("answer-taken")))
        round_ = rounds.require(turn.tx, round_id)
        if not round_.is_over:
            _after_answer(Stage(turn.tx, groups.require(turn.tx, round_.group_id)), round_)

    return report


@button("round.mine")
def my_answer(turn: Turn) -> None:
    """After the reveal, a member's own verdict. Marking it changes their progress, never the score."""
    round_, position = rounds.get(turn.tx, turn.number()), turn.number(1)
    answer = answers.get(turn.tx, turn.number(), position, turn.learner.id)
    revealed = round_ and (round_.is_over or position < round_.position)
    if not (
        round_
        and revealed
        and answer
        and answer.verdict
        and (card := rules.card_at(turn.tx, round_, position))
    ):
        raise Refusal("no-answer-of-yours")
    t, verdict = turn.t, answer.verdict
    marks = (
        (Verdict.CORRECT, Verdict.PARTIAL, Verdict.WRONG) if verdict == Verdict.UNSURE else (Verdict.CORRECT,)
    )
    offered = [mark for mark in marks if mark != verdict and answer.review_id]
    turn.say(
        lines(
            f"{view.MARKS[verdict]} {t('you-said', text=answer.text[:500])}",
            "" if verdict == Verdict.CORRECT else correction(answer.text, card.text) or bold(card.text),
            t("mark-for-yourself") if offered else "" if answer.review_id else t("new-to-you"),
        ),
        [
            turn.button(f"i-was-{mark}".replace("correct", "right"), "mark", answer.review_id, mark)
            for mark in offered
        ],
    )

"""/syllabus: each subject's chapters or tasks."""

import re
import zlib

from bot.names import length_of
from bot.routing import hooks
from bot.routing.declarations import Manner
from bot.routing.payloads import Payload, Signal, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from core.chat import Kind, bold, italic, lines, paragraphs, shorten
from core.errors import Refusal
from core.language.durations import lengths_in
from core.language.normalise import fold
from core.plan import contents, subjects, syllabus
from core.plan import day as planning
from core.plan.forecast import Forecast, forecasts
from core.plan.goal import goal_or_blank, subject_names
from core.plan.syllabus import Task
from core.queues import pending

routes = Routes()

PAGE = 15
_PENDING = "contents"
_MATERIAL = Manner(takes_material=True)

NEW_SUBJECT = Signal("syllabus.new")


# A subject is carried by a digest of its name, which may be longer than a button holds.
class ShowSubject(Payload, name="syllabus.show"):
    subject: int
    offset: int | None = None


class AddTasks(Payload, name="syllabus.add"):
    subject: int


class SetLength(Payload, name="syllabus.length"):
    subject: int


class RemoveTasks(Payload, name="syllabus.remove"):
    subject: int


class ClearSubject(Payload, name="syllabus.clear"):
    subject: int
    is_sure: bool = False


class ToggleTask(Payload, name="syllabus.tick"):
    task_id: int
    offset: int


class NameSubject(Payload, name="syllabus.whose"):
    pending_id: int


class TakeContents(Payload, name="syllabus.take"):
    pending_id: int
    subject: int


def _digest(name: str) -> int:
    return zlib.crc32(fold(name).encode()) % 10**9


def _subjects(turn: Turn) -> list[str]:
    return subject_names(turn.tx, turn.learner.id)


def _named(turn: Turn, digest: int) -> str:
    if name := next((name for name in _subjects(turn) if _digest(name) == digest), None):
        return name
    raise Refusal("stale-button")


def outlook(turn: Turn, forecast: Forecast) -> str:
    t = turn.t
    exam = goal_or_blank(turn.tx, turn.learner.id).exam_day
    so_far = t("syllabus-so-far", subject=forecast.subject, finished=forecast.finished, tasks=forecast.tasks)
    if not forecast.minutes_left:
        return t("syllabus-finished", so_far=so_far)
    if forecast.ends_on is None:
        return t("syllabus-no-time", so_far=so_far)
    day = t.day(forecast.ends_on) if (forecast.ends_on - turn.today).days < 330 else str(forecast.ends_on)
    if exam is None or exam <= turn.today:
        return t("syllabus-ends", so_far=so_far, day=day)
    if forecast.ends_on < exam:
        return t("syllabus-in-time", so_far=so_far, day=day, days=(exam - forecast.ends_on).days)
    return t("syllabus-late", so_far=so_far, day=day, more=length_of(t, forecast.more_a_day))


def _task_line(turn: Turn, number: int, task: Task) -> str:
    t = turn.t
    if not task.left:
        return f"✅ {number}. {task.title}"
    length = t("task-left", length=length_of(t, task.left)) if task.spent else length_of(t, task.minutes)
    return f"⬜ {number}. {task.title} · {length}"


def _show_subject(turn: Turn, name: str, offset: int | None = None, lead: str = "") -> None:
    t = turn.t
    planning.brought_up_to_date(turn.tx, turn.learner)
    listed, digest = syllabus.of_subject(turn.tx, turn.learner.id, name), _digest(name)
    if not listed:
        turn.ask(AddTasks(digest), _ask_tasks(turn, AddTasks(digest)), [turn.cancel_button()])
        return
    if offset is None:
        offset = next((place for place, task in enumerate(listed) if task.left), 0) // PAGE * PAGE
    page = list(enumerate(listed, 1))[offset : offset + PAGE]
    [forecast] = (each for each in forecasts(turn.tx, turn.learner) if each.subject == name)
    turn.show(
        paragraphs(
            lead,
            bold(outlook(turn, forecast)),
            lines(*(_task_line(turn, n, task) for n, task in page)),
            italic(t("tasks-help")),
        ),
        *grid((button(str(n), ToggleTask(task.id, offset)) for n, task in page), 5),
        [
            turn.button("previous-page", ShowSubject(digest, offset - PAGE)) if offset else None,
            turn.button("next-page", ShowSubject(digest, offset + PAGE))
            if offset + PAGE < len(listed)
            else None,
        ],
        [
            turn.button("add-tasks", AddTasks(digest)),
            turn.button("task-length", SetLength(digest)),
        ],
        [turn.button("remove-tasks", RemoveTasks(digest)), turn.button("clear-tasks", ClearSubject(digest))],
        [turn.button("other-subjects", command("syllabus")), turn.button("todays-plan", command("plan"))],
    )


def _without_heading(text: str, subject: str) -> str:
    return re.sub(rf"(?i)^\s*{re.escape(subject)}\s*[:：\n]", "", text)


def _add(turn: Turn, subject: str, text: str) -> None:
    t = turn.t
    sections = subjects.sections_of(text, subject, _subjects(turn))
    added = [planning.add_tasks(turn.tx, turn.learner, name, contents.parse(part)) for name, part in sections]
    new = [task for _, listed in added for task in listed]
    is_guessed = any(not task.is_estimated for task in new)
    usual = t("tasks-usual-length", length=length_of(t, syllabus.USUAL_MINUTES)) if is_guessed else ""
    lead = t.sentences(t("tasks-added", count=len(new)), usual)
    if len(added) == 1:
        _show_subject(turn, added[0][0], lead=lead)
    else:
        _show_all(turn, lead)


@routes.form(NEW_SUBJECT, "ask-subject-and-tasks", manner=_MATERIAL)
def add_with_subject(turn: Turn, text: str) -> None:
    """The subject is the first line, or comes before a colon."""
    subject, *rest = re.split(r"\s*[:：\n]\s*", text.strip(), maxsplit=1)
    known = next(
        (name for name in _subjects(turn) if re.match(rf"{re.escape(fold(name))}(?:\s|$)", fold(text))), None
    )
    if known and fold(subject) != fold(known):
        subject, rest = known, [text.strip()[len(known) :]]
    if rest and rest[0].strip():
        _add(turn, subject, rest[0])
    else:
        _show_subject(turn, planning.add_tasks(turn.tx, turn.learner, subject, [])[0])


@routes.on(hooks.UNCLAIMED)
def notice_contents(turn: Turn) -> bool:
    """A list under a subject's name is that subject's. A bare table of contents needs one."""
    text = turn.event.text
    first, *rest = [line for line in text.splitlines() if line.strip()] or [""]
    if turn.event.kind != Kind.TEXT or turn.event.place:
        return False
    known = _subjects(turn)
    heading, _, listed = fold(first).partition(":")
    is_headed = heading.strip() in map(fold, known)
    if is_headed and len(rest) > 1 and not listed.strip():
        add_with_subject(turn, text)
    elif (is_headed and listed.count("、") > 1) or contents.is_a_table_of_contents(text):
        held = pending.hold(turn.tx, turn.learner.id, _PENDING, text=text).id
        choices = (button(shorten(name, 20), TakeContents(held, _digest(name))) for name in known)
        turn.ask(NameSubject(held), turn.t("ask-whose-chapters"), *grid(choices, 3), [turn.cancel_button()])
    else:
        return False
    return True


@routes.on(hooks.UNCLAIMED)
def notice_finished(turn: Turn) -> bool:
    is_private_text = turn.event.kind == Kind.TEXT and not turn.event.place
    meant = contents.said_to_be_finished(turn.tx, turn.learner.id, turn.event.text) if is_private_text else []
    if len(meant) == 1:
        syllabus.toggle(turn.tx, meant[0])
        _show_subject(turn, meant[0].subject, lead=turn.t("task-finished", title=meant[0].title))
    elif len({task.subject for task in meant}) == 1:
        _show_subject(turn, meant[0].subject)
    elif meant:
        _show_all(turn)
    return bool(meant)


@routes.form(NameSubject, "ask-whose-chapters")
def name_subject(turn: Turn, text: str, form: NameSubject) -> None:
    pasted = pending.take(turn.tx, turn.learner.id, _PENDING, form.pending_id).details["text"]
    _add(turn, text, _without_heading(pasted, text.strip()))


@routes.button(TakeContents)
def take_contents(turn: Turn, tap: TakeContents) -> None:
    name_subject(turn, _named(turn, tap.subject), NameSubject(tap.pending_id))


@routes.command("syllabus", option="chapters")
def show(turn: Turn) -> None:
    if turn.argument:
        add_with_subject(turn, turn.argument)
        return
    if _subjects(turn):
        _show_all(turn)
    else:
        turn.ask(NEW_SUBJECT, turn.t("ask-subject-and-tasks"), [turn.cancel_button()])


def _show_all(turn: Turn, lead: str = "") -> None:
    names = _subjects(turn)
    planning.brought_up_to_date(turn.tx, turn.learner)
    known = {each.subject: outlook(turn, each) for each in forecasts(turn.tx, turn.learner)}
    turn.show(
        paragraphs(
            lead,
            bold(turn.t("syllabus-title")),
            lines(*(known.get(name) or turn.t("syllabus-empty", subject=name) for name in names)),
        ),
        *grid((button(shorten(name, 20), ShowSubject(_digest(name))) for name in names), 3),
        [turn.button("add-subject", NEW_SUBJECT), turn.button("todays-plan", command("plan"))],
    )


@routes.button(ShowSubject)
def show_subject(turn: Turn, tap: ShowSubject) -> None:
    _show_subject(turn, _named(turn, tap.subject), tap.offset)


def _ask_tasks(turn: Turn, form: AddTasks) -> str:
    return turn.t("ask-tasks", subject=_named(turn, form.subject))


@routes.form(AddTasks, _ask_tasks, manner=_MATERIAL)
def add_tasks(turn: Turn, text: str, form: AddTasks) -> None:
    name = _named(turn, form.subject)
    _add(turn, name, _without_heading(text, name))


@routes.form(SetLength, "ask-task-length")
def set_length(turn: Turn, text: str, form: SetLength) -> None:
    name, lengths = _named(turn, form.subject), lengths_in(text)
    low, high = syllabus.MINUTES_RANGE
    if len(lengths) != 1 or not low <= lengths[0] <= high:
        raise Refusal("ask-task-length")
    syllabus.set_usual_length(turn.tx, turn.learner.id, name, lengths[0])
    _show_subject(turn, name)


@routes.form(RemoveTasks, "ask-which-tasks")
def remove_tasks(turn: Turn, text: str, form: RemoveTasks) -> None:
    name = _named(turn, form.subject)
    listed = syllabus.of_subject(turn.tx, turn.learner.id, name)
    spans = re.findall(r"(\d{1,4})(?: ?[-~–到至] ?第?(\d{1,4}))?", fold(text))
    numbers = {number for first, last in spans for number in range(int(first), int(last or first) + 1)}
    if not numbers or not 1 <= min(numbers) <= max(numbers) <= len(listed):
        raise Refusal("ask-which-tasks")
    syllabus.remove(turn.tx, turn.learner.id, [listed[number - 1].id for number in numbers])
    _show_subject(turn, name)


@routes.button(ToggleTask)
def toggle(turn: Turn, tap: ToggleTask) -> None:
    task = syllabus.toggle(turn.tx, syllabus.held(turn.tx, turn.learner.id, tap.task_id))
    _show_subject(turn, _named(turn, _digest(task.subject)), tap.offset)


@routes.button(ClearSubject)
def clear(turn: Turn, tap: ClearSubject) -> None:
    name = _named(turn, tap.subject)
    listed = syllabus.of_subject(turn.tx, turn.learner.id, name)
    if not tap.is_sure:
        choices = [
            turn.button("keep", ShowSubject(tap.subject)),
            turn.button("delete", ClearSubject(tap.subject, True)),
        ]
        turn.show(turn.t("confirm-clear-tasks", subject=name, count=len(listed)), choices)
        return
    syllabus.remove(turn.tx, turn.learner.id, [task.id for task in listed])
    turn.argument = ""
    show(turn)

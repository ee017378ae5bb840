"""A shelf of skills, and which of them each specialist uses."""

from collections.abc import Sequence

from bot.features.skills.payloads import (
    Attach,
    Deed,
    ExportSkills,
    ListSkills,
    NewSkill,
    PasteSkills,
    ShowAttached,
    ShowShelf,
    ShowSkill,
)
from bot.names import skill_name
from bot.routing.payloads import button
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from core.agent.specialists import SPECIALISTS
from core.chat import Button, Text, bold, lines, paragraphs
from core.errors import Refusal
from core.groups import membership
from core.teaching import skills
from core.teaching.builtin import Skill
from core.teaching.skills import Shelf

routes = Routes()

PAGE = 12


def shelf_for(turn: Turn, group_id: int) -> Shelf:
    if group_id:
        return skills.shelf_of(turn.tx, group_id=membership.managed_by(turn.tx, turn.event.who, group_id).id)
    return skills.shelf_of(turn.tx, learner_id=turn.learner.id)


def skill_at(turn: Turn, group_id: int, skill_id: int) -> tuple[Shelf, Skill]:
    shelf = shelf_for(turn, group_id)
    return shelf, skills.skill_on(turn.tx, shelf, skill_id)


def _names(turn: Turn, chosen: Sequence[Skill]) -> str:
    return " → ".join(skill_name(turn.t, skill) for skill in chosen) or turn.t("way-plain")


def show_shelf(turn: Turn, shelf: Shelf, lead: Text = "") -> None:
    t = turn.t
    group_id = shelf.group_id or 0
    listed = list(reversed(SPECIALISTS))
    told = (
        t.labelled(f"specialist-{name}", _names(turn, skills.attached_to(turn.tx, shelf, name)))
        for name in listed
    )
    title = bold(t("group-skills-title" if group_id else "skills-title"))
    turn.show(
        paragraphs(lead, title, lines(*told), t("skills-help")),
        *grid((turn.button(f"specialist-{name}", ShowAttached(group_id, name, 0)) for name in listed), 3),
        [turn.button("all-skills", ListSkills(group_id, 0)), turn.button("new-skill", NewSkill(group_id))],
        [
            turn.button("import-skills", PasteSkills(group_id)),
            turn.button("export-skills", ExportSkills(group_id, 0)),
        ],
    )


@routes.button(ShowShelf)
def home(turn: Turn, tap: ShowShelf) -> None:
    show_shelf(turn, shelf_for(turn, tap.group_id))


def _checked(specialist: str) -> str:
    if specialist not in SPECIALISTS:
        raise Refusal("stale-button")
    return specialist


def _show_attached(turn: Turn, shelf: Shelf, specialist: str, offset: int = 0) -> None:
    t = turn.t
    group_id = shelf.group_id or 0
    chosen = skills.attached_to(turn.tx, shelf, specialist)
    others = [skill for skill in skills.unhidden(turn.tx, shelf) if skill not in chosen]
    clash = skills.conflict(chosen)
    following = offset + PAGE

    def deed_button(sign: str, skill: Skill, deed: Deed) -> Button:
        return button(f"{sign} {skill_name(t, skill)}", Attach(group_id, skill.id, specialist, deed))

    detach = [deed_button("✅", skill, "off") for skill in chosen]
    move_up = [deed_button("⬆", skill, "up") for skill in chosen[1:]]
    turn.show(
        paragraphs(
            lines(
                bold(t(f"specialist-{specialist}")),
                _names(turn, chosen),
                t("skill-cost", count=skills.cost(chosen)),
            ),
            t("skill-conflict", one=skill_name(t, clash[0]), other=skill_name(t, clash[1])) if clash else "",
        ),
        *grid([*detach, *move_up], 2),
        *grid((deed_button("➕", skill, "on") for skill in others[offset:following]), 2),
        [
            turn.button("previous-page", ShowShelf(group_id)),
            turn.button("next-page", ShowAttached(group_id, specialist, following))
            if len(others) > following
            else None,
        ],
    )


@routes.button(ShowAttached)
def show_attached(turn: Turn, tap: ShowAttached) -> None:
    _show_attached(turn, shelf_for(turn, tap.group_id), _checked(tap.specialist), tap.offset)


@routes.button(Attach)
def attach(turn: Turn, tap: Attach) -> None:
    shelf, skill = skill_at(turn, tap.group_id, tap.skill_id)
    specialist = _checked(tap.specialist)
    _show_attached(turn, skills.rearrange(turn.tx, shelf, specialist, skill, tap.deed), specialist)


@routes.button(ListSkills)
def list_skills(turn: Turn, tap: ListSkills) -> None:
    shelf = shelf_for(turn, tap.group_id)
    held = skills.on_shelf(turn.tx, shelf)
    following = tap.offset + PAGE

    def choice(skill: Skill) -> Button:
        sign = "🙈 " if skills.place_of_skill(skill) in shelf.hidden else ""
        return button(sign + skill_name(turn.t, skill), ShowSkill(tap.group_id, skill.id))

    turn.show(
        bold(turn.t("all-skills")),
        *grid(map(choice, held[tap.offset : following]), 2),
        [
            turn.button("previous-page", ShowShelf(tap.group_id)),
            turn.button("next-page", ListSkills(tap.group_id, following)) if len(held) > following else None,
        ],
    )

"""Each carries a group's id first, or 0 for the learner's own shelf."""

from typing import Literal, get_args

from bot.routing.payloads import Payload, Signed
from core.teaching.exchange import OnClash

Part = Literal["name", "description", "prompt"]
PARTS: tuple[Part, ...] = get_args(Part)
Deed = Literal["on", "off", "up"]


class ShowShelf(Payload, name="skill.home"):
    group_id: int


class ShowAttached(Payload, name="skill.for"):
    group_id: int
    specialist: str
    offset: int


class Attach(Payload, name="skill.attach"):
    group_id: int
    skill_id: Signed
    specialist: str
    deed: Deed


class ListSkills(Payload, name="skill.list"):
    group_id: int
    offset: int


class ShowSkill(Payload, name="skill.show"):
    group_id: int
    skill_id: Signed


class NewSkill(Payload, name="skill.new"):
    group_id: int


class EditSkill(Payload, name="skill.edit"):
    group_id: int
    skill_id: Signed
    part: Part


class HideSkill(Payload, name="skill.hide"):
    group_id: int
    skill_id: Signed


class RemoveSkill(Payload, name="skill.remove"):
    group_id: int
    skill_id: Signed
    confirmed: Literal["", "sure"] = ""


class ChooseLanguage(Payload, name="skill.translate"):
    group_id: int
    skill_id: Signed


class TranslateSkill(Payload, name="translate-skill"):
    group_id: int
    skill_id: Signed
    language: str


class PasteSkills(Payload, name="skill.paste"):
    group_id: int


class ReadSkillFile(Payload, name="import-skills"):
    group_id: int = 0


class ExportSkills(Payload, name="skill.export"):
    group_id: int
    skill_id: Signed  # 0 for all.


class SettleClash(Payload, name="skill.clash"):
    pending_id: int  # In place of the group's id, which it holds.
    settled: int
    choice: OnClash
    reach: Literal["", "all"] = ""

"""Noticing that someone is in a bad way. It errs towards kindness, and diagnoses nothing."""

import re
from enum import StrEnum

from core.grading.normalise import fold


class Distress(StrEnum):
    LOW = "low"
    SELF_HARM = "self-harm"


_SELF_HARM = re.compile(
    r"\b(?:(?:kill|killing|hurt|hurting|harm|harming|cut|cutting|hang|hanging) my ?self(?! (?:some|a little"
    r"|off|short|laughing|trying))"
    r"|suicid(?:e|al)|self.?harm\w*|(?:end|ending|take|taking) my (?:own )?life|end(?:ing)? it all|overdos"
    r"(?:e|ing)|kms"
    r"|(?:want|wanna|wish|ready|going|plan|planning)(?: to| i could)? die|wish i (?:was|were) dead|better "
    r"off (?:dead|without me)"
    r"|(?:do ?n'?o?t|no longer) want to (?:live(?! (?:in|with|near|there|here))|be alive|exist|wake up "
    r"(?:again|any ?more))"
    r"|no (?:reason|point) (?:to|in) (?:live|living)|life is(?:n't| not) worth)\b"
    r"|自杀|自残|轻生|不想活|活不下去|想死(?![你您他她我记])|想去死|一死了之|死了算了|结束(?:自己|我)?的?生命|伤害自己|割腕|想跳楼|跳下去算了"
    r"|活着.{0,3}(?:没|什么|啥).{0,2}(?:意思|意义)|想(?:从这个?世界|永远)消失|离开这个世界"
)
_LOW = re.compile(
    r"\bi(?:'?m| am| feel| felt|'ve been| have been)(?: (?:feeling|so|really|very|just|completely|totally"
    r"|such|a))*"
    r" (?:hopeless(?! at| with)|worthless|depressed|overwhelmed|desperate(?! to| for)|falling apart|breaking "
    r"down|burn(?:ed|t) out"
    r"|empty inside|alone|failure|useless(?! at)|having a panic attack|panicking)\b"
    r"|\bi (?:just |really )?(?:can'?t|cannot|can not) (?:cope|go on(?! (?:the|to|a|with|holiday|monday))"
    r"|stop crying"
    r"|(?:take|do|handle|stand|bear) (?:it|this) any ?(?:more|longer))|\bi hate (?:myself|my life)|\bnobody "
    r"(?:cares about|loves) me"
    r"|崩溃了|快要?崩溃|撑不[住下]|扛不住|熬不下去|坚持不下去|绝望|(?:很|好|有点|太|得了?)抑郁|一直在?哭|忍不住哭|[好很太]痛苦|讨厌自己|恨自己|一无是处"
    r"|没人(?:在乎|关心)我|我(?:真的)?受不了了|喘不过气"
)
# About words, machines or somebody else's story, or a denial.
_NOT_ABOUT_THEM = re.compile(
    r"what does .{1,40} mean|how (?:do|to|would|can) (?:you |i )?(?:say|spell|pronounce|translate)|^(?:define"
    r"|translate|look up)\b"
    r"|(?<!活着有)(?:是什么意思|怎么说|怎么读|翻译)|(?:career|political|commercial) suicide|(?:电脑|程序|系统"
    r"|服务器|软件|网站|app).{0,3}(?:崩溃|撑不|扛不)"
    r"|\b(?:not|never|do ?n'?o?t)(?: really| ever)? (?:suicidal|(?:want|going) to (?:die|kill|hurt)|hurt|harm"
    r"|kill)|不想死|不会自杀"
)


def distress_in(message: str) -> Distress | None:
    clauses = [
        c
        for c in re.split(r"[.!?;。！？；\n]|,? but |但是", fold(message[:4000]))
        if not _NOT_ABOUT_THEM.search(c.strip())
    ]
    if any(map(_SELF_HARM.search, clauses)):
        return Distress.SELF_HARM
    return Distress.LOW if any(map(_LOW.search, clauses)) else None

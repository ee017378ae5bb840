"""What a page works with. Every page is declared here, so none can skip the sign-in or the form check."""

import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.responses import Response as HttpResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.datastructures import FormData

from bot.names import concept_name
from bot.services import Services
from bot.wording import Wording, language_for, wording
from core.classroom import access, teaching
from core.days import local
from core.db.engine import Database, Tx
from core.errors import Refusal
from core.groups.store import Group
from core.learners.model import Learner
from core.learners.preferences import whole_number

COOKIE = "mynah"
_BIGGEST_FORM = 200_000
_pages = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Closed(Exception):
    def __init__(self, status: int, key: str) -> None:
        super().__init__(key)
        self.status = status
        self.key = key


@dataclass
class Visit:
    services: Services
    request: Request
    t: Wording
    learner: Learner
    form_token: str = ""
    is_operator: bool = False
    form: FormData = field(default_factory=FormData)
    # Set for every page under /classes/{group_id}, and only for that class's teacher.
    taught: Group | None = None

    @property
    def db(self) -> Database:
        return self.services.db

    @property
    def group(self) -> Group:
        assert self.taught
        return self.taught

    @property
    def base(self) -> str:
        return f"/admin/classes/{self.taught.id}" if self.taught else "/admin"

    def texts(self, name: str) -> list[str]:
        given = self.form.getlist(name) or self.request.query_params.getlist(name)
        return [
            value.replace("\0", "").replace("\r\n", "\n").strip() for value in given if isinstance(value, str)
        ]

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def number(self, name: str, low: int = 0, high: int = 2**31 - 1) -> int:
        return whole_number(self.request.path_params.get(name) or self.text(name) or "0", low, high)

    def owned(self, tx: Tx, records: Any, name: str = "id") -> Any:
        """The class's row whose id the request names."""
        found = records.get(tx, self.number(name))
        if found is None or found.group_id != self.group.id:
            raise Closed(404, "page-not-found")
        return found

    def show(self, template: str, status: int = 200, **values: Any) -> HttpResponse:
        helpers = {
            "concept": partial(concept_name, self.t),
            "at": lambda instant: f"{local(instant, self.learner.zone):%m-%d %H:%M}",
        }
        return HTMLResponse(
            _pages.get_template(f"{template}.html").render(values | helpers, visit=self, t=self.t), status
        )

    def note(self, tx: Tx, action: str, detail: str) -> None:
        group_id = self.taught.id if self.taught else 0
        access.record_change(tx, self.learner.id, group_id, action, detail)

    async def change(self, action: str, work: Callable[[Tx], str], then: str = "") -> HttpResponse:
        """`work` returns what the audit log says of it, which is written in the same transaction."""
        await self.db.run(lambda tx: self.note(tx, action, work(tx)))
        return RedirectResponse(f"{self.base}{then}", 303)


Page = Callable[[Visit], Awaitable[HttpResponse]]
PAGES: list[tuple[str, str, Page]] = []


def page(path: str, method: str = "GET") -> Callable[[Page], Page]:
    def register(handle: Page) -> Page:
        PAGES.append((f"/admin{path}", method, handle))
        return handle

    return register


def class_page(path: str = "", method: str = "GET") -> Callable[[Page], Page]:
    return page(f"/classes/{{group_id}}{path}", method)


def stranger(services: Services, request: Request) -> Visit:
    language = language_for(request.headers.get("accept-language", ""))
    return Visit(services, request, wording(language), Learner(0, "", language, "", 0))


async def _admit(visit: Visit) -> None:
    visitor = await visit.db.read(access.visitor_with, visit.request.cookies.get(COOKIE, ""))
    if visitor is None:
        raise Closed(401, "sign-in-first")
    visit.learner = visitor.learner
    visit.t = wording(visitor.learner.language)
    visit.form_token = visitor.form_token
    visit.is_operator = visitor.is_operator
    if visit.request.url.path.startswith("/admin/system") and not visit.is_operator:
        raise Closed(403, "owner-only")
    if "group_id" in visit.request.path_params:
        try:
            group_id = visit.number("group_id")
            visit.taught = await visit.db.read(teaching.group_taught_by, visit.learner.id, group_id)
        except Refusal:
            raise Closed(404, "not-your-class") from None


async def _read_form(visit: Visit) -> None:
    length = visit.request.headers.get("content-length", "")
    if not length.isdecimal() or int(length) > _BIGGEST_FORM:
        raise Closed(413, "form-too-big")
    visit.form = await visit.request.form(max_files=0)
    if not hmac.compare_digest(str(visit.form.get("token", "")).encode(), visit.form_token.encode()):
        raise Closed(403, "form-is-stale")


async def answer(services: Services, request: Request, handle: Page) -> HttpResponse:
    visit = stranger(services, request)
    try:
        await _admit(visit)
        if request.method == "POST":
            await _read_form(visit)
        return await handle(visit)
    except Closed as closed:
        return visit.show("notice", closed.status, message=visit.t(closed.key), typed=[])
    except teaching.NotInClass:
        return visit.show("notice", 404, message=visit.t("page-not-found"), typed=[])
    except Refusal as refusal:
        typed = [
            value for name, value in visit.form.multi_items() if name != "token" and len(str(value)) > 10
        ]
        return visit.show("notice", 400, message=visit.t.refusal(refusal), typed=typed)

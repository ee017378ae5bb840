"""What a page works with. Every page is declared here, so none can skip the sign-in or the form check."""

import hmac
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.responses import Response as HttpResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.datastructures import FormData

from adapters.decks.cells import check_size
from bot.console.naming import term
from bot.figures import tally
from bot.names import concept_name
from bot.services import Services
from bot.wording import SPOKEN, Wording, language_for, wording
from core.chat import spans_of
from core.classroom import access, teaching
from core.classroom.markbook import origin_of
from core.days import local
from core.db.engine import Database, Tx
from core.errors import Refusal
from core.groups.store import Group
from core.learners.model import Learner
from core.learners.preferences import whole_number
from core.marking.correction import correction

T = TypeVar("T")

COOKIE = "mynah"
LANGUAGE_COOKIE = "mynah-language"
_BIGGEST_FORM = 200_000
_YEARS = (2000, 2999)
_OWN_ADDRESS = re.compile(r"/admin(?:[/?#][!-\[\]-~]*)?")
_pages = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_pages.globals.update(spans_of=spans_of, correction=correction, tally=tally, origin_of=origin_of)

_NOT_ECHOED = ("token", "back", "name", "concepts")


class Closed(Exception):
    def __init__(self, status: int, key: str) -> None:
        super().__init__(key)
        self.status = status
        self.key = key


class Paging(NamedTuple):
    skip: int
    size: int
    total: int
    parameter: str

    def of(self, listed: Sequence[T]) -> Sequence[T]:
        return listed[self.skip : self.skip + self.size]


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

    def day(self, name: str) -> date | None:
        if not self.text(name):
            return None
        with suppress(ValueError):
            if _YEARS[0] <= (day := date.fromisoformat(self.text(name))).year <= _YEARS[1]:
                return day
        raise Refusal("bad-date", value=self.text(name)[:40])

    def paging(self, size: int, total: int, parameter: str = "from") -> Paging:
        """Past the end, which the last one marked or deleted may have moved, is the first page."""
        skip = self.number(parameter)
        return Paging(skip if skip < total else 0, size, total, parameter)

    def address(self, path: str, **query: object) -> str:
        asked = urlencode({name: value for name, value in query.items() if value})
        return f"{self.base}{path}?{asked}" if asked else f"{self.base}{path}"

    def here(self, **changes: object) -> str:
        """This page, with some of its query changed. What answers a form has no address of its own."""
        if self.request.method != "GET":
            return self.way_back(self.base)
        kept = [pair for pair in self.request.query_params.multi_items() if pair[0] not in changes]
        asked = urlencode([(name, value) for name, value in (*kept, *changes.items()) if value])
        return f"{self.request.url.path}?{asked}" if asked else self.request.url.path

    def way_back(self, otherwise: str) -> str:
        """The page that a form says it was on, if that is the console's."""
        back = self.text("back")
        return back if _OWN_ADDRESS.fullmatch(back) else otherwise

    def go_on(self, then: str) -> HttpResponse:
        return RedirectResponse(self.way_back(f"{self.base}{then}"), 303)

    def owned(self, tx: Tx, records: Any, name: str = "id") -> Any:
        """The class's row whose id the request names."""
        found = records.get(tx, self.number(name))
        if found is None or found.group_id != self.group.id:
            raise Closed(404, "page-not-found")
        return found

    def show(self, template: str, status: int = 200, **values: Any) -> HttpResponse:
        helpers = {
            "concept": partial(concept_name, self.t),
            "at": lambda instant: f"{local(instant, (self.taught or self.learner).zone):%m-%d %H:%M}",
            "term": partial(term, self.t),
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
        return self.go_on(then)


Page = Callable[[Visit], Awaitable[HttpResponse]]
PAGES: list[tuple[str, str, Page]] = []
_TAKING_FILES: set[Page] = set()


def page(path: str, method: str = "GET") -> Callable[[Page], Page]:
    def register(handle: Page) -> Page:
        PAGES.append((f"/admin{path}", method, handle))
        return handle

    return register


def class_page(path: str = "", method: str = "GET") -> Callable[[Page], Page]:
    return page(f"/classes/{{group_id}}{path}", method)


def takes_a_file(handle: Page) -> Page:
    _TAKING_FILES.add(handle)
    return handle


def _language(request: Request, otherwise: str) -> str:
    chosen = request.cookies.get(LANGUAGE_COOKIE)
    return chosen if chosen in SPOKEN else otherwise


def stranger(services: Services, request: Request) -> Visit:
    language = _language(request, language_for(request.headers.get("accept-language", "")))
    return Visit(services, request, wording(language), Learner(0, "", language, "", 0))


async def _admit(visit: Visit) -> None:
    visitor = await visit.db.read(access.visitor_with, visit.request.cookies.get(COOKIE, ""))
    if visitor is None:
        raise Closed(401, "sign-in-first")
    visit.learner = visitor.learner
    visit.t = wording(_language(visit.request, visitor.learner.language))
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


async def _read_form(visit: Visit, *, has_file: bool) -> None:
    length = visit.request.headers.get("content-length", "")
    if has_file and length.isdecimal():
        check_size(int(length) - _BIGGEST_FORM)
    elif not length.isdecimal() or int(length) > _BIGGEST_FORM:
        raise Closed(413, "form-too-big")
    visit.form = await visit.request.form(max_files=int(has_file))
    if not hmac.compare_digest(str(visit.form.get("token", "")).encode(), visit.form_token.encode()):
        raise Closed(403, "form-is-stale")


async def answer(services: Services, request: Request, handle: Page) -> HttpResponse:
    visit = stranger(services, request)
    try:
        await _admit(visit)
        if request.method == "POST":
            await _read_form(visit, has_file=handle in _TAKING_FILES)
        return await handle(visit)
    except Closed as closed:
        return visit.show("notice", closed.status, message=visit.t(closed.key), typed=[])
    except teaching.NotInClass:
        return visit.show("notice", 404, message=visit.t("page-not-found"), typed=[])
    except Refusal as refusal:
        fields = (pair for pair in visit.form.multi_items() if pair[0] not in _NOT_ECHOED)
        typed = [value for _, value in fields if isinstance(value, str) and len(value) > 10]
        return visit.show("notice", 400, message=visit.t.refusal(refusal), typed=typed)
    finally:
        await visit.form.close()

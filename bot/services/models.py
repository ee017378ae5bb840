"""The one way to a language model: which one, within which cap, and with what taken out."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from bot.services.probing import Probing
from core.agent import connections, screening, waits
from core.agent.model import USUAL_WAIT, Abilities, Completion, Endpoint, Message, ModelFailure
from core.classroom.teaching import model_seconds_allowed
from core.db.engine import Database, Tx
from core.learners.model import Learner
from core.ports import Model

if TYPE_CHECKING:
    from bot.settings import Settings

MOST_REPLY_TOKENS = 1500


class Models:
    def __init__(self, settings: "Settings", db: Database) -> None:
        self.settings = settings
        self.db = db
        file = settings.moderation_file
        self.rules = screening.Rules(file.read_text("utf-8-sig", "replace").splitlines() if file else ())
        self._shared_abilities: Abilities | None = None
        self._shared_has_failed = False
        self._probing = Probing(db.clock)

    def shared(self, learner: Learner) -> Endpoint | None:
        given = self.settings
        if not (given.llm_base_url and given.llm_model):
            return None
        abilities = self._shared_abilities or Abilities()
        chosen = (given.chosen_llm_wait, waits.chosen_by(learner.preferences))
        wait = waits.wait_for(abilities, *chosen)
        if not (self._shared_abilities or self._shared_has_failed or any(chosen)):
            wait = waits.PROBE_WAIT  # Until the first probe ends, nothing says that it is quick.
        return Endpoint(
            given.llm_base_url, given.llm_model, given.llm_api_key or "", abilities, wait, "shared"
        )

    def endpoints(self, tx: Tx, learner: Learner) -> list[Endpoint]:
        """A learner with a model of their own is never moved to the operator's."""
        shared = self.shared(learner) if learner.preferences.shared_model else None
        return connections.own_endpoints(tx, learner) or ([shared] if shared else [])

    def serves(self, tx: Tx, learner: Learner) -> bool:
        return bool(self.endpoints(tx, learner))

    async def probe(self, endpoint: Endpoint) -> Abilities:
        await import_client()
        from adapters.llm.probe import probe

        return await probe(endpoint, self.settings.allowed_hosts, self.settings.proxy)

    async def listed(self, endpoint: Endpoint) -> list[str]:
        await import_client()
        from adapters.llm.probe import listed_models

        return await listed_models(endpoint, self.settings.allowed_hosts, self.settings.proxy)

    async def _probe_shared(self, endpoint: Endpoint) -> None:
        try:
            self._shared_abilities = await self.probe(endpoint)
        except ModelFailure:
            self._shared_has_failed = True
            self._probing.forget("shared")

    async def _probe_own(self, learner: Learner, endpoint: Endpoint) -> None:
        with suppress(ModelFailure):
            await self.db.run(connections.note_abilities, learner.id, endpoint, await self.probe(endpoint))

    async def _probed(self, learner: Learner, endpoint: Endpoint) -> Endpoint:
        """The shared model is probed on first use. A slow probe goes on behind the turn."""
        is_shared = endpoint.role == "shared"
        is_new = is_shared and self._shared_abilities is None
        if not (is_new or endpoint.abilities.untested):
            return endpoint
        await import_client()
        seconds = min(endpoint.wait, USUAL_WAIT) / 2
        if is_shared:
            await self._probing.start_if_due("shared", partial(self._probe_shared, endpoint), seconds)
            return self.shared(learner) or endpoint
        model = (learner.id, endpoint.role, endpoint.base_url, endpoint.model)
        await self._probing.start_if_due(model, partial(self._probe_own, learner, endpoint), seconds)
        return await self.db.run(connections.endpoint_in, learner, endpoint.role) or endpoint

    @asynccontextmanager
    async def open(self, learner: Learner) -> AsyncIterator["OpenModel | None"]:
        def read(tx: Tx) -> tuple[list[Endpoint], list[str], float | None]:
            found = self.endpoints(tx, learner)
            return (
                found,
                screening.private_wordings(tx, learner.id) if found else [],
                model_seconds_allowed(tx, learner.id),
            )

        endpoints, secrets, seconds = await self.db.run(read)
        if not endpoints:
            yield None
            return
        async with AsyncExitStack() as clients:
            probed = [await self._probed(learner, endpoint) for endpoint in endpoints]
            yield OpenModel(self, learner, probed, secrets, clients, seconds)

    async def ask(
        self, learner: Learner, instructions: str, question: Any, seconds: float, **options: Any
    ) -> str:
        """One bounded question, for a feature that also works without a model.

        Empty when there is no whole answer. `seconds` is for a quick model: a slow one is given longer.
        """
        started = asyncio.get_running_loop().time()
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": question}]
        with suppress(ModelFailure, TimeoutError):
            async with self.open(learner) as model:
                if model is None:
                    return ""
                async with asyncio.timeout_at(started + waits.time_for_reply(model.endpoint, seconds)):
                    if await model.forbids(str(question)[:8000]):
                        return ""
                    done = await model.complete(messages, **options)
                    return "" if done.cut_off or await model.forbids(done.text) else done.text
        return ""


_client_is_loaded = False


async def import_client() -> None:
    """The client takes most of a second to import, and nobody else should wait for that."""
    global _client_is_loaded
    if not _client_is_loaded:
        await asyncio.to_thread(__import__, "adapters.llm.probe")
        await asyncio.to_thread(__import__, "openai.resources.chat")
        _client_is_loaded = True


class OpenModel:
    """A learner's model, open for one turn."""

    def __init__(
        self,
        models: Models,
        learner: Learner,
        endpoints: list[Endpoint],
        secrets: list[str],
        clients: AsyncExitStack,
        most_seconds: float | None,
    ) -> None:
        self._models = models
        self._learner = learner
        self._endpoints = endpoints
        self._secrets = secrets
        self._clients = clients
        self._most_seconds = most_seconds  # A day, where a teacher has set it.
        self._client: Model | None = None
        # Why the main model gave way to the backup, if it has.
        self.gave_way: ModelFailure | None = None

    @property
    def endpoint(self) -> Endpoint:
        return self._endpoints[0]

    async def _model(self) -> Model:
        if self._client is None:
            await import_client()
            from adapters.llm.client import opened

            self._client = await self._clients.enter_async_context(
                opened(self.endpoint, self._models.settings.allowed_hosts, self._models.settings.proxy)
            )
        return self._client

    def _check_caps(self, tx: Tx) -> None:
        today = connections.totals_of(tx, self._learner.id, self._learner.day(tx.now))
        if self._most_seconds is not None and sum(used.seconds for used in today) >= self._most_seconds:
            raise ModelFailure("class-capped")
        if (
            self.endpoint.role == "shared"
            and connections.used_today(tx, self._learner, "shared").tokens
            >= self._models.settings.llm_daily_tokens
        ):
            raise ModelFailure("capped")

    async def complete(
        self,
        messages: Sequence[Message],
        tools: Sequence[dict[str, Any]] = (),
        *,
        as_json: bool = False,
        on_text: Callable[[str], None] | None = None,
    ) -> Completion:
        db = self._models.db
        role = self.endpoint.role
        started = time.perf_counter()
        if role == "shared" or self._most_seconds is not None:
            await db.run(self._check_caps)
        sent = screening.scrubbed(list(messages), self._secrets)
        try:
            model = await self._model()
            done = await model.complete(
                sent, tools, most_tokens=MOST_REPLY_TOKENS, as_json=as_json, on_text=on_text
            )
            seconds = time.perf_counter() - started
            await db.run(
                connections.count_call, self._learner, role, done.tokens_in, done.tokens_out, seconds
            )
            if done.cut_off and (done.calls or not done.text):  # Half a call must never be run.
                raise ModelFailure("cut-off")
        except ModelFailure as failure:
            if len(self._endpoints) == 1:
                raise
            self._endpoints = self._endpoints[1:]
            self._client = None
            self.gave_way = failure
            usable = tools if self.endpoint.abilities.tools else ()
            return await self.complete(messages, usable, as_json=as_json, on_text=on_text)
        # In JSON that stops short, an inner object would be read as the whole.
        return replace(done, text="") if done.cut_off and as_json else done

    async def forbids(self, text: str) -> bool:
        """If the provider's moderation is down, the operator's rules decide alone."""
        if self._models.rules.forbid(text):
            return True
        if text and self.endpoint.abilities.moderation:
            with suppress(ModelFailure):
                return await (await self._model()).flags(screening.scrubbed(text, self._secrets))
        return False

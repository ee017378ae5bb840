"""Settings, from the environment or `.env`. Each description completes "must be …"."""

import base64
import hashlib
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlsplit

from pydantic import Field, FilePath, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from core.errors import SetupError

_URL = r"^https?://[^\s/]+(/\S*)?$"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MYNAH_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
        validate_by_name=True,
    )

    telegram_bot_token: str | None = Field(
        None,
        validation_alias="TELEGRAM_BOT_TOKEN",
        pattern=r"^\d+:[\w-]+$",
        repr=False,
        description="the token from @BotFather, which looks like 123456:ABC-def",
    )
    telegram_api_url: str = Field(
        "https://api.telegram.org", pattern=_URL, description="a server's root, such as http://localhost:8081"
    )
    telegram_webhook_url: str | None = Field(
        None, pattern=_URL, description="a URL such as https://host/telegram"
    )
    telegram_webhook_secret: str | None = Field(
        None, pattern=r"^[A-Za-z0-9_-]{1,256}$", repr=False, description="up to 256 letters, digits, - and _"
    )
    telegram_limits: bool = Field(True, description="on or off")
    discord_bot_token: str | None = Field(
        None,
        validation_alias="DISCORD_BOT_TOKEN",
        pattern=r"^[\w.-]+$",
        repr=False,
        description="the token from the application's Bot page",
    )
    discord_message_content: bool = Field(False, description="on or off")
    discord_shards: int = Field(0, ge=0, le=4096, description="a number of shards, or 0 for none")
    discord_shard_ids: str = Field(
        "", pattern=r"^[0-9, ]*$", description="numbers below MYNAH_DISCORD_SHARDS, with commas between"
    )
    data_dir: Path = Field(Path("~/.mynah"), description="a folder")
    database_url: str | None = Field(
        None,
        pattern=r"^postgres(ql)?(\+psycopg)?://\S*$",
        repr=False,
        description="a URL such as postgresql://user:password@host/mynah",
    )
    master_key: str | None = Field(None, repr=False, description="32 bytes in base64")
    access: Literal["invite", "open"] = Field("invite", description="invite or open")
    rate_limit: int = Field(60, ge=0, description="a number of messages a minute, or 0 for no limit")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="debug, info, warning or error"
    )

    log_format: Literal["json", "text"] | None = Field(None, description="json or text")
    http_host: str = Field("127.0.0.1", description="an address to listen on")
    http_port: int = Field(8080, ge=0, le=65535, description="a port number")
    console: bool = Field(True, description="on or off")
    console_url: str | None = Field(
        None, pattern=r"^https?://[^\s/]+/?$", description="a site's root, such as https://mynah.example"
    )

    proxy: str | None = Field(
        None,
        pattern=r"^(https?|socks5h?)://[^\s/?#]+/?$",
        repr=False,
        description="a URL such as http://127.0.0.1:7890 or socks5://user:password@host:1080",
    )
    hub_mirror: str | None = Field(None, pattern=_URL, description="a URL such as https://hf-mirror.com")

    small_host: bool = Field(False, description="on or off")
    gpu: bool = Field(True, description="on or off")
    local_only: bool = Field(False, description="1 or 0")
    stt: bool = Field(True, description="on or off")
    stt_model: str | None = Field(None, description="a Whisper size, hub name or folder")
    sound_model: str = Field("", description="a hub name, a folder or off")
    stt_base_url: str | None = Field(None, pattern=_URL, description="a URL such as https://host/v1")
    stt_api_key: str | None = Field(None, repr=False, description="the endpoint's key")
    edge_tts: bool = Field(True, description="on or off")
    edge_voices: str = Field(
        "en-US-AriaNeural,zh-CN-XiaoxiaoNeural", description="voices, with commas between"
    )
    piper_voices: str = Field(
        "en_US-ljspeech-medium,zh_CN-huayan-medium", description="voices, with commas between"
    )

    agent_runtime: Literal["react", "router"] = Field("react", description="react or router")
    llm_base_url: str | None = Field(None, pattern=_URL, description="a URL such as https://host/v1")
    llm_api_key: str | None = Field(None, repr=False, description="the shared model's key")
    llm_model: str | None = Field(
        None, validate_default=True, description="the name of a model at MYNAH_LLM_BASE_URL"
    )
    llm_daily_tokens: int = Field(50_000, ge=0, description="a number of tokens a day for each learner")
    llm_wait: float = Field(5, gt=0, le=600, description="a number of seconds, up to 600")
    llm_allowed_hosts: str = Field("", description="hosts, or host:port, with commas between")
    moderation_file: FilePath | None = Field(None, description="a text file that exists")
    embedding_model: str = Field(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="a hub name, a folder or off",
    )
    grading_model: str = Field("cross-encoder/nli-MiniLM2-L6-H768", description="a hub name, a folder or off")
    grammar_model: str = Field("", description="a hub name, a folder or off")
    crisis_en: str = Field("", description="text")
    crisis_zh: str = Field("", description="text")
    trace_days: int = Field(14, ge=1, description="a number of days")
    history_days: int = Field(180, ge=1, description="a number of days")

    @property
    def spares_entailment(self) -> bool:
        """A small host marks with the other two text models, unless one was named."""
        return self.small_host and "grading_model" not in self.model_fields_set

    @property
    def entailment_base(self) -> str:
        return "off" if self.spares_entailment else self.grading_model

    @property
    def grammar_base(self) -> str:
        """Whoever turned the grading model off, or named a folder, may want nothing to be downloaded."""
        is_usual = self.grading_model == Settings.model_fields["grading_model"].default
        return self.grammar_model or ("FacebookAI/roberta-base" if is_usual else "off")

    @property
    def sound_base(self) -> str:
        """Whoever gave Whisper a folder may want nothing to be downloaded."""
        has_folder = bool(self.stt_model) and Path(str(self.stt_model)).expanduser().is_dir()
        return self.sound_model or ("off" if has_folder or self.small_host else "facebook/wav2vec2-base-960h")

    @property
    def idle_seconds(self) -> int:
        """After so long without use, a model is unloaded."""
        return 180 if self.small_host else 1200

    @property
    def ecdict_file(self) -> Path:
        return self.data_dir.expanduser() / "ecdict.db"

    @property
    def scenes_folder(self) -> Path:
        return self.data_dir.expanduser() / "scenes"

    @field_validator("proxy")
    @classmethod
    def _has_host_and_port(cls, proxy: str | None) -> str | None:
        if proxy and (not urlsplit(proxy).hostname or urlsplit(proxy).port == 0):
            raise ValueError
        return proxy

    @field_validator("llm_model")
    @classmethod
    def _named_if_offered(cls, model: str | None, others: ValidationInfo) -> str | None:
        if others.data.get("llm_base_url") and not model:
            raise ValueError
        return model

    @field_validator("discord_shard_ids")
    @classmethod
    def _among_the_shards(cls, listed: str, others: ValidationInfo) -> str:
        if any(
            int(number) >= others.data.get("discord_shards", 0) for number in listed.replace(",", " ").split()
        ):
            raise ValueError
        return listed

    @property
    def own_shards(self) -> list[int] | None:
        """Each once, since a shard that is opened twice never becomes ready."""
        return sorted(set(map(int, self.discord_shard_ids.replace(",", " ").split()))) or None

    def throwaway(self, folder: Path) -> "Settings":
        """The same services, with nothing of this installation's data."""
        return self.model_copy(
            update={
                "data_dir": folder,
                "master_key": None,
                "database_url": None,
                "console": True,
                "console_url": None,
                "telegram_bot_token": None,
                "discord_bot_token": None,
            }
        )

    @property
    def webhook_secret(self) -> str:
        return (
            self.telegram_webhook_secret
            or hashlib.sha256(f"webhook:{self.telegram_bot_token}".encode()).hexdigest()
        )

    @property
    def chosen_llm_wait(self) -> float | None:
        return self.llm_wait if "llm_wait" in self.model_fields_set else None

    @property
    def allowed_hosts(self) -> list[str]:
        return self.llm_allowed_hosts.lower().replace(",", " ").split()

    @property
    def has_platform(self) -> bool:
        return bool(self.telegram_bot_token or self.discord_bot_token)

    @property
    def secrets(self) -> list[str]:
        hidden = (name for name, field in type(self).model_fields.items() if not field.repr)
        values = [value for name in hidden if (value := getattr(self, name))]
        return [*values, self.webhook_secret, *self._proxy_passwords]

    @property
    def _proxy_passwords(self) -> list[str]:
        """As a header carries it, as it is written, and as it is meant."""
        parts = urlsplit(self.proxy or "")
        if not parts.password:
            return []
        header = base64.b64encode(unquote(f"{parts.username}:{parts.password}").encode()).decode()
        return [header, parts.password, unquote(parts.password)]


def variable_of(name: str) -> str:
    return str(Settings.model_fields[name].validation_alias or f"MYNAH_{name.upper()}")


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        where = str(invalid.errors()[0]["loc"][0]).lower()
        name = next(name for name in Settings.model_fields if where in (name, variable_of(name).lower()))
        needed = Settings.model_fields[name].description
        raise SetupError(
            f"{variable_of(name)} must be {needed}: change it in the environment or in .env."
        ) from None
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8 text: save it again as UTF-8.") from None

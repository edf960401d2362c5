from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Ids = Annotated[list[int], NoDecode, BeforeValidator(_split)]


class Settings(BaseSettings):
    """Read from the environment, then from `.env`. `.env.example` explains each."""

    model_config = SettingsConfigDict(env_file=".env", env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = None
    database_url: str = "sqlite+aiosqlite:///data/riposte.db"
    allowed_guilds: Ids = []
    shard_count: int = Field(1, ge=1)
    shard_ids: Ids = []
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if any(not 0 <= shard < self.shard_count for shard in self.shard_ids):
            raise ValueError("each of SHARD_IDS must be below SHARD_COUNT")
        return self

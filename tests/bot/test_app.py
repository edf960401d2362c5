import simcord

from bot.app import create_bot
from tests.support.bot_harness import text


async def test_create_bot_needs_no_token_and_migrates_and_syncs_as_it_starts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///chosen.db")
    bot = create_bot()
    async with bot.db, simcord.run(bot) as env:
        guild = env.create_guild()
        channel, gm = guild.create_text_channel("arena"), guild.add_member(env.create_user("gm"))
        reply = await gm.slash(channel, "encounter start", ruleset="flamepunk")
        assert "You are the GM" in text(reply)
    assert (tmp_path / "chosen.db").exists()

async def story(harness, person, **options):
    """/encounter log's files, by extension."""
    reply = await harness.slash(person, "encounter log", **options)
    assert reply.ephemeral
    return {
        file.filename.rpartition(".")[2]: (await file.read()).decode()
        for file in reply.response.attachments
    }

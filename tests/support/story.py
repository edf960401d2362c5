async def story(venue, person, **options):
    """/encounter log's files, by extension."""
    reply = await venue.slash(person, "encounter log", **options)
    assert reply.ephemeral
    return {
        file.filename.rpartition(".")[2]: (await file.read()).decode()
        for file in reply.response.attachments
    }

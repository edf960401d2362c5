from tests.support.databases import database_url, postgres_url, riposte, spare_postgres_url

__all__ = ["database_url", "postgres_url", "riposte", "spare_postgres_url"]

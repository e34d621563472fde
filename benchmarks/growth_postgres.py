"""The growth rows on PostgreSQL.

Usage: tools/with-postgres python -m benchmarks.growth_postgres
"""

import os
import sys
import tempfile
from pathlib import Path

import psycopg

from benchmarks import growth, population
from benchmarks.__main__ import describe
from bot.store.restore import restore

# The population's keys were checked when it was built, and doing so again is most of the wait.
_UNCHECKED = "&options=-c%20session_replication_role%3Dreplica"


def filled(server: str, people: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return copied(server, f"people_{people}", population.copy_into(Path(folder), people))


def copied(server: str, name: str, source: Path) -> str:
    with psycopg.connect(server.replace("+psycopg", ""), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    url = server.replace("/postgres?", f"/{name}?")
    restore(url + _UNCHECKED, source)
    return url


if __name__ == "__main__":
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        print(__doc__.splitlines()[-1], file=sys.stderr)
        sys.exit(2)
    results = growth.measure_on([filled(server, n) for n in (population.LARGE, population.SMALL)])
    print("\n".join(map(describe, results)))
    sys.exit(not all(each.holds for each in results))

"""The growth rows on PostgreSQL.

Usage: tools/with-postgres python -m benchmarks.growth_postgres
"""

import sys
import tempfile
from pathlib import Path

from benchmarks import growth, population, postgres
from benchmarks.__main__ import report


def filled(people: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return postgres.copied(f"people_{people}", population.copy_into(Path(folder), people))


if __name__ == "__main__":
    sys.exit(not report(growth.measure_on([filled(population.LARGE), filled(population.SMALL)])))

"""The memory row on PostgreSQL, without the database server's own.

Usage: tools/with-postgres python -m benchmarks.memory_postgres
"""

import os
import sys
from functools import partial

from benchmarks import memory
from benchmarks.__main__ import describe
from benchmarks.growth_postgres import copied

if __name__ == "__main__":
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        print(__doc__.splitlines()[-1], file=sys.stderr)
        sys.exit(2)
    [result] = memory.measure(url_of=partial(copied, server, "memory"))
    print(describe(result))
    sys.exit(not result.holds)

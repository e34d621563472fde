"""The answers rows on PostgreSQL, which shares the machine with one `serve`.

Usage: TEST_POSTGRES_FSYNC=on tools/with-postgres python -m benchmarks.answers_postgres
"""

import sys
from contextlib import nullcontext

from benchmarks import answers, postgres
from benchmarks.__main__ import report

if __name__ == "__main__":
    sys.exit(not report(answers.measure(lambda: nullcontext(postgres.blank("answers")))))

"""A record in plain words, with its table and its chart."""

from collections.abc import Callable, Iterable

from bot.chat.parts import body, rows
from bot.messages import Block, Bold, Button, Chart, Reply, Table, line
from scoring import chart_data, plain_words
from scoring.report import Report


def in_plain_words(
    record: Report,
    title: str,
    *heading: str | Block | None,
    buttons: Iterable[Button],
    voice: Callable[[str], str] = str,
    advise: bool = True,
) -> Reply:
    """`voice` turns sentences that say "you" into ones about someone else."""
    headline, *findings = map(voice, plain_words.findings(record))
    table, data = plain_words.table_rows(record), chart_data.record(record, title)
    blocks = body(
        *heading,
        *map(voice, plain_words.counts(record)),
        line(Bold(headline)),
        *findings,
        plain_words.advice(record) if advise else None,
        Table(tuple(map(voice, plain_words.TABLE_HEADER)), tuple(table)) if table else None,
    )
    chart = data and Chart("record", data, description=f"{title}. {headline}")
    return Reply(blocks, rows(buttons), chart=chart or None)

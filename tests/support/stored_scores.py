"""The check that stateful tests make of stored scores after every step."""

from bot.features.forecasts.internal import scores


def checked_scores(work, question):
    """Return the stored scores, which must equal a fresh computation."""
    stored = {
        each: work.tx.scores.spells(question, each.person_id)
        for each in work.tx.scores.fresh(question)
    }
    assert stored == scores.compute(work, question)
    assert question.resolved or not stored
    return stored

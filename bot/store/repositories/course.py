"""Each person's tries at the lessons."""

from datetime import datetime

from bot.store.repositories.base import Repository
from bot.store.schema.course import lesson_try
from domain.course.progress import Try


class Course(Repository):
    def tries(self, person_id: int) -> list[Try]:
        """Oldest first."""
        rows = self._select(lesson_try, person_id=person_id)
        return [Try(row.id, row.lesson, tuple(row.marks), row.finished_at) for row in rows]

    def begin(self, person_id: int, lesson: int) -> Try:
        """An unfinished try is dropped, so that only one is ever under way."""
        unfinished = lesson_try.delete().filter_by(person_id=person_id, finished_at=None)
        self._run(unfinished)
        return Try(self._insert(lesson_try, person_id=person_id, lesson=lesson, marks=[]), lesson)

    def save(self, changed: Try) -> None:
        marks = list(changed.marks)
        self._update(lesson_try, changed.id, marks=marks, finished_at=changed.finished_at)

    def finish_times(self, person_id: int) -> list[datetime]:
        """Newest first."""
        times = (each.finished_at for each in self.tries(person_id) if each.finished_at)
        return sorted(times, reverse=True)

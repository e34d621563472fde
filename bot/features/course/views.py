"""A lesson, its exercises and their marks, and the course's place in the daily prompt."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import current
from bot.chat.context import Viewer
from bot.chat.parts import body, rows, say
from bot.conversation import Conversation
from bot.features.course import queries
from bot.messages import Block, Bold, Button, Reply, line
from domain.course.exercises import EXERCISES, TO_PASS, Exercise
from domain.course.progress import LESSONS, Progress, Try
from domain.questions import letter

EXERCISE = "/exercise"


def awaited(conversation: Conversation) -> str | None:
    """The command for the exercise that was last asked, however long ago."""
    step = conversation.step
    return step.command if step and step.command.startswith(f"{EXERCISE} ") else None


def is_under_way(viewer: Viewer) -> bool:
    return bool(awaited(viewer.conversation) and current.waiting_step(viewer))


def lesson(viewer: Viewer, going: Try) -> Reply:
    taught = LESSONS[going.lesson]
    return _ask(
        viewer,
        going,
        line(Bold(f"Lesson {going.lesson} of {len(LESSONS)}: {taught.name}")),
        taught.idea,
        line(),
        line(Bold("Example. "), taught.example),
    )


def marked(viewer: Viewer, going: Try, given: float | None) -> Reply:
    done = going.exercises[len(going.marks) - 1]
    verdict = "Right." if going.marks[-1] else "Not quite." if given is not None else "Here is how."
    right = (
        "" if going.marks[-1] or not done.options else f" It is {_option(done, int(done.answer))}"
    )
    mark = [line(Bold(verdict), right), line(done.reasoning)]
    return _end(viewer, going, mark) if going.finished_at else _ask(viewer, going, *mark)


def contents(progress: Progress) -> Reply:
    def state(number: int) -> str:
        return (
            " ✓" if number in progress.passed else " (to try again)" * (number in progress.finished)
        )

    done = len(progress.passed) == len(LESSONS)
    blocks = body(
        line(Bold("The course."), f" You have passed {len(progress.passed)} of {len(LESSONS)}."),
        *(f"{number}. {each.name}{state(number)}" for number, each in LESSONS.items()),
    )
    numbers = rows((Button(str(number), f"/learn {number}") for number in LESSONS), 28)
    onward = Button("Bias drills", "/drill") if done else Button("Next lesson", "/learn")
    return Reply(blocks, (*numbers, (onward,)))


def buttons_for_today(viewer: Viewer) -> list[Button]:
    return [button for _, button in _today(viewer)]


def with_next_lesson(viewer: Viewer, prompt: Reply) -> Reply:
    if not (due := _today(viewer)):
        return prompt
    return replace(
        prompt,
        body=prompt.body + body(line(), *(words for words, _ in due)),
        buttons=prompt.buttons + rows(button for _, button in due),
    )


def _today(viewer: Viewer) -> list[tuple[str, Button]]:
    if not viewer.person.preferences.course or viewer.here.is_channel:
        return []
    tried = queries.progress(viewer).finished
    return [
        (
            f"Back with new figures: {LESSONS[number].name}.",
            Button(f"Try lesson {number} again", f"/learn {number}"),
        )
        if number in tried
        else (
            f"Today's lesson, two minutes: {LESSONS[number].name}.",
            Button(f"Lesson {number}", f"/learn {number}"),
        )
        for number in queries.due(viewer)
    ]


def _ask(viewer: Viewer, going: Try, *lead: str | Block) -> Reply:
    place = len(going.marks)
    asked, command = going.exercises[place], f"{EXERCISE} {going.id}.{place}"
    # A figure meant for the exercise must not land on a training question, which has no undo.
    viewer.remember(current=None, filling=None)
    current.wait_for(viewer, command)
    places = range(len(asked.options))
    how = "Type a percentage." if asked.percent else "Type a number. Close is good enough."
    buttons = [Button(letter(at), f"{command} {letter(at)}") for at in places]
    return say(
        *lead,
        line(),
        line(Bold(f"{place + 1} of {EXERCISES}. "), asked.text),
        *([_option(asked, at) for at in places] or [how]),
        buttons=buttons or [Button("Show me", f"{command} ?")],
    )


def _option(asked: Exercise, place: int) -> str:
    return f"{letter(place)}. {asked.options[place]}"


def _end(viewer: Viewer, done: Try, mark: Sequence[Block]) -> Reply:
    taught, progress = LESSONS[done.lesson], queries.progress(viewer)
    count = f"{sum(done.marks)} of {EXERCISES} right"
    if not done.passed:
        return say(
            *mark,
            line(),
            line(
                Bold(f"{count}."),
                f" It takes {TO_PASS}, so this lesson comes back tomorrow with new figures.",
            ),
            buttons=[Button("Try again now", f"/learn {done.lesson}"), Button("Train", "/more")],
        )
    buttons = [Button("Make my prediction", f"/try_it {done.lesson}")] if taught.prediction else []
    if taught.practice:
        buttons.append(Button("Try a real one", f"/practise {taught.practice}"))
    if taught.drill:
        buttons.append(Button("Five harder puzzles", f"/drill {taught.drill}"))
    if len(progress.passed) == len(LESSONS):
        last = "That is the whole course. Next come the drills: puzzles that find your own biases."
        buttons += [Button("Drills", "/drill"), Button("My score", "/score")]
    else:
        last = (taught.prediction and f"Now for real. {taught.prediction.words}") or ""
        buttons += [Button("Train", "/more"), Button("Next lesson", "/learn")]
    return say(
        *mark,
        line(),
        line(Bold(f"Lesson {done.lesson} passed:"), f" {count}."),
        last or None,
        buttons=buttons,
    )

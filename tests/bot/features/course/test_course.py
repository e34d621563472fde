"""The lessons, and how they come round."""

import random
import re

import pytest

from domain.course.exercises import EXERCISES
from domain.course.progress import LESSONS


def missed(chat):
    """The answer to the first exercise of lesson 1, from its words."""
    return int(re.search(r"You give (\d+) ranges", chat.last[0].text)[1]) // 5


def wider(chat):
    return re.search(r"([ABC])\. Make them wider", chat.last[0].text)[1]


def test_a_lesson_is_marked_with_its_reasoning_and_leads_to_a_drill(chat):
    chat.play("ana> /learn\nbot> Lesson 1 of 14: Ranges … Example. … 1 of 3.")
    chat.play(f"""
        ana> about {missed(chat)}
        bot> Right. 2 in 10 should miss
        ana> 0.1
        bot> Which did you mean? [10%] [0.1%]
        [3 hours pass]
        ana> 20%
        bot> Not quite. The range holds 80%.
    """)
    chat.play(f"""
        ana> {wider(chat).lower()}
        bot> Lesson 1 passed: 2 of 3 right.
        ana presses> A
        bot> That exercise is over.
        ana> /home
        bot> Streak: 1 day.
        ana presses> Five harder puzzles
        bot> Drill
    """)


def test_a_failed_lesson_comes_back_with_new_figures_beside_the_next(chat):
    chat.play("ana> /daily 08:00\nana> /learn")
    before = missed(chat)
    chat.play("""
        ana> no idea
        ana presses> Show me
        bot> Here is how. 2 in 10 should miss
        ana> 99
        ana> a
        bot> comes back tomorrow with new figures
        [1 day passes]
        bot> Back with new figures: Ranges. Today's lesson, two minutes: The equivalent bet.
        ana presses> Try lesson 1 again
    """)
    assert missed(chat) != before
    chat.play("""
        ana> /settings lessons:off
        [1 day passes]
        ana does not see> esson
    """)


def test_a_prompt_does_not_take_the_answer_to_an_exercise(school):
    school.play("""
        ana> /daily 09:30
        ana> /learn 1
        [40 minutes pass]
        bot> until you have finished your lesson
        ana> 5
        bot> 2 of 3.
    """)


def test_a_lesson_ends_in_a_prediction_of_ones_own(chat):
    for number, lesson in LESSONS.items():
        if lesson.prediction:
            chat.play(f"""
                ana> /try_it {number}
                ana> {lesson.prediction.like}
                bot> Closes: … Recorded
            """)


def test_lessons_are_found_by_name_and_stay_out_of_channels(team):
    team.play("""
        ana> /learn
        bot to ana> direct chat
        [in dm]
        ana> /learn base rates
        bot> Lesson 3 of 14
        ana> /learn 15
        bot> numbered 1 to 14
    """)


@pytest.mark.parametrize("number", LESSONS)
def test_each_exercise_varies_and_its_reasoning_reaches_its_answer(number):
    tries = [LESSONS[number].exercises(random.Random(seed)) for seed in range(60)]
    for versions in zip(*tries, strict=True):
        assert len({each.text for each in versions}) > 1
        if versions[0].options:
            assert {each.answer for each in versions} == {0, 1, 2}
            assert all(len(set(each.options)) == 3 for each in versions)
            continue
        for each in versions:
            stated = re.findall(r"\d[\d,]*(?:\.\d+)?", each.reasoning)
            assert any(abs(float(one.replace(",", "")) - each.answer) <= 0.5 for one in stated), (
                each
            )
            assert not each.is_right(2 * each.answer + 10)
    assert {len(each) for each in tries} == {EXERCISES}

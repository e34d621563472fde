import pytest


@pytest.fixture
def database_url(bank_url):
    return bank_url


def test_a_newcomer_trains_from_the_first_message(chat):
    chat.play("""
        ana> /start
        bot> Don't look it up. … T1
        ana> 1000 3000 9000
        bot> Truth: … Points: … Streak: 1 day.
    """)
    if chat.driver.platform.name == "telegram":  # the one platform that gives no zone
        chat.play("""
            ana> London
            bot> Your time zone is now London
        """)
    chat.play("""
        ana presses> 12:00
        ana> /train kind:yesno tag:geography
        ana presses> No
        ana presses> 50%
        bot> Points: +0 … 2 of 5 today.
        [3 hours pass]
        bot> Your daily questions. Streak: 1 day.
    """)

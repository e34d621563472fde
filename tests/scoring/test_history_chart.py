import io
import json
from datetime import date, timedelta
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from scoring import chart_data, rulers
from scoring.charts import draw
from scoring.charts.sheet import BLUE, GREEN, MAROON

pytestmark = pytest.mark.filterwarnings("error")

START = date(2027, 3, 1)
BELOW_LEGEND = 215


def day(number):
    return START + timedelta(number)


def pixels(own=(), crowd=(), **changes):
    usual = {"title": "Beta?", "subtitle": "Yes", "scale": "probability", "last_day": day(9)}
    data = chart_data.history(own=own, crowd=crowd, **usual | changes)
    png = draw("history", json.loads(json.dumps(data, allow_nan=False)))
    return np.asarray(Image.open(io.BytesIO(png)))


def plotted(picture, colour):
    return np.nonzero((picture[BELOW_LEGEND:] == ImageColor.getrgb(colour)).all(axis=2))


def test_a_forecast_holds_until_the_next_and_then_to_the_last_day():
    picture = pixels([(day(5), [0.75]), (day(0), [0.25])], [(day(0), [0])], truth=1)
    never, certain = (np.median(plotted(picture, colour)[0]) for colour in (BLUE, GREEN))
    rows, columns = plotted(picture, MAROON)
    chances = (never - rows) / (never - certain)
    days = 10 * (columns - columns.min()) / np.ptp(columns)
    for number, chance in enumerate([0.25] * 5 + [0.75] * 5):
        during = (days > number + 0.2) & (days < number + 0.8)
        assert np.median(chances[during]) == pytest.approx(chance, abs=0.01)


def test_you_are_a_solid_line_and_the_crowd_a_dashed_one():
    picture = pixels([(day(0), [0.7])], [(day(0), [0.3])])
    own, crowd = (np.diff(np.unique(plotted(picture, each)[1])) > 1 for each in (MAROON, BLUE))
    assert own.sum() <= 2  # the rim of the dot
    assert crowd.sum() > 10


def test_on_a_single_day_both_show_even_where_they_agree():
    picture = pixels([(START, [0.7])], [(START, [0.7])], last_day=START)
    assert all(plotted(picture, colour)[0].size > 500 for colour in (MAROON, BLUE))


def test_what_is_not_given_is_neither_drawn_nor_in_the_legend():
    picture = pixels([(START, [0.7])])
    for colour in (BLUE, GREEN):
        assert not (picture == ImageColor.getrgb(colour)).all(axis=2).any()


@pytest.mark.parametrize("scale", ["number", "date"])
def test_a_range_is_a_band_around_its_middle_and_the_truth_may_lie_outside(scale):
    picture = pixels(crowd=[(START, [21000, 21025, 21100])], truth=21150, scale=scale)
    column = picture[BELOW_LEGEND:900, 600].astype(int)
    (band,) = np.nonzero(column[:, 2] - column[:, 0] > 15)
    band = band[band > plotted(picture, GREEN)[0].max()]
    middle, truth = (np.median(plotted(picture, colour)[0]) for colour in (BLUE, GREEN))
    shares = [(band.max() - row) / np.ptp(band) for row in (middle, truth)]
    assert shares == pytest.approx([0.25, 1.5], abs=0.02)


@pytest.mark.parametrize(
    ("scale", "values"),
    [
        ("number", [0, 0, 0]),
        ("number", [-1.7e308, 0, float("inf")]),
        ("number", [5e-324, 1, 1e308]),
        ("number", [1e15, 1e15 + 0.125, 1e15 + 0.25]),
        ("date", [-1e9, 0, 1e9]),
    ],
)
def test_extreme_values_stay_on_the_sheet(scale, values):
    picture = pixels([(START, values)], scale=scale, last_day=day(4000))
    assert plotted(picture, MAROON)[0].size > 500
    assert (picture[:, :4] == 255).all()
    assert (picture[:, -4:] == 255).all()


@pytest.mark.parametrize("text", [r"$\frac{$", "東京 🚀\x00", "Wide words " * 500])
def test_any_title_option_and_unit_are_drawn_as_text_within_the_margins(text):
    picture = pixels([(START, [1, 2, 3])], scale="number", title=text, subtitle=text, unit=text)
    assert (picture[:90] < 100).any()
    assert (picture[:150, -20:] == 255).all()
    assert (picture[:8] == 255).all()


def test_a_long_question_goes_on_to_a_second_line():
    march, april = (
        pixels(title=f"#12 Will the beta ship to every customer by 1 {month}?")
        for month in ("March", "April")
    )
    assert not np.array_equal(march, april)


@pytest.mark.parametrize(
    ("least", "most", "labels"),
    [
        (-40, 35, "\N{MINUS SIGN}40 \N{MINUS SIGN}20 0 20 40"),
        (1.1e6, 2.9e6, "1.0M 1.5M 2.0M 2.5M 3.0M"),
        (0.1, 0.3, "0.10 0.15 0.20 0.25 0.30"),
        (2, 9000, "1 10 100 1,000 10,000"),
    ],
)
def test_numbers_are_labelled_in_round_figures(least, most, labels):
    assert [label for _, label in rulers.numbers(least, most).ticks] == labels.split()


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2))
def test_any_numbers_fit_their_ruler_and_its_labels_differ(ends):
    ruler = rulers.numbers(min(ends), max(ends))
    assert 0 <= ruler.place(min(ends)) <= ruler.place(max(ends)) <= 1
    assert 2 <= len({label for _, label in ruler.ticks}) == len(ruler.ticks) <= 7


@given(st.dates(max_value=date(9000, 1, 1)), st.integers(0, 4000), st.sampled_from([3, 4, 7]))
def test_any_run_of_days_has_a_few_labels_inside_it(first, span, most):
    start = rulers.day_number(first)
    ruler = rulers.dates(start, start + span, most_ticks=most)
    places = [0, *(ruler.place(value) for value, _ in ruler.ticks), 1]
    assert all(before < after for before, after in pairwise(places))
    assert 1 <= len({label for _, label in ruler.ticks}) == len(ruler.ticks) <= most

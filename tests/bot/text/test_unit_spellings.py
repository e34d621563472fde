"""Every unit in the bank can be typed the ways that people write it."""

from dataclasses import replace

import pytest

from bot.bank import questions
from bot.text.answers import read_answer
from domain.questions import Kind
from tests.bot.text.setting import ANA, in_unit, question, refusal

SPELLINGS = {
    "%": "%; percent; per cent; pct",
    "Celsius degrees": "°C; C; ℃; °; degrees; deg C; degrees Celsius; celsius",
    "Fahrenheit degrees": "°F; F; °; degrees; deg F; degrees Fahrenheit",
    "°C": "C; ° C; degrees; degC; degree Celsius; degrees centigrade; Celsius degrees",
    "°F": "F; degrees; deg F; fahrenheit",
    "Earth masses": "Earths; earth mass; x; times; M⊕",
    "US dollars": "$; USD; US$; dollars",
    "billion US dollars": "bn; B; billion; billion dollars; bn USD; $bn",
    "million US dollars": "m; million; million dollars; M USD; $m",
    "billion kWh": "TWh; terawatt-hours; bn kWh; billion kilowatt hours; billion",
    "births per woman": "births; children; kids; per woman; children per woman",
    "calories": "kcal; cal; Cal; cals; kcals; kilocalories; kcal/100g; kcal per 100 g",
    "degrees": "°; deg; N; °N; degrees north",
    "doctors per 1,000 people": "doctors; physicians; per 1000; per 1,000 people; per thousand; "
    "doctors per 1000; doctors/1000",
    "g/cm³": "g/cm3; g/cm^3; g/cc; g/mL; kg/L; grams per cubic centimetre",
    "goals": "goal",
    "grams": "g; gm; grammes; g/100g; g per 100 g",
    "ounces": "oz; oz.; ozs",
    "hours": "h; hr; hrs; hours a day; h/day",
    "kg": "kgs; kilos; kilograms",
    "pounds": "lb; lbs",
    "km": "kms; kilometres; kilometers",
    "miles": "mi; mile",
    "km²": "km2; km^2; sq km; sqkm; sq. km; square kilometers; sq kilometres",
    "square miles": "sq mi; sq miles; mi²; mi2; mi^2",
    "litres": "L; liters; ltr",
    "US pints": "pints; pt",
    "metres": "m; meters; masl; m above sea level",
    "feet": "ft; foot; '; ft above sea level",
    "mg": "milligrams; mgs; mg/100g",
    "million babies": "m; million; million births",
    "million km": "million; million kilometres; M km; Mkm",
    "million miles": "million; million mi; M miles",
    "million people": "m; mn; million; million inhabitants",
    "million tonnes": "Mt; megatonnes; million tons; million metric tons; m t; MtCO2; Mt CO₂; "
    "million tonnes of CO2",
    "million short tons": "million; million tons; million US tons",
    "parts per million": "ppm; ppmv; mg/kg",
    "points": "pts; pt",
    "seconds": "s; sec; secs",
    "sites": "site",
    "billion hours": "bn; billion; bn hours; billion h",
    "children per woman": "children; kids; per woman",
    "deaths per 1,000 births": "deaths; per 1000; per 1,000 births",
    "doctors": "doctor",
    "power stations": "stations",
    "teachers": "teacher",
    "tonnes": "t; tons; tonnes of CO2",
    "verses": "verse",
    "words": "word",
    "years": "y; yr; yrs; years old",
}
# Real wording, which `per 100 g` and `N` depend on. Food comes last, so that it wins for grams.
WORDING = {
    unit: each.text
    for each in sorted(questions(), key=lambda each: ("100 g" in each.text, not each.teaching))
    if each.kind is Kind.NUMBER and each.unit
    for unit in (each.unit, *([each.imperial.unit] if each.imperial else []))
}


def read(text, unit):
    asked = question(Kind.NUMBER, unit=unit, text=WORDING[unit])
    return read_answer(text, asked, ANA).values.values


def test_every_unit_in_the_bank_is_covered():
    assert set(SPELLINGS) == set(WORDING)


@pytest.mark.parametrize(
    ("unit", "typed"),
    [(unit, each) for unit, typed in SPELLINGS.items() for each in (unit, *typed.split("; "))],
)
def test_a_spelling_of_the_questions_own_unit_changes_nothing(unit, typed):
    assert read(f"20 30 45 {typed}", unit) == (20, 30, 45)
    assert read(f"20{typed} 30{typed} 45{typed}", unit) == (20, 30, 45)


@pytest.mark.parametrize(
    ("unit", "typed", "values"),
    [
        ("Celsius degrees", "-0.9 0 1.8 °F", (-0.5, 0, 1)),
        ("Celsius degrees", "0.2 0.5 1 kelvin", (0.2, 0.5, 1)),
        ("Fahrenheit degrees", "0 0.5 1 °C", (0, 0.9, 1.8)),
        ("°C", "32 50 212 °F", (0, 10, 100)),
        ("parts per million", "1% 2% 4%", (10_000, 20_000, 40_000)),
        ("parts per million", "500ppb 2ppm 0.1%", (0.5, 2, 1000)),
        ("calories", "418.4 836.8 2092 kJ", (100, 200, 500)),
        ("billion kWh", "500 900 2000 GWh", (0.5, 0.9, 2)),
        ("million tonnes", "500Mt 1Gt 2Gt", (500, 1000, 2000)),
        ("million short tons", "100 200 300 Mt", (110.231, 220.462, 330.693)),
        ("g/cm³", "2000 3000 4500 kg/m3", (2, 3, 4.5)),
        ("grams", "50g/100g/200g", (50, 100, 200)),
        ("grams", "20g/50g/100g", (20, 50, 100)),
        ("mg", "500 900 2000 µg", (0.5, 0.9, 2)),
        ("degrees", "35S 30S 20S", (-35, -30, -20)),
        ("degrees", "35 30 20 south", (-35, -30, -20)),
        ("degrees", "-35°S -30°S -20°S", (-35, -30, -20)),
        ("degrees", "10°S 0 15°N", (-10, 0, 15)),
        ("degrees", "p10 35 S p50 30 S p90 5 N", (-35, -30, 5)),
    ],
)
def test_conversions(unit, typed, values):
    assert read(typed, unit) == values


def test_a_hemisphere_needs_a_latitude_and_agrees_with_the_sign():
    assert "can't turn" in refusal(read_answer, "35S 30S 20S", in_unit("degrees"), ANA).message
    assert "no minus sign" in refusal(read, "-30N -20N -10N", "degrees").message


def test_a_rate_that_the_question_does_not_ask_for_is_refused():
    assert "can't turn" in refusal(read, "1 2 3 km per day", "km").message


@pytest.mark.parametrize("typed", ["1880s", "1870s 1880s 1890s", "1880's", "p50 1880 days"])
def test_a_calendar_year_takes_no_conversion(typed):
    error = refusal(read_answer, typed, in_unit("year"), ANA)
    assert "calendar year" in error.message
    assert not error.choices


def test_a_year_may_name_its_era_and_a_duration_is_still_converted():
    year = in_unit("year")
    assert read_answer("1870 1880 1890 AD", year, ANA).values.values == (1870, 1880, 1890)
    duration = replace(year, unit="years")
    assert read_answer("6 12 24 months", duration, ANA).values.values == (0.5, 1, 2)

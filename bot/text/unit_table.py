"""The units that can be converted, and the other names that a unit goes by."""

from dataclasses import dataclass
from fractions import Fraction

# Sizes are exact by definition. Plurals, spaces and full stops are ignored when looking up.
_SIZES = {
    "length": {
        "metres, meter, mtr, m": "1",
        "kilometres, kilometer, km, kms": "1000",
        "centimetres, centimeter, cm": "0.01",
        "millimetres, millimeter, mm": "0.001",
        "miles, mi": "1609.344",
        "nautical miles, nmi": "1852",
        "yards, yd, yds": "0.9144",
        "feet, foot, ft, '": "0.3048",
        'inches, in, "': "0.0254",
        "light years, ly": "9460730472580800",
        "astronomical units, au": "149597870700",
    },
    "mass": {
        "kilograms, kilogramme, kilo, kg, kgs": "1",
        "grams, gramme, gm, gms, g": "0.001",
        "milligrams, milligramme, mg, mgs": "0.000001",
        "micrograms, mcg, μg, ug": "0.000000001",
        "tonnes, metric tonne, metric ton, ton, t": "1000",
        "megatonnes, megaton": "1e9",
        "gigatonnes, gigaton, gt": "1e12",
        "short tons, us ton, ton": "907.18474",
        "long tons, ton": "1016.0469088",
        "pounds, lb, lbs": "0.45359237",
        "ounces, oz, ozs": "0.028349523125",
        "stone, st": "6.35029318",
    },
    "area": {
        "square metres, square meter, sq m, m², m^2, m2": "1",
        "square kilometres, square kilometer, square km, sq km, sq kilometre, sq kilometer, "
        "km sq, km squared, km², km^2, km2": "1000000",
        "square centimetres, square centimeter, sq cm, cm², cm2": "0.0001",
        "square miles, sq mi, sq mile, square mi, miles², mi², mi^2, mi2": "2589988.110336",
        "square feet, square foot, sq ft, ft², ft2": "0.09290304",
        "hectares, ha": "10000",
        "acres, ac": "4046.8564224",
    },
    "volume": {
        "litres, liter, ltr, l": "1",
        "millilitres, milliliter, ml, cc, cm³, cm3": "0.001",
        "cubic metres, cubic meter, m³, m^3, m3": "1000",
        "cubic kilometres, cubic kilometer, cubic km, km³, km3": "1000000000000",
        "cubic feet, cubic foot, cu ft, ft³, ft3": "28.316846592",
        "US gallons, gallon, gal": "3.785411784",
        "imperial gallons, uk gallon, gallon, gal": "4.54609",
        "US pints, pint": "0.473176473",
        "imperial pints, uk pint, pint": "0.56826125",
        "barrels, bbl": "158.987294928",
    },
    "time": {
        "seconds, sec, s": "1",
        "milliseconds, ms": "0.001",
        "minutes, min, m": "60",
        "hours, hr, hrs, h": "3600",
        "days, d": "86400",
        "weeks, wk, wks, w": "604800",
        "months, mo, mth, m": "2629800",
        "years, yr, yrs, y": "31557600",
    },
    "speed": {
        "metres per second, meters per second, m/s": "1",
        "km/h, kph, kmh, kmph, km/hr, km per hour, "
        "kilometres per hour, kilometers per hour": "5/18",
        "km/s, km per second, kilometres per second, kilometers per second": "1000",
        "mph, mi/h, miles per hour, miles an hour": "0.44704",
        "feet per second, ft/s": "0.3048",
        "knots, kn, kt": "463/900",
    },
    "energy": {
        "joules": "1",
        "kilojoules, kj": "1000",
        # On food labels and in speech, a calorie is a kilocalorie.
        "calories, calorie, cal, kcal, kilocalories, kilocalorie": "4184",
        "kWh, kilowatt hour": "3.6e6",
        "MWh, megawatt hour": "3.6e9",
        "GWh, gigawatt hour": "3.6e12",
        "TWh, terawatt hour": "3.6e15",
    },
    "density": {
        "g/cm³, g/cm3, g/cm^3, g/cc, g/ml, kg/l, g per cm³, g per cm3, g per cc, grams per cc, "
        "grams per cm³, grams per cm3, grams per cubic centimetre, "
        "grams per cubic centimeter": "1000",
        "kg/m³, kg/m3, kg/m^3, kg per cubic metre, kg per cubic meter": "1",
        "lb/ft³, lb/ft3, lb/ft^3, pounds per cubic foot": "453592370000/28316846592",
    },
    "share": {
        "percent, %, pct": "0.01",
        "parts per million, part per million, ppm, ppmv, ppmw, mg/kg": "1e-6",
        "parts per billion, part per billion, ppb": "1e-9",
    },
}
_TEMPERATURES = {
    "°C, c, celsius, centigrade, °celsius, degrees c, degree c, deg c, degrees celsius, "
    "degree celsius, degrees centigrade, c°, Celsius degrees": ("1", "273.15"),
    "°F, f, fahrenheit, °fahrenheit, degrees f, degree f, deg f, degrees fahrenheit, "
    "degree fahrenheit, f°, Fahrenheit degrees": ("5/9", "459.67"),
    "kelvin, k, °k": ("1", "0"),
}
# A question in one of these asks for a difference, which has no zero point to shift.
DIFFERENCES = ("celsius degrees", "fahrenheit degrees")

# A question's unit belongs to the first group that names it, so a bare $ is the US dollar.
CURRENCIES = [
    names.split(", ")
    for names in (
        "usd, $, us$, dollar, us dollar, buck",
        "eur, €, euro",
        "gbp, £, pound, pounds sterling, quid",
        "jpy, ¥, yen",
        "cny, ¥, yuan, rmb, renminbi",
        "inr, ₹, rupee, rs",
        "cad, $, c$, dollar, canadian dollar",
        "aud, $, a$, dollar, australian dollar",
        "nzd, $, nz$, dollar",
        "sgd, $, s$, dollar",
        "hkd, $, hk$, dollar",
        "brl, r$, reais",
        "chf, franc, swiss franc",
        "krw, ₩, won",
        "rub, ₽, rouble, ruble",
        "btc, ₿, bitcoin",
    )
]
PERCENT = ["%", "percent", "pct"]
SYNONYMS = [
    *CURRENCIES,
    PERCENT,
    ["people", "person", "ppl"],
    ["degrees", "°", "deg"],
    ["percentage points", "pp", "points", "pts", "pt", "%"],
]

SCALES = {
    **dict.fromkeys(("hundred",), 10**2),
    **dict.fromkeys(("k", "thousand", "thousands", "grand"), 10**3),
    **dict.fromkeys(("lakh", "lakhs"), 10**5),
    **dict.fromkeys(("m", "mn", "mil", "mill", "mio", "mln", "million", "millions"), 10**6),
    **dict.fromkeys(("crore", "crores"), 10**7),
    **dict.fromkeys(("b", "bn", "bil", "bln", "billion", "billions"), 10**9),
    **dict.fromkeys(("t", "tn", "trn", "trillion", "trillions"), 10**12),
}

# The question's unit, then what each spelling stands for on it.
_SPELLINGS = {
    "billion us dollars": {"billion dollars": "$b, $bn, $ billion, us$bn, usd bn, usd billion"},
    "million us dollars": {"million dollars": "$m, $mn, $ million, us$m, usd m, usd million"},
    "million tonnes": {"million tonnes": "mt, mmt, megatonnes, megatons"},
    "million short tons": {"megatonnes": "mt, mmt"},
    "million km": {"million km": "mkm"},
    "million people": {"million people": "m inhabitants, million inhabitants"},
    "million babies": {"million babies": "m births, million births, m people, million people"},
    "billion kwh": {"billion kwh": "twh, terawatt hours, bkwh"},
    "us dollars": {
        "billion dollars": "$b, $bn, $ billion, us$bn, usd bn, usd billion",
        "million dollars": "$m, $mn, $ million, us$m, usd m, usd million",
    },
    "tonnes": {"million tonnes": "mt, mmt"},
    "short tons": {"megatonnes": "mt, mmt"},
    "km": {"million km": "mkm"},
    "people": {"million people": "m inhabitants, million inhabitants"},
    "babies": {"million babies": "m births, million births, m people, million people"},
    "kwh": {"billion kwh": "bkwh"},
    "births per woman": {
        "births per woman": "children, child, kids, babies, per woman, /woman, births/woman, "
        "children per woman, children/woman, kids per woman, babies per woman"
    },
    "children per woman": {"children per woman": "kids, babies, births, per woman, /woman"},
    "deaths per 1,000 births": {
        "deaths per 1,000 births": (
            "‰, per 1000, per 1,000, /1000, per thousand, per 1000 births, per 1,000 births"
        )
    },
    "doctors per 1,000 people": {
        "doctors per 1,000 people": "physicians, ‰, "
        + ", ".join(
            f"{who}{per}{many}{whom}".strip()
            for who in ("", "doctors", "physicians")
            for per in (" per ", "/")
            for many in ("1000", "1,000", "1k", "thousand")
            for whom in (" people", "")
        )
    },
    "earth masses": {"earth masses": "earths, x, ×, times, x earth, times earth, m⊕, me"},
    "us pints": {"us pints": "pt, pts"},
    "years": {"years": "years old, yrs old, yo"},
    "metres": {"metres": "masl, m above sea level, metres above sea level, meters above sea level"},
    "feet": {"feet": "ft asl, ft above sea level, feet above sea level"},
    "year": {"year": "ad, ce"},
}
SPELLINGS = {
    unit: {name: meant for meant, names in meanings.items() for name in names.split(", ")}
    for unit, meanings in _SPELLINGS.items()
}

# Words after a unit that only repeat the question, with what the question has to say.
REPEATS = {
    r"(?:per |/ ?)100 ?g(?:rams)?": r"\b100 ?g\b",
    r"(?:of )?co[2₂]": r"\bco[2₂]",
    r"(?:per |a |/ ?)day": r"\b(?:each|per|a) day\b",
    r"per (?:person|capita|head)": r"\bper (?:person|capita|head)\b",
}


@dataclass(frozen=True)
class Unit:
    """A reading of `x` is `(x + zero) * size` in the base unit of its dimension."""

    name: str
    dimension: str
    size: Fraction
    zero: Fraction = Fraction(0)


UNITS = [
    (Unit(names.split(", ")[0], dimension, Fraction(size)), names.split(", "))
    for dimension, sizes in _SIZES.items()
    for names, size in sizes.items()
] + [
    (Unit(names.split(", ")[0], "temperature", Fraction(size), Fraction(zero)), names.split(", "))
    for names, (size, zero) in _TEMPERATURES.items()
]

"""Slack delivers an emoji as its name, such as `:tada:`, which means nothing elsewhere."""

import re

# "10:100:5" and "example.com/:b:/" hold no emoji, though :100: and :b: are names.
NAMED = re.compile(
    r"(?<![A-Za-z0-9])(?<![A-Za-z0-9]/):([a-z0-9_+-]{1,100}(?:::skin-tone-[2-6])?):(?![0-9])"
)

# The library gives these names to other emoji than Slack does.
_SLACKS_OWN = {
    "beetle": "🪲",
    "bride_with_veil": "👰",
    "egg": "🥚",
    "email": "✉️",
    "guardsman": "💂",
    "man_with_turban": "👳",
    "ok_woman": "🙆",
    "satellite": "🛰️",
    "snowman": "☃️",
    "sun_behind_cloud": "🌥️",
    "umbrella": "☂️",
}
_TONES = dict(zip("23456", "🏻🏼🏽🏾🏿", strict=True))


def with_emoji(text: str) -> str:
    """A name that is not known, such as a workspace's own, is left for Slack to draw."""
    return NAMED.sub(lambda match: _character(match[1]) or match[0], text)


def _character(named: str) -> str | None:
    import emoji  # its tables take 3 MB, and few commands hold an emoji

    name, _, tone = named.partition("::skin-tone-")
    if re.fullmatch("flag-[a-z]{2}", name):
        found = "".join(chr(ord("🇦") + ord(letter) - ord("a")) for letter in name[-2:])
    else:
        found = _SLACKS_OWN.get(name) or emoji.emojize(
            f":{name.replace('-', '_') if name[0].isalpha() else name}:", language="alias"
        )
    if tone:
        found = found[0] + _TONES[tone] + found[1:].removeprefix("\ufe0f")
    return found if emoji.is_emoji(found) else None

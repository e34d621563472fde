"""What is in the samples from schema 0009 on: the AI's work, its audit, and bias drills."""

from unittest.mock import AsyncMock, patch

import sqlalchemy as sa

from bot.features.forecasts.internal import crowds
from bot.store.schema.tables import rate_window
from domain.ai import Verdict
from tests.support.scripted import scripted_ai

SINCE = "0009"
_BY_TYPE = {"string": "a hunch", "boolean": False, "integer": 70, "number": 70}


def model():
    """It says 70 to everything, so its forecast of a yes/no question comes to 50%."""

    def said(field):
        if field["type"] == "array":
            return [said(field["items"])] * field["minItems"]
        return field["enum"][0] if "enum" in field else _BY_TYPE[field["type"]]

    def script(request):
        fields = request.shape.model_json_schema()["properties"]
        return {name: said(field) for name, field in fields.items()}

    return scripted_ai(script)


def tell(chat):
    chat.play("""
        [in #team]
        ana> /settings ai:on
        ana> /ask Will it rain on the launch? hide:no
        ana> /ai forecast 10 The glass has been falling since Monday.
        ana sees> The AI says: 50%
        [in dm]
        root> /ai audit small
        root presses> Start
        bot> Bias audit of scripted
    """)
    with patch.object(crowds, "POPULAR", 1):  # so that its crowd is stored
        chat.play("raj> /answer 10 20\nbo> /answer 10 80\n[10 seconds pass]")
    for bias in ("gambler", "hindsight"):
        chat.say("ana", f"/drill {bias}")
        for _ in range(6):
            chat.say("ana", "60")
        chat.say("ana", "/drill stop")
    chat.play("bo> /drill base-rate\nbo> 50")
    chat.play("""
        [in #team]
        ana> /close 10
        [10 seconds pass]
        ana> /edit 10 closes:friday
        ana> /nudge 10
        [in dm]
    """)
    chat.play("bo> /learn\nbo> 4\nbo> /drill")
    chat.play("""
        [in #team]
        ana> /ask Will the launch be on the news? if:#10
        ana> /ask How many calls? every:week
        ana> /token
        ana> /ask https://manifold.markets/someone/will-it-rain
        [in dm]
    """)
    fill_what_the_terminal_never_uses(chat.rig)
    # From here on the model is never called, so these are left waiting.
    chat.rig.service.run_ai = AsyncMock(return_value=0)
    chat.play("""
        [in #team]
        ana> /draft our next launch
        [in dm]
        root> /ai audit small
        root presses> Start
    """)


def fill_what_the_terminal_never_uses(rig):
    rig.store.write(lambda tx: tx.ai.set_own_workspace("slack", "T1"))
    now, verdict = rig.clock(), Verdict(None, [0.8, 0.1, 0.1], [0], False, 1, "scripted")
    rig.store.write(lambda tx: tx.ai.add_verdict(verdict))
    request = {"digest": "key", "fingerprint": "body", "result": {"numbers": [10]}}
    rig.store.write(
        lambda tx: tx.credentials.note_request(identity_id=1, created_at=now, **request)
    )
    with sa.create_engine(rig.store.url, poolclass=sa.NullPool).begin() as connection:
        row = {"who": "someone", "times": [now.timestamp()], "updated_at": now}
        connection.execute(rate_window.insert(), row)


def ask_after(chat):
    chat.play("""
        [in dm]
        raj> /show 10
        bot> Crowd: 50%
        bot> AI … 50%
        ana> /biases
        bot> Gambler
        bo> /drill
        bot> Drill,
        raj> /ai audit json
        bot> "model":"scripted","size":"small","calls":34
    """)

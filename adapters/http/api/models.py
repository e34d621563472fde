"""The API's bodies and replies."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from domain import limits

Chance = Annotated[float, Field(ge=0, le=1)]
Words = Annotated[str, Field(max_length=limits.COMMAND)]
Figure = Annotated[float, Field(ge=-1e300, le=1e300)]
Number = Annotated[int, Field(ge=1, le=10**9)]
KindName = Literal["yesno", "choice", "ordered", "multi", "number", "date"]
Way = Literal["more", "less", "neither"]
Several = Annotated[list[Words | Figure], Field(max_length=500)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)

    def given(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True, exclude_unset=True)


class _Keys(Body):
    """The keys of /ask, with the values that they take there."""

    space: Words | Number | None = Field(default=None, description="A name or an id")
    kind: KindName | None = None
    options: Annotated[list[Words], Field(max_length=limits.MOST_OPTIONS)] | None = None
    closes: Words | None = Field(default=None, examples=["2030-03-31T17:00:00Z", "friday"])
    unit: Words | None = None
    tag: Words | Annotated[list[Words], Field(max_length=limits.MOST_TAGS)] | None = Field(
        default=None, validation_alias=AliasChoices("tag", "tags")
    )
    set: Words | None = None
    details: Words | None = None
    source: Words | None = None
    stake: Literal["value", "cost"] | None = None
    hide: Words | None = None
    min: Figure | Words | None = None
    max: Figure | Words | None = None
    truth: Figure | Words | None = None
    hint: Words | None = None
    explanation: Words | None = None
    sign_for: Number | Words | None = Field(default=None, alias="for")
    against: Number | Words | None = None
    every: Words | None = None


class Ask(_Keys):
    text: Words = Field(examples=["Will the beta ship?"])
    condition: Number | Words | None = Field(default=None, alias="if")
    levels: Several | Words | None = None
    dates: Several | Words | None = None
    history: Several | Words | None = None
    higher: Way | None = None
    later: Way | None = None


class Edit(_Keys):
    """Null clears a key."""

    text: Words | None = None
    meaning: Literal["same", "changed"] | None = None


class Answer(Body):
    """One of the first three."""

    probability: Chance | None = None
    probabilities: (
        Annotated[list[Chance | None] | dict[str, Chance], Field(max_length=limits.MOST_OPTIONS)]
        | None
    ) = Field(default=None, description="In the options' order, or by their names")
    percentiles: (
        Annotated[dict[str, Figure | Words], Field(max_length=limits.MOST_POINTS)] | None
    ) = Field(default=None, examples=[{"10": 960, "50": 1000, "90": 1040}])
    rationale: Annotated[str, Field(max_length=limits.RATIONALE)] | None = None


class Resolution(Body):
    outcome: Words | bool | Figure | list[bool | None] = Field(examples=["yes"])
    known: Words | None = None
    reason: Words | None = None


class Forecast(BaseModel):
    probability: float | None = None
    probabilities: list[float | None] | None = None
    percentiles: dict[str, float | str] | None = None


class Question(BaseModel):
    number: int
    text: str
    kind: KindName
    options: list[str]
    unit: str | None
    tags: list[str]
    status: Literal["open", "closed", "resolved", "void"]
    closes: str | None
    forecasters: int
    outcome: bool | float | str | list[bool] | dict[str, float | str] | None
    mine: Forecast | None
    crowd: Forecast | None
    crowd_week_ago: Forecast | None


class Asked(Question):
    numbers: list[int] = Field(
        default_factory=list, description="All of them, where several were made"
    )


class Questions(BaseModel):
    questions: list[Question]
    next: str | None


class InReview(BaseModel):
    review: int


class Me(BaseModel):
    id: int
    name: str
    account: str
    timezone: str


class Space(BaseModel):
    id: int
    name: str
    kind: Literal["channel", "direct", "public"]
    moderator: bool


class Spaces(BaseModel):
    spaces: list[Space]


class Given(BaseModel):
    name: str
    mine: bool
    guest: bool
    at: str
    forecast: Forecast
    rationale: str | None


class CrowdDay(BaseModel):
    day: str
    forecasters: int
    forecast: Forecast | None


class History(BaseModel):
    answers: list[Given]
    crowd: list[CrowdDay]


class Filters(BaseModel):
    """The chat's filters. `q` is its words."""

    model_config = ConfigDict(extra="forbid")

    q: Words = ""
    space: Words = ""
    within: Words = Field(default="", alias="in")
    type: Words = ""
    kind: Words = ""
    tag: list[Words] = Field(default_factory=list, max_length=limits.MOST_TAGS)
    set: Words = ""
    stake: Words = ""
    status: Words = ""
    last: Words = ""

    def given(self) -> dict[str, Any]:
        found = self.model_dump(by_alias=True, include={*Filters.model_fields, "since", "to"})
        return found | {"tag": ",".join(self.tag)}


class Listing(Filters):
    mine: bool = False
    cursor: str = Field(default="0", pattern="^[0-9]{1,15}$", description="The last page's next")
    limit: int = Field(default=50, ge=1, le=200)


class Dated(Filters):
    since: Words = Field(default="", alias="from")
    to: Words = ""


class Whose(Dated):
    who: Literal["me", "team", "ai"] = "me"


class Ranking(Dated):
    blind: bool = False

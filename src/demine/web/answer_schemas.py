"""The schemas of the answers, for the OpenAPI description. The tests hold the answers to them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from demine.board import Cell
from demine.coach.coaching import Timing
from demine.coach.judging import Verdict
from demine.coach.overview import Habit, Level
from demine.coach.stats import Stats
from demine.play.move import Alternative
from demine.proofs.folding import Line
from demine.proofs.hint import Uncertainty, WrongFlag
from demine.proofs.step import Rule, Step
from demine.service.requests import Side


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Refusal(Schema):
    error: Literal["bad_input", "impossible", "limit", "busy", "forbidden"]
    message: str = Field(description="The cause, in a sentence.")
    setting: str | None = Field(None, description="The field that the message says to change.")
    clues: list[Cell] = Field([], description="For an impossible position, the clues in conflict.")
    totals: list[int] = Field([], description="If the clues agree, the totals that they allow.")


class Answer(Schema):
    version: int
    notes: list[str] = Field(description="Choices made in reading the input, and caveats.")


class AboutPosition(Answer):
    mine_total: int | None = Field(description="Null for a fragment.")
    walls: list[Side]
    density: float | None = Field(description="What a fragment's odds rest on.")
    doubts: list[Cell] = Field(description="Cells of a picture that were not read for sure.")


class Odds(AboutPosition):
    safe: list[Cell]
    mines: list[Cell]
    wrong_flags: list[Cell]
    probabilities: list[list[float]] = Field(description="The chance of a mine, by rows.")


class Analysis(Odds):
    width: int
    height: int
    trust_flags: bool
    count: str | None = Field(description="Of layouts, in decimal. Null past an open side.")
    safest: list[Cell]


class Move(AboutPosition):
    cell: Cell
    safety: float
    win_chance: str | None = Field(description="A fraction such as `22/27`, where it is exact.")
    reason: str
    score: float
    measure: str = Field(description="What the scores measure.")
    alternatives: list[Alternative]


class Hint(AboutPosition):
    must_guess: bool
    difficulty: Rule | None
    summary: str = Field(description="A spoiler-free hint ends here.")
    steps: list[Step] = []
    lines: list[Line] = Field([], description="The steps as a player reads them.")
    cell: Cell | None = None
    verdict: Literal["safe", "mine", "uncertain"] | None = None
    uncertainty: Uncertainty | None = None
    wrong_flags: list[WrongFlag] = []


class Screenshot(Schema):
    doubts: list[Cell] = Field(description="Not read for sure, so covered or `~` in the position.")
    guesses: list[list[int]] = Field(description="Each cell's likeliest code. It proves nothing.")
    looks: list[list[int]] = Field(description="Equal for cells that look the same.")
    xs: list[float] = Field(description="The grid's lines, in the picture's pixels.")
    ys: list[float]
    box: tuple[int, int, int, int]
    cut: list[Side] = Field(description="Where the picture shows that the board goes on.")
    offered_walls: list[Side] = Field(
        description="Every wall, if the likely ones would prove more than those seen. Else empty."
    )
    shown_mines: list[Cell] = Field(description="A lost game's mines, which are read as flags.")
    usual_total: int | None = Field(description="For a board of a standard size. Never assumed.")


class Offer(Schema):
    setting: Literal["mines", "mines_left"]
    value: int


class Reading(Answer):
    kind: Literal["position", "layout", "screenshot", "replay"]
    position: str | None = Field(description="As `.mine` text. Null for a replay with no `move`.")
    needs: Literal["start"] | None = Field(description="For a layout with no first click.")
    layout: str | None = Field(description="As layout text, where the mines are known.")
    screenshot: Screenshot | None
    offer: Offer | None = Field(description="A number of mines that a text suggests. Not assumed.")


class Format(Schema):
    name: str
    title: str
    holds: list[Literal["position", "layout"]]
    suffix: str
    is_binary: bool


class Formats(Answer):
    formats: list[Format]


class Export(Answer):
    content: str
    encoding: Literal["base64"] | None
    suffix: str
    media_type: str


class GuessedFlag(Schema):
    cell: Cell
    chance: float


class Judgement(Schema):
    action: Literal["click", "chord"]
    cell: Cell
    targets: list[Cell] = Field(description="The cells that it opened, or tried to.")
    verdict: Verdict
    safety: float
    best_cell: Cell | None
    best_safety: float | None
    proof: list[Step]
    lesson: str
    nearest_safe: Cell | None = Field(description="To a needless guess.")
    nearest_proof: list[Step]
    cost: float = Field(description="Against the best move.")
    win_chance: float | None
    best_win_chance: float | None
    wrong_flag: Cell | None = Field(description="A chord's flag that was provably wrong.")
    supposed_flags: list[Cell]
    flag_proof: list[Step]
    guessed_flags: list[GuessedFlag]


class Loss(Judgement):
    before: str = Field(description="What the player saw. The proofs are about this position.")


class Game(Answer):
    position: str = Field(description="What the player sees, as `.mine` text.")
    outcome: Literal["won", "lost", "unfinished"]
    layout: list[Cell] | None = Field(description="The mines, once the game is over.")
    exploded: Cell | None
    loss: Loss | None = Field(description="What could be known before the losing move.")


class ReviewedMove(Judgement):
    time: float
    took: float
    rule: Rule | None
    pattern: str | None
    exploded: list[Cell]
    before: str = Field("", description="The position, unless the review is compact.")
    changes: list[tuple[int, int]] = Field(
        [], description="If compact: each `[place in reading order, code]` new since the last move."
    )


class Pause(Schema):
    move: int
    seconds: float
    safe_cells: int
    cell: Cell | None
    rule: Rule | None
    pattern: str | None
    proof: list[Step]
    text: str


class Coaching(Schema):
    usual: float | None = Field(description="The time of a move that follows from one number.")
    kinds: list[Timing]
    patterns: list[Timing]
    pauses: list[Pause]


class Review(Answer):
    width: int
    height: int
    mines: int
    bbbv: int
    time: float
    player: str
    started: str | None
    mode: int
    outcome: Literal["won", "lost", "unfinished"]
    guesses: int
    survival_chance: float
    layout: list[Cell]
    stats: Stats
    coaching: Coaching
    summary: dict[str, Any] = Field(description="What `/api/reviews` needs of this game.")
    moves: list[ReviewedMove]
    end: str


class Overview(Answer):
    levels: list[Level]
    game_levels: list[str] = Field(description="The level of each game, in the order given.")
    habits: list[Habit] = Field(description="The costliest first.")
    coaching: Coaching
    csv: str
    svg: str = Field(description="A picture of the trend.")


BY_ROUTE = {
    "analyze": Analysis,
    "odds": Odds,
    "move": Move,
    "hint": Hint,
    "read": Reading,
    "export": Export,
    "game": Game,
    "review": Review,
    "reviews": Overview,
    "formats": Formats,
}

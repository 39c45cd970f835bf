"""What a table's file may say of a power."""

from typing import Annotated, Literal

from msgspec import Meta

from ...core.events import Flourish
from ...core.house.recipes import MAX_BLOCKS, Brick, Recipe, Sentence, Title, doc
from ...core.reading import Strict
from ..sheet import Band, id_of
from ..use import Side
from .marks import Few, FfgMark, Some
from .sums import MOST

MOST_BOXES = 16  # as in a printed tree

Written = Annotated[int, Meta(ge=0, le=MOST)] | Annotated[str, Meta(max_length=100)]
Xp = Annotated[int, Meta(ge=0, le=100)]
Difficulty = Literal["simple", "easy", "average", "hard", "daunting", "formidable"]
Ailment = Literal["staggered", "immobilized", "disoriented", "burning", "influenced", "gripped"]
Usual = Literal[
    "own",
    "staggered",
    "immobilized",
    "disoriented",
    "disarmed",
    "influenced",
    "compelled",
    "boosted",
    "set_back",
    "assured",
]


class Part(Brick, frozen=True, kw_only=True):
    when: Annotated[
        Literal["always", "dark_pip", "no_dark_pip", "success"],
        doc("When it happens. If a block has `success`, the others work even if the check fails."),
    ] = "always"
    upgrade: Annotated[Title | None, doc("It happens only with this one of `upgrades`.")] = None


class Wounds(Part, frozen=True, tag="wounds"):
    """Wounds that ignore soak, as Harm's do."""

    amount: Annotated[Written, doc("A sum.")]


class Stress(Part, frozen=True, tag="strain"):
    """Strain that ignores soak, as Influence's does."""

    amount: Annotated[Written, doc("A sum.")]


class Hit(Part, frozen=True, tag="hit"):
    """A ranged attack with the power's check, as Unleash is. Defence, Reflect and soak count."""

    damage: Annotated[Written, doc("A sum, to which the successes are added.")]
    critical: Annotated[Some, doc("Its critical rating. With 0, only a Triumph serves.")] = 0
    pierce: Annotated[Some, doc("The soak that it ignores.")] = 0
    energy: Annotated[bool, doc("Whether the basic Protect stops it.")] = True
    stun: Annotated[bool, doc("It deals strain in place of wounds.")] = False


class Burn(Part, frozen=True, tag="burn"):
    """Damage, less soak, on each of the user's next turns."""

    damage: Annotated[Written, doc("A sum.")]
    rounds: Annotated[Annotated[int, Meta(ge=1, le=10)], doc("How often.")] = 2


class Maim(Part, frozen=True, tag="critical"):
    """A Critical Injury for the first target."""

    bonus: Annotated[Written, doc("A sum, added to its roll.")] = 0


class Drain(Part, frozen=True, tag="drain"):
    """The user recovers as much as the `wounds` block before it dealt to one target."""

    heals: Annotated[Literal["wounds", "strain"], doc("What they recover.")] = "wounds"


class Healing(Part, frozen=True, tag="heal"):
    """Takes away wounds, or strain."""

    amount: Annotated[Written, doc("A sum.")]
    heals: Annotated[Literal["wounds", "strain"], doc("Which of them.")] = "wounds"


class Curing(Part, frozen=True, tag="cure"):
    """Ends statuses."""

    statuses: Annotated[
        Annotated[tuple[Ailment, ...], Meta(min_length=1, max_length=6)], doc("All that it ends.")
    ] = ("staggered", "immobilized", "disoriented", "burning")


class Lasting(Part, frozen=True, kw_only=True):
    rounds: Annotated[Written | None, doc("A sum: how long it lasts. A round is a minute.")] = None
    until: Annotated[
        Literal["next_turn", "their_turn", "encounter"] | None,
        doc(
            "In place of `rounds`: to the end of the user's next turn, which is usual, or of the"
            " target's, or of the encounter."
        ),
    ] = None


class Inflicting(Lasting, frozen=True, tag="inflict"):
    """A status for a time, or for as long as the power's dice are committed."""

    status: Annotated[Usual, doc("A built-in one, or the power's `own`.")] = "own"


class Shield(Lasting, frozen=True, tag="protect"):
    """Takes damage off a hit, as Protect does."""

    amount: Annotated[Written, doc("A sum, to which the check's successes are added.")]
    all_attacks: Annotated[bool, doc("It stops more than energy.")] = False
    every_hit: Annotated[bool, doc("The first hit does not end it.")] = False


class Moving(Part, frozen=True, tag="move"):
    """Moves each target along the ground, as far as the walls allow."""

    direction: Annotated[Literal["away", "toward"], doc("Reckoned from the user.")] = "away"
    bands: Annotated[Annotated[int, Meta(ge=1, le=4)], doc("Range bands.")] = 1


class Telling(Part, frozen=True, tag="tell"):
    """Only words. In them, `{user}` and `{subject}` stand for the names."""

    text: Annotated[Sentence, doc("For the card.")] = "It works."
    question: Annotated[Sentence, doc("For the GM alone.")] = ""


AnyPart = (
    Wounds | Stress | Hit | Burn | Maim | Drain | Healing | Curing | Inflicting | Shield | Moving
) | Telling


class Boxes(Strict, frozen=True, kw_only=True):
    """One kind of upgrade."""

    xp: Annotated[
        Annotated[tuple[Xp, ...], Meta(min_length=1, max_length=4)],
        doc("The price of each one that there is to buy, such as `[5, 10]`."),
    ] = (10,)
    points: Annotated[Few, doc("The Force points to activate it. With 0, it is always on.")] = 1
    repeats: Annotated[bool, doc("Whether it may be activated again in one check.")] = True


class FfgRecipe(Recipe, frozen=True, kw_only=True):
    xp: Annotated[Xp, doc("The basic power's price, for the sheet check.")] = 10
    force_rating: Annotated[
        Annotated[int, Meta(ge=1, le=10)], doc("The least Force rating, for the sheet check.")
    ] = 1
    side: Annotated[Side | None, doc("Only Force users of this side can use it.")] = None
    aim: Annotated[
        Literal["foes", "friends", "anyone", "self"],
        doc("Whom it is meant for. With `friends`, the user is meant if nobody is targeted."),
    ]
    affects: Annotated[
        Literal["creature", "living", "mind", "anything"],
        doc("A creature may be a droid. A mind is living, and not immune to the Force."),
    ] = "creature"
    range: Annotated[Band, doc("Its reach without a Range upgrade.")] = "engaged"
    targets: Annotated[
        Annotated[int, Meta(ge=1, le=20)], doc("How many, without a Magnitude upgrade.")
    ] = 1
    sight: Annotated[bool, doc("Whether the user must see them.")] = True
    takes: Annotated[Literal["action", "maneuver"], doc("The part of a turn.")] = "action"
    points: Annotated[Some, doc("Force points. With 0, it only commits dice, with no roll.")] = 1
    pip: Annotated[Side | None, doc("The colour that at least one point must have.")] = None
    check: Annotated[Title | None, doc("A skill that is rolled with the Force dice.")] = None
    difficulty: Annotated[Difficulty | None, doc("The check's. It is usually average.")] = None
    opposed_by: Annotated[Title | None, doc("The targets' skill, in place of a difficulty.")] = None
    commit: Annotated[Few, doc("Force dice that may be committed to keep its statuses up.")] = 0
    commit_upgrade: Annotated[Title | None, doc("Committing needs this one of `upgrades`.")] = None
    strain: Annotated[Some, doc("Strain that trying it costs.")] = 0
    destiny: Annotated[bool, doc("Trying it flips a Destiny Point.")] = False
    conflict: Annotated[Some, doc("Conflict that it earns. NPCs count it as a dark deed.")] = 0
    once_a_session: Annotated[bool, doc("It may be tried once in a session.")] = False
    secret: Annotated[bool, doc("The players are told nothing of an NPC's use.")] = False
    words: Annotated[Title | None, doc("The label of a box for the user's own words.")] = None
    flash: Annotated[Flourish | None, doc("What the map shows for a moment.")] = None
    blocks: Annotated[
        Annotated[tuple[AnyPart, ...], Meta(min_length=1, max_length=MAX_BLOCKS)],
        doc("What it does when it works, in order."),
    ]
    upgrades: Annotated[
        Annotated[dict[Title, Boxes], Meta(max_length=8)],
        doc("By name: `range`, `magnitude`, and any that a sum or a block names."),
    ] = {}
    status: Annotated[FfgMark | None, doc("Its own status, for an `inflict` block.")] = None

    @staticmethod
    def id_for(name: str) -> str:
        return id_of(name)

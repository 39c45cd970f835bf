"""A power as a table writes it down: plain data, which its game turns into blocks."""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from ..game import Manual, Status
from ..names import id_of
from ..reading import Strict

MAX_BLOCKS = 12
MAX_DICE = 30

Title = Annotated[str, Meta(min_length=1, max_length=60)]
Sentence = Annotated[str, Meta(max_length=300)]


def doc(words: str) -> Meta:
    """What a field means, for the reference."""
    return Meta(description=words)


class Brick(Strict, frozen=True, tag_field="block"):
    """One block of a recipe. A subclass has a tag, and its docstring goes into the reference."""

    @property
    def field(self) -> str:
        """Where it stands in the file, for a refusal."""
        return f"blocks.{self.__struct_config__.tag}"


class Mark(Strict, frozen=True, kw_only=True):
    """The status that a power leaves on its subjects. A game adds what it does to them."""

    name: Annotated[Title, doc("What its subjects are, such as Dazzled.")]
    summary: Annotated[Sentence, doc("What its tooltip says.")] = ""
    icon: Annotated[
        Annotated[str, Meta(max_length=60)], doc("The built-in status whose picture it borrows.")
    ] = ""

    def status(self, id: str, summary: str = "") -> Status:
        """`id` is its power's, and `summary` serves if it has none of its own."""
        begins, ends = f"is now {self.name}", f"is no longer {self.name}"
        return Status(id, self.name, self.summary or summary, begins, ends, icon=self.icon)


class Recipe(Strict, frozen=True, kw_only=True):
    """What every game's recipes share. Their fields are part of the journal's stored format."""

    name: Annotated[Title, doc("As it is written on a character's sheet.")]
    summary: Annotated[Sentence, doc("One line for the powers window.")] = ""
    needs: Annotated[
        Annotated[tuple[Title, ...], Meta(max_length=10)],
        doc("Powers to learn first: built-in ones, or yours from further up the file."),
    ] = ()

    @staticmethod
    def id_for(name: str) -> str:
        """As the game's sheets spell it."""
        return id_of(name, {})

    @property
    def id(self) -> str:
        return self.id_for(self.name)

    @property
    def manual(self) -> Manual:
        return Manual(self.summary, rulings="It comes from this table's house rules.")

    def faults_with_no_target(self, **usual: object) -> Iterator[str]:
        """These fields mean nothing in a power for the user alone, so must be left as usual."""
        for field in (field for field, value in usual.items() if getattr(self, field) != value):
            yield f'{field}: with aim = "self" there is no target. Leave it out, or change the aim.'


def faults_of_own_status(status: Mark | None, *, inflicted: bool, example: str) -> Iterator[str]:
    """A power's own status must be both described and inflicted, or neither."""
    if inflicted and not status:
        yield (
            f'blocks.inflict: name a built-in status, as in status = "{example}", or describe the'
            " power's own under [power.status]."
        )
    if status and not inflicted:
        yield 'status: no block gives it to anyone. Add "inflict" to the blocks.'


def literal(words: str) -> str:
    """As part of a text with slots."""
    return words.replace("{", "{{").replace("}", "}}")


def template(words: str) -> str:
    """A table's words as the text of a note, in which only `{user}` and `{subject}` are filled."""
    return re.sub(r"\{\{(user|subject)\}\}", lambda m: f"{{{int(m[1] != 'user')}}}", literal(words))

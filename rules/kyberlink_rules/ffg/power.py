"""A Force power: its upgrade tree, and the uses that its upgrades open."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import structs

from ..core.attempt import Attempt
from ..core.errors import NotAllowed
from ..core.fields import Field, Flag, Pick, read_option, read_options
from ..core.game import Manual, Plan, Power, Reach
from ..core.places import voids, zones
from ..core.play import Figure, Play
from ..core.prospects import Idea, Options
from ..core.records import Character
from . import force
from .choosing import Choosing
from .conditions import FfgCondition
from .dice import counted
from .feat import Feat
from .fights.ideas import ideas_of
from .notebook import noted
from .reach import reach_of
from .sheet import sheet_of
from .trees import TREES, Tree
from .upgrades import ACTIVATIONS
from .use import Aid, Form, Mode

CHOOSE = "choose"


def fields_of(mode: Mode, form: Form) -> list[Field]:
    fields = [field for block in mode.blocks for field in block.offers(form)]
    if mode.covert:
        fields.append(Flag("secret", "In secret", form.character.npc, offered_to="gm"))
    return fields


def _is_choosable(mode: Mode) -> bool:
    return bool(mode.points) and not mode.checked


class ForcePower(Power):
    group = "Force powers"

    def __init__(
        self,
        id: str,
        summary: str,
        modes: Sequence[Mode],
        manual: Manual,
        aid: Aid | None = None,
        tree: Tree | None = None,
    ) -> None:
        self.id, self.summary, self.manual, self.aid = id, summary, manual, aid
        self.tree = tree or TREES[id]
        self.name = self.tree.name
        self.modes = {mode.id: mode for mode in modes}

    def conditions(self) -> Iterable[FfgCondition]:
        blocks = (block for mode in self.modes.values() for block in mode.blocks)
        return (kind for block in blocks for kind in block.conditions())

    def facts(self) -> Mapping[str, str]:
        costs: dict[str, list[str]] = {}
        for box in self.tree.boxes:
            costs.setdefault(box.upgrade, []).append(str(box.xp))
        return {
            "Force rating": str(self.tree.rating),
            "XP": str(self.tree.xp),
            "Upgrades": "; ".join(f"`{id}` {', '.join(xp)}" for id, xp in costs.items()),
        }

    def rating(self, character: Character) -> str | None:
        owned = sheet_of(character).powers.get(self.id)
        if owned is None or character.kind == "object":
            return None
        return counted(sum(owned.values()), "upgrade") if any(owned.values()) else "basic"

    def open_to(self, character: Character) -> Sequence[Mode]:
        def work() -> list[Mode]:
            form = Form(character, self.id, {})
            owned = [mode for mode in self.modes.values() if form.owns(mode.needs)]
            return [mode for mode in owned if form.is_blank or form.is_of(mode.side)]

        return noted(character, (self, "modes"), work)

    def _control(self, character: Character, options: Options) -> Pick:
        modes = self.open_to(character)
        choices = {mode.id: mode.label for mode in modes}
        if options.get("control") == CHOOSE or any(map(_is_choosable, modes)):
            choices[CHOOSE] = "Roll first, then choose"
        # A use that they lack is still a real one, which the rules refuse with the reason.
        if asked := self.modes.get(str(options.get("control"))):
            choices[asked.id] = asked.label
        if not choices:  # a table's own power, of the other side
            choices = {mode.id: mode.label for mode in self.modes.values()}
        return Pick("control", "Use", choices)

    def fields(self, character: Character, options: Options) -> Sequence[Field]:
        return noted(character, (self, *options.items()), lambda: self._fields(character, options))

    def _fields(self, character: Character, options: Options) -> Sequence[Field]:
        control = self._control(character, options)
        mode = self.modes.get(str(read_option(control, options.get("control"))))
        fields = fields_of(mode, Form(character, self.id, options)) if mode else []
        # Any ability may be declared as activated once. The rules refuse more with the reason.
        if mode and ACTIVATIONS.id in options and ACTIVATIONS not in fields:
            fields.append(structs.replace(ACTIVATIONS, offered_to="nobody"))
        return (control, *fields)

    def takes_targets(self, options: Options) -> bool:
        mode = self.modes.get(str(options.get("control", next(iter(self.modes)))))
        return mode is None or mode.aim.takes_targets

    def reach(self, attempt: Attempt) -> Reach:
        mode = self.modes.get(str(attempt.options["control"]))
        return reach_of(attempt, mode) if mode else Reach()

    def ideas(self, play: Play, user: Figure) -> Iterable[Idea]:
        for mode in self.open_to(user.character) if force.rating(user.character) else ():
            yield from ideas_of(play, user, self.id, mode, {"control": mode.id})

    def plan(self, attempt: Attempt) -> Plan:
        character, given = attempt.actor.character, attempt.command.options
        force.require_dice(attempt.play, character, 0)
        if self.rating(character) is None:
            attempt.play.forbid(f"{character.name} does not have {self.name}.")
        modes = self.open_to(character)

        def declare(mode: Mode, targets: Sequence[Figure], options: Options) -> Feat:
            read = read_options(fields_of(mode, Form(character, self.id, options)), options)
            return self.feat(structs.replace(attempt, targets=tuple(targets), options=read), mode)

        if attempt.options["control"] == CHOOSE:
            return Choosing(attempt, list(filter(_is_choosable, modes)), declare)
        mode = self.modes[str(attempt.options["control"])]
        repeated = attempt.options.get(ACTIVATIONS.id, 1) != 1
        if repeated and not any(ACTIVATIONS in block.fields for block in mode.blocks):
            raise NotAllowed(f"That use of {self.name} is activated only once in a check.")
        if attempt.targets and given.keys() <= {ACTIVATIONS.id} and not mode.aim.takes_targets:
            aimed = next((other for other in modes if other.aim.takes_targets), mode)
            return declare(aimed, attempt.targets, {})
        return self.feat(attempt, mode)

    def feat(self, attempt: Attempt, mode: Mode) -> Feat:
        character = attempt.actor.character
        form = Form(character, self.id, {})
        if not form.owns(mode.needs):
            attempt.play.forbid(f"{character.name} lacks the upgrade for that: {mode.needs}.")
        if not form.is_of(mode.side):
            attempt.play.forbid(f"Only a {mode.side} side Force user can do that.")
        voids.require_force(attempt.play, attempt.actor)
        feat = Feat(attempt, mode, self.id, mode.title or self.name)
        if zones.any_marked(attempt.play):
            voids.require_force(attempt.play, attempt.actor, mode.aim.touched(feat))
        return feat

"""A fight that keeps an account of itself."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from kyberlink_rules import GAMES
from kyberlink_rules.core import engine
from kyberlink_rules.core.commands import Choice, Command, Use
from kyberlink_rules.core.errors import Refusal
from kyberlink_rules.core.records import Query, Resources, Token
from kyberlink_rules.core.trials import trial
from kyberlink_rules.tactics.courses import Course, Notion, Repertoire
from kyberlink_rules.tactics.fight import Encounter, Fight
from kyberlink_rules.tactics.fray import Fray
from kyberlink_rules.tactics.policy import Policy
from kyberlink_rules.tactics.suggestions import describe, tactician_for
from kyberlink_rules.tactics.tactician import Tactician


class Watched(Fight):
    def __init__(self, encounter: Encounter, rng: Random) -> None:
        super().__init__(encounter, rng)
        self.lines: list[str] = []
        self.refusals: list[str] = []
        self._round, self._standings = 0, dict[str, str]()
        self.policies = {token: Reporter(self, one) for token, one in self.policies.items()}
        self.note_changes()

    def note_changes(self) -> None:
        """A line for each whose resources, statuses or place are not as they were."""
        play = trial(self.state, self.game)
        for who, id in self.tokens.items():
            counts = play.draft.need(Resources, who).values
            statuses = {status for e in play.effects_on(who) if (status := play.status_of(e))}
            token = self.state.get(Token, id)
            place = f"at {token.x:.1f}, {token.y:.1f}" if token else "gone"
            facts = [place, *(f"{id} {n}" for id, n in counts.items() if n), *sorted(statuses)]
            if self._standings.get(who) != (standing := "; ".join(facts)):
                self._standings[who] = standing
                self.lines.append(f"        {who}: {standing}")

    def note_turn(self) -> None:
        self.note_changes()
        reached = trial(self.state, self.game).clock.reached
        if (now := max(round for round, _ in reached.values())) != self._round:
            self._round = now
            self.lines.append(f"Round {now}")

    def note_refusal(self, command: Command) -> None:
        try:
            engine.resolve(self.state, command, Random(0), GAMES)
            why = "only with the fight's own dice and answers"
        except Refusal as refusal:
            why = str(refusal)
        self.refusals.append(f"{command}: {why}")
        self.lines.append(f"    REFUSED {self.refusals[-1]}")


class Reporter(Policy):
    """Chooses just as another policy does."""

    def __init__(self, fight: Watched, policy: Policy) -> None:
        self.fight, self.policy = fight, policy

    def rank(self, repertoire: Repertoire, notions: Iterable[Notion]) -> Iterable[Course]:
        return self.policy.rank(repertoire, notions)

    def answer(self, fray: Fray, query: Query, action: Use) -> Choice:
        choice = self.policy.answer(fray, query, action)
        self.fight.lines.append(f"    {query.who} answers {query.kind}: {choice}")
        return choice

    def turn(
        self, look: Callable[[], Fray], first: Course | None = None
    ) -> Iterator[tuple[Course, Command | None]]:
        fight, told = self.fight, None
        fight.note_turn()
        for course, command in self.policy.turn(look, first):
            if course is not told:
                fight.lines.append(self._words(look(), told := course))
            before = fight.state.seq
            try:
                yield course, command
            finally:  # a refusal ends the turn
                if command and fight.state.seq == before:
                    fight.note_refusal(command)
                fight.note_changes()

    def _words(self, fray: Fray, course: Course) -> str:
        said = describe(fray, tactician_for(fray), course)
        chance = "" if said.chance is None else f"{said.chance:.0%}"
        options = said.options if course.kind == "use" else {}
        facts = [chance, said.cost, *(f"{id}={value}" for id, value in options.items())]
        reason = said.reason if isinstance(self.policy, Tactician) else ""
        return f"  {fray.me.id}: {said.title} [{', '.join(filter(None, facts))}] {reason}"

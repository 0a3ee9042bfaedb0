"""In a tournament, a game's number alone decides its players and its seed, so games can be played in any order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from qtgames.players.entrants import Entrant
from qtgames.players.match import Match, Sides
from qtgames.players.player import derive_seed

USUAL_GAMES = 10
MOST_PLAYERS = 200


@dataclass(frozen=True)
class Tournament(Match):
    """Each pairing plays `games` games. Every pairing plays two games before any pairing plays its next two."""

    is_gauntlet: bool = False
    """In a gauntlet the first player meets each of the others, who do not meet each other."""

    @cached_property
    def pairings(self) -> list[Sides]:
        return [pair for pair in combinations(range(len(self.entrants)), 2) if not (self.is_gauntlet and pair[0])]

    @property
    def total(self) -> int:
        return self.games * len(self.pairings)

    def fixture(self, number: int) -> tuple[Sides, int]:
        cycle, place = divmod(number, 2 * len(self.pairings))
        if cycle < self.games // 2:
            pairing, is_swapped = self.pairings[place // 2], place % 2
        else:  # With an odd `games`, the last games alternate seats so that nobody is first in all of them.
            pairing, is_swapped = self.pairings[place], 1 - sum(self.pairings[place]) % 2
        first, second = pairing
        return (second, first) if is_swapped else pairing, derive_seed(self.seed, first, second, cycle)


def with_unique_names(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """Adds a number to each repeated name, as in `novice (2)`."""
    taken, times, named = {entrant.name for entrant in entrants}, Counter[str](), []
    for entrant in entrants:
        name = entrant.name
        times[entrant.name] += 1
        while times[entrant.name] > 1 and (name := f"{entrant.name} ({times[entrant.name]})") in taken:
            times[entrant.name] += 1
        taken.add(name)
        named.append(entrant._replace(name=name))
    return tuple(named)

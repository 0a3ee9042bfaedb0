"""Mole Rats' ladder, and whether its games come to a point."""

from benchmarks import contests
from benchmarks.contests import Contestant
from benchmarks.simple_molerats import Greedy

if __name__ == "__main__":
    contests.costs("molerats")
    contests.casual_games("molerats", "closed", 25, 50)
    contests.duel("molerats", "master", Contestant("greedy", Greedy), 600, least=70)  # Luck hides much in fewer.
    contests.duel("molerats", "strong", Contestant("greedy", Greedy), 200, least=50)
    contests.ladder("molerats", count=400, least=60)

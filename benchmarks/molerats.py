"""This benchmark plays Mole Rats' levels against each other and a greedy player, and checks that games are decisive."""

from benchmarks import contests
from benchmarks.contests import Contestant
from benchmarks.simple_molerats import Greedy

if __name__ == "__main__":
    contests.costs("molerats")
    contests.casual_games("molerats", "closed", 25, 50)
    contests.duel("molerats", "master", Contestant("greedy", Greedy), 600, least=70)  # Fewer games are too noisy.
    contests.duel("molerats", "strong", Contestant("greedy", Greedy), 200, least=50)
    contests.ladder("molerats", count=400, least=60)

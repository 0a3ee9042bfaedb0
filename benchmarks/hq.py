"""This benchmark plays HQ's levels against each other and simple players, and checks that games are decisive."""

from benchmarks import contests
from benchmarks.contests import Contestant
from benchmarks.simple_hq import Rusher, Sitter

if __name__ == "__main__":
    contests.costs("hq")
    contests.casual_games("hq", "hq_captured", 80, 300)
    contests.duel("hq", "master", Contestant("rusher", Rusher), 100, least=90)
    contests.duel("hq", "strong", Contestant("rusher", Rusher), 40, least=50)
    contests.duel("hq", "strong", Contestant("sitter", Sitter), 40, least=50)
    contests.ladder("hq")

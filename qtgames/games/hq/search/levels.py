"""HQ's casual, strong and master levels."""

from random import Random

from qtgames.engine.game import PASS, AnyGame, Setup
from qtgames.engine.level import Analyst, Budget, Level, Verdict
from qtgames.games.hq.orders import parse_order
from qtgames.games.hq.pieces import Map
from qtgames.games.hq.rules import View
from qtgames.games.hq.search.belief import Belief
from qtgames.games.hq.search.plans import TURNS_HELD, Plan, changes_of_stance, manoeuvres, scripted, wished_orders
from qtgames.games.hq.search.trials import Meter, Trials
from qtgames.games.hq.search.world import MARCH

_OUTLOOK_NODES = 3000
_LAPSES = 0.35
_AIM_ERROR = 8
_STRONG_SHARE = 0.1
_STRONG_MOST = Budget(0.01, 4000)
_SHARE_FOR_CHOOSING = 0.65


class _Commander(Level[View]):
    """Keeps a belief up to date with the views that it is shown."""

    def __init__(self, game: AnyGame, setup: Setup, seat: int) -> None:
        super().__init__(game, setup, seat)
        assert isinstance(setup.content, Map)
        self._field = setup.content
        self._start_afresh()

    def observe(self, view: View) -> None:
        if not self._belief.can_take(view):
            self._start_afresh()
        self._belief.take(view)

    def outlook(self, view: View) -> float:
        self.observe(view)
        trials = Trials(self._belief, Random(0), Meter(Budget(0, _OUTLOOK_NODES)))
        return float(trials.scores([scripted(self._belief)], until=1).mean())

    def _start_afresh(self) -> None:
        self._belief = Belief(self._field, self.seat, self.setup.options["turn_limit"])
        self._stance, self._stance_until = MARCH, 0

    def _carry_on(self) -> Plan:
        return scripted(self._belief, self._stance, max(self._stance_until - int(self._belief.world.turn), 0))

    def _adopt(self, plan: Plan, rng: Random) -> str:
        turn = int(self._belief.world.turn)
        self._stance, self._stance_until = plan.stance, turn + plan.stance_turns
        if not plan.order:
            return PASS
        self._belief.own["held_until"][plan.order.number - 1] = turn + plan.turns_held
        return str(plan.order._replace(heading=plan.order.heading + rng.uniform(-1, 1)))


class Casual(_Commander):
    """Follows the script, but dawdles, aims roughly and does not always attend to what is most urgent."""

    def choose(self, view: View, rng: Random, budget: Budget) -> str:
        self.observe(view)
        orders = wished_orders(self._belief)
        if not orders or rng.random() < _LAPSES:
            return PASS
        order = rng.choice(orders[:2])
        return str(order._replace(heading=order.heading + rng.gauss(0, _AIM_ERROR)))


class Strong(_Commander):
    """Follows the script, in the stance that does best in a few rollouts."""

    def choose(self, view: View, rng: Random, budget: Budget) -> str:
        meter = Meter(Budget(budget.seconds, _STRONG_MOST.nodes))
        self.observe(view)
        return self._adopt(
            Trials(self._belief, rng, meter).best(self._carry_on(), changes_of_stance(self._belief)), rng
        )


class Master(_Commander, Analyst[View]):
    """Weighs stances and single pieces' manoeuvres by rollouts, for as long as it may."""

    def choose(self, view: View, rng: Random, budget: Budget) -> str:
        meter = Meter(budget)
        self.observe(view)
        return self._adopt(self._search(Trials(self._belief, rng, meter), self._carry_on(), rng, until=1), rng)

    def analyse(self, view: View, rng: Random, budget: Budget, played: str | None = None) -> Verdict:
        meter = Meter(budget)
        self.observe(view)
        trials = Trials(self._belief, rng, meter)
        plans = [self._search(trials, scripted(self._belief), rng, _SHARE_FOR_CHOOSING)]
        if played is not None:
            plans.append(plans[0]._replace(order=parse_order(self._field, self.seat, played), turns_held=TURNS_HELD))
        # Fresh guesses, since those that picked the winner flatter it.
        scores = trials.scores(plans, until=1)
        values = (scores if len(scores) else trials.one_score(plans)).mean(axis=0).tolist()
        return Verdict(plans[0].move, max(values), played_value=None if played is None else values[1])

    def _search(self, trials: Trials, base: Plan, rng: Random, until: float) -> Plan:
        return trials.best(base, [*changes_of_stance(self._belief), *manoeuvres(self._belief, base, rng)], until)

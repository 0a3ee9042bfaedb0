"""These tests check what each side is told, in its view and by events."""

from qtgames.games.hq.rules.events import Beam, Blocked, Captured, Drained, Spotted
from qtgames.games.hq.rules.sightings import MEMORY, Sightings
from tests.support.battles import ALPHA, BETA, battle, enemies_seen, find, turn, wait
from tests.support.playing import position, view


def events(history, kind):
    return [event for event in history.last.events if isinstance(event, kind)]


def witnesses(history, kind):
    return [event.seen_by for event in events(history, kind)]


def alerts(history, seat):
    return [event.alert for event in history.snapshot(-1, seat).events if event.alert]


def test_a_view_holds_all_about_the_pieces_of_its_own_side():
    history = turn(battle([("raider", 300, 300)]), "2 90 14")
    assert position(history, ALPHA)["pieces"] == [find(history, ALPHA, 1), find(history, ALPHA, 2)]


def test_an_enemy_in_sight_shows_neither_its_number_nor_its_desired_speed():
    history = turn(battle([("scout", 300, 300)], [("raider", 500, 300)]), beta="2 270 20")
    shown = {"seat": 1, "kind": "raider", "x": 495, "y": 300, "heading": 270, "speed": 5, "energy": 100}
    assert enemies_seen(history, ALPHA) == [shown]


def test_enemies_come_sorted_by_x_and_then_y():
    history = battle([("scout", 300, 300)], [("raider", 450, 350), ("raider", 450, 250), ("raider", 400, 400)])
    assert [(it["x"], it["y"]) for it in enemies_seen(history, ALPHA)] == [(400, 400), (450, 250), (450, 350)]


def test_what_a_side_is_told_does_not_depend_on_how_the_enemy_is_numbered():
    army = [("raider", 350, 300), ("battery", 300, 400), ("scout", 280, 280), ("raider", 900, 100)]
    one, other = (battle([("raider", 300, 300), ("scout", 200, 200)], beta) for beta in (army, army[::-1]))
    for _ in range(5):
        assert position(turn(one), ALPHA) == position(turn(other), ALPHA)
        assert one.snapshot(-1, ALPHA).events == other.snapshot(-1, ALPHA).events


def test_what_a_side_is_told_does_not_depend_on_unseen_enemies():
    one = turn(battle(beta=[("raider", 600, 2)]), beta="2 180 20")
    other = turn(battle(beta=[("scout", 800, 300), ("scout", 900, 300)]), beta="3 90 30")
    assert position(one, ALPHA) == position(other, ALPHA)
    assert one.snapshot(-1, ALPHA).events == other.snapshot(-1, ALPHA).events == ()


def test_what_only_a_captured_piece_saw_is_gone_from_the_view_at_once():
    history = wait(battle([("scout", 300, 300), ("scout", 50, 50)], [("raider", 350, 300)]), 2)
    assert len(enemies_seen(history, ALPHA)) == 1
    assert enemies_seen(turn(history), ALPHA) == []
    assert witnesses(history, Beam) == [(BETA,)]
    assert witnesses(history, Captured) == [(ALPHA, BETA)]


def test_a_beam_between_pieces_that_see_each_other_is_seen_by_both():
    history = turn(battle([("raider", 300, 300)], [("scout", 350, 300)]))
    assert events(history, Beam) == [Beam(ALPHA, (300, 300), (350, 300), seen_by=(ALPHA, BETA))]


def test_a_drain_from_an_unseen_piece_shows_no_beam_and_no_direction():
    history = turn(battle([("raider", 440, 300)], [("battery", 300, 300), ("scout", 440, 100)]))
    (told,) = history.snapshot(-1, ALPHA).events
    assert isinstance(told, Drained)
    assert (told.piece.seat, told.piece.number, told.piece.energy, told.seen_by) == (ALPHA, 2, 90, (ALPHA,))
    assert witnesses(history, Beam) == [(BETA,)]


def test_a_side_does_not_learn_of_a_capture_that_no_survivor_saw():
    history = wait(battle([("raider", 300, 300)], [("raider", 350, 300), ("scout", 350, 100)]), 8)
    assert {event.piece.seat: event.seen_by for event in events(history, Captured)} == {
        ALPHA: (ALPHA, BETA),
        BETA: (BETA,),
    }
    assert [(event.piece.number, event.piece.desired) for event in events(history, Captured)] == [(None, None)] * 2


def test_an_enemy_that_appears_alerts_the_side_that_sees_it_once():
    history = turn(battle([("scout", 300, 300)], [("raider", 525, 300)]), "2 90 10")
    (spotted,) = events(history, Spotted)
    assert (spotted.seen_by, spotted.piece.number, spotted.piece.desired) == ((ALPHA,), None, None)
    assert (alerts(history, ALPHA), alerts(history, BETA)) == (["Enemy in sight: Raider."], [])
    assert alerts(turn(history), ALPHA) == []


def test_a_piece_that_starts_to_be_drained_alerts_its_side_once():
    history = turn(battle([("raider", 300, 300)], [("scout", 350, 300)]))
    assert (alerts(history, ALPHA), alerts(history, BETA)) == ([], ["Scout 2 is being drained."])
    assert alerts(turn(history), BETA) == []


def test_a_blocked_piece_alerts_only_its_own_side_and_only_once():
    history = turn(battle([("raider", 3, 300)], [("scout", 200, 300)]), "2 270 20")
    assert witnesses(history, Blocked) == [(ALPHA,)]
    assert alerts(history, ALPHA) == ["Raider 2 is blocked."]
    assert alerts(turn(history), ALPHA) == []


def test_an_enemy_that_leaves_sight_is_marked_where_it_was_last_seen_until_the_mark_fades():
    history = battle([("raider", 300, 300)], [("scout", 405, 300)])
    sightings = Sightings.first(view(history, ALPHA))
    assert [mark.piece.at for mark in sightings.lost] == [(1190, 790)]
    for _ in range(2):
        sightings = sightings.after(view(turn(history, beta="2 90 10"), ALPHA), [])
    assert [(mark.piece.at, mark.turn) for mark in sightings.lost] == [((1190, 790), 0), ((415, 300), 1)]
    for _ in range(MEMORY):
        sightings = sightings.after(view(turn(history), ALPHA), [])
    assert sightings.lost == ()

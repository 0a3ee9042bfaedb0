"""Change what is hidden from a seat or an onlooker, and not one byte that the server sends them changes."""

import json
import sqlite3
from contextlib import ExitStack, closing
from random import Random

import pytest

from qtgames.web.store import FILE_NAME
from tests.session.twins import hq_twins, molerats_twins, quads_twins
from tests.web.screen import BOARD, STATES, Screen

LONG_CLOCK = {"seconds": 3600, "increment": 5}


def table_for(server, history):
    """The stack is put in the server's file before the table is first opened, since no call can choose it."""
    setup = history.setup
    table = server.new_table(history.game.about.name, options=dict(setup.options), content=dict(setup.content.document))
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db, db:
        change = "UPDATE tables SET setup = json_set(setup, '$.stack', json(?)) WHERE id = ?"
        db.execute(change, (json.dumps(setup.stack), table.id))
    table.join(0)
    table.join(1)
    return table


def all_that_is_sent(server, history, seat):
    """Plays the game, and returns what the seat, an onlooker and the other seat were sent on each channel."""
    table, viewers = table_for(server, history), (seat, None, 1 - seat)
    with ExitStack() as stack:
        others = stack.enter_context(Screen(table, 1 - seat))
        screens = [stack.enter_context(Screen(table, it, hello)) for it in viewers[:2] for hello in (STATES, BOARD)]
        answers = {viewer: [] for viewer in viewers}

        def listen():
            for screen in screens:
                screen.catch_up()
            for viewer in viewers:
                answers[viewer] += [table.call(seat=viewer).body, table.call("/record", seat=viewer).body]

        listen()
        for frame, moves in enumerate(history.moves):
            for actor, move in zip(history.game.actors(history.frame(frame).state), moves, strict=True):
                answers[actor].append(table.move(actor, move, frame))
            listen()
        for screen in screens:
            for viewer in (None, 0, 1):
                screen.send(do="watch_as", viewer=viewer)
                screen.do("seek", frame=1)
        heard = [[text.replace(table.id, "ID") for text in screen.heard] for screen in screens]
        return [answers[seat], *heard[:2]], [answers[None], *heard[2:]], others.heard


@pytest.mark.parametrize("seat", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("twins", [hq_twins, molerats_twins, quads_twins])
def test_no_byte_depends_on_what_is_hidden(server, twins, seat):
    one, other = twins(seat, Random(7))
    assert one.moves and one.last.state != other.last.state
    sent = [all_that_is_sent(server, history, seat) for history in (one, other)]
    # Quads' hands are hidden on screens only. They follow from the tile set, so the API gives them as a bot gets them.
    channels = slice(1 if twins is quads_twins else 0, None)
    assert sent[0][0][channels] == sent[1][0][channels]
    assert sent[0][1][channels] == sent[1][1][channels]
    assert (sent[0][2] == sent[1][2]) == (twins is molerats_twins)


@pytest.mark.parametrize("clock", [None, LONG_CLOCK])
def test_nobody_learns_that_an_order_was_given_or_that_a_side_continues_or_stops(server, clock):
    table = server.seated_table("hq", clock=clock)
    with ExitStack() as stack:
        alpha = stack.enter_context(Screen(table, 0))
        screens = [stack.enter_context(Screen(table, it, hello)) for it in (1, None) for hello in (STATES, BOARD)]
        screens[0].do("offer", kind="draw")

        def known():
            beta = table.look(1)
            beta["clocks"] = clock and beta["clocks"][0]
            return [list(screen.catch_up().heard) for screen in screens], beta, table.look()

        before = known()
        alpha.do("move", frame=0, move="1 90 2", then_continue=True)
        assert not table.look(0)["awaited"] and known() == before
        alpha.do("stop")
        assert known() == before


def test_an_onlooker_sees_no_pieces_until_the_game_is_over(server):
    table = server.seated_table("hq")
    assert table.look()["view"]["pieces"] == [] and table.look(0)["view"]["pieces"]
    table.resign(0)
    assert len(table.look()["view"]["pieces"]) > len(table.look(0)["view"]["pieces"])


def test_the_stack_is_in_no_view_even_at_the_end(server):
    table = server.seated_table("molerats")
    table.resign(0)
    for seat in (None, 0):
        answer = table.call("?setup", seat=seat).ok()
        assert "stack" not in answer and "stack" not in answer["view"]


@pytest.mark.parametrize("hello", [STATES, BOARD])
def test_a_socket_with_a_wrong_token_is_sent_only_a_refusal(server, hello):
    table = server.seated_table("hq")
    with Screen(table, hello=hello | {"token": table.invites[0]}) as screen:
        table.resign(0)
    assert [list(json.loads(text)) for text in screen.heard] == [["refusal"]]


def test_tokens_and_invitations_are_in_no_file_log_or_record(server):
    table = server.seated_table("quadrants")
    table.move(0, "a2-a3")
    assert table.call(headers={"Authorization ": f"Bearer {table.tokens[0]}"}).status == 400
    assert table.call(headers={"Authorization": f"Bearer {table.tokens[0]} {'x' * 9000}"}).status == 400
    table.resign(0)
    files = [path.read_bytes() for path in server.data.parent.rglob("*") if path.is_file()]
    kept = b"".join([table.call("/record").body, table.call(seat=0).body, *files])
    assert table.id.encode() in kept
    assert not [secret for secret in (*table.tokens.values(), *table.invites) if secret.encode() in kept]

"""Reading a record: its fields, its set-up, then each move by the rules."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from qtgames import games
from qtgames.engine.game import AnyGame, Content, IllegalMove, Json, Setup
from qtgames.engine.problems import BadFile, Problem, quote
from qtgames.engine.result import Result
from qtgames.engine.schema import Schema, Whole, check_header, validate
from qtgames.records.content import compile_content, read_document, read_game_name
from qtgames.records.history import MAX_MOVES, History
from qtgames.records.record import FORMAT, Record


class _ResultField(Schema):
    winner: Whole | None = Field(None, ge=0, le=1)
    reason: str
    cause: str = ""


class _RecordFile(Schema):
    moves: list[Any] = Field(max_length=MAX_MOVES)
    rules: Whole = Field(1, ge=1)
    options: dict[str, Any] | None = None
    content: dict[str, Any] | None = None
    stack: list[Whole] | None = None
    players: list[str] | None = Field(None, min_length=2, max_length=2)
    result: _ResultField | None = None


def load_record(source: str) -> Record:
    """Raises BadFile."""
    try:
        return read_record(read_document(source))
    except BadFile as error:
        raise error.in_file(source) from error


def read_record(document: Json) -> Record:
    """Raises BadFile."""
    check_header(document, FORMAT)
    game = games.rules(read_game_name(document.get("game")))
    file = validate(_RecordFile, document)
    if file.rules > game.edition:
        cause = f"this game was played by edition {file.rules} of the rules, from a newer qtgames"
        raise BadFile.because(f"{cause}; this one knows up to edition {game.edition}", "rules")
    warnings: list[Problem] = []
    options = _read_options(game, file.options or {}, warnings)
    content = _read_content(game, file.content)
    history = History(game, Setup(options, content, _read_stack(game.stack_size(content), file.stack)))
    for index, entry in enumerate(file.moves):
        _play(history, index, entry)
    if file.result:
        stated = Result(file.result.winner, file.result.reason.strip().lower(), file.result.cause)
        warnings += _apply_result(history, stated)
    return Record(history, tuple(file.players) if file.players else None, document, warnings)


def _read_options(game: AnyGame, given: Json, warnings: list[Problem]) -> dict[str, int]:
    options, problems = game.about.default_options(), []
    for name, value in given.items():
        try:
            option = game.about.option(name)
        except ValueError as error:
            warnings.append(Problem("options", f"{quote(name)} {error}; it has no effect"))
            continue
        try:
            options[option.name] = option.read(value)
        except ValueError as error:
            problems.append(Problem(f"options.{option.name}", f"{error}, not {quote(value)}"))
    if problems:
        raise BadFile(problems)
    return options


def _read_content(game: AnyGame, document: Json | None) -> Content | None:
    about = game.about
    if about.content is None:
        return None
    document = games.part(about.name, "content").IMPLIED if document is None else document
    if document is None:
        raise BadFile.because(f"is missing: a record of {about.title} must hold its {about.content.noun}", "content")
    try:
        return compile_content(about.name, document)
    except BadFile as error:
        raise BadFile(problem.inside("content") for problem in error.problems) from error


def _read_stack(size: int, stack: list[int] | None) -> tuple[int, ...]:
    if not size:
        return ()
    if stack is None:
        raise BadFile.because("is missing: it must give the order in which the tiles are drawn", "stack")
    counts = Counter(stack)
    faults = [f"there is no tile {quote(tile)}" for tile in counts if not 0 <= tile < size]
    faults += [f"tile {tile} comes {counts[tile]} times" for tile in range(size) if counts[tile] != 1]
    if faults:
        raise BadFile.because(f"must list each tile from 0 to {size - 1} once, but {faults[0]}", "stack")
    return tuple(stack)


def _play(history: History, index: int, entry: object) -> None:
    about = history.game.about
    place = f"{'turn' if about.simultaneous else 'move'} {index + 1} (moves[{index}])"
    moves = entry if about.simultaneous else [entry]
    if not (isinstance(moves, list) and [type(move) for move in moves] == [str] * (1 + about.simultaneous)):
        form = f"a pair of orders, [{about.seats[0]}’s, {about.seats[1]}’s]" if about.simultaneous else "text"
        raise BadFile.because(f"must be {form}, not {quote(entry)}", place)
    try:
        history.append(moves)
    except IllegalMove as error:
        raise BadFile.because(f"{quote(entry)} is illegal: {error}", place) from error


def _apply_result(history: History, stated: Result) -> Iterator[Problem]:
    if history.result is None and stated.can_be_declared:
        history.declare(stated)
    elif history.result != stated:
        actual = f"end in {quote(history.result.to_json())}" if history.result else "do not end the game"
        yield Problem("result", f"says {quote(stated.to_json())}, but the moves {actual}")

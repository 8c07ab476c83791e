"""`boardrules replay`."""

import argparse

from ..core import BoardRulesError, Draws, FormatError, Match, to_data
from ..log import Scene, read_log, replay_page, tell
from ..render import listed, table
from ._arguments import check_not_input, name_of, output, source, whole_number
from ._output import Output, save

_STACKED = "The deck was stacked: this log chooses cards that the seed would have dealt."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", help="a log, or - for standard input")
    parser.add_argument(
        "--seat", type=whole_number(0), metavar="N", help="as this seat saw it, from 0; else as a spectator"
    )
    parser.add_argument("--reveal", action="store_true", help="also show what was hidden, marked as such")
    parser.add_argument("--to", type=whole_number(0), metavar="N", help="stop after N actions")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument("--html", type=output, metavar="OUT", help="write a page that steps through the game")


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    if args.html:
        check_not_input(args.html, args.log)
    fault = None
    try:
        match = read_log(source(args.log))
    except BoardRulesError as error:
        fault = error.within(name_of(args.log))
        # What led up to a bad line helps a person, but a program must not take it for the result.
        if error.match is None or args.json:
            raise
        match = error.match
    if args.seat is not None and args.seat >= len(match.players):
        raise FormatError("out_of_range", f"--seat {args.seat}: the seats are 0 to {len(match.players) - 1}.")
    if args.to is not None and args.to > len(match.actions) and fault is None:
        raise FormatError("out_of_range", f"--to {args.to}: the log has only {len(match.actions)} actions.")
    if args.to is not None:
        match = match.after(min(args.to, len(match.actions)))
    if match.events[0].deal and (args.json or args.html):
        err.line(_STACKED)
    if args.html:
        save(args.html, replay_page(match, args.seat, reveal=args.reveal), err)
    if args.json:
        out.json(_result(match, args.seat, args.reveal))
    elif not args.html:
        _tell(match, args.seat, args.reveal, out)
    if fault:
        raise fault
    return 0


def _result(match: Match, seat: int | None, reveal: bool) -> object:
    result = {
        "game": match.game.name,
        "actions": len(match.actions),
        "over": match.is_over,
        "scores": match.scores,
        "winners": match.winners,
        "view": match.view(seat),
    }
    return to_data({**result, "hidden": {"events": match.events}} if reveal else result)


def _tell(match: Match, seat: int | None, reveal: bool, out: Output) -> None:
    game, last = match.game, len(match.actions)
    out.line(f"{game.title}, as {'a spectator' if seat is None else match.players[seat]} saw it", "bold")
    if match.events[0].deal:
        out.line(_STACKED, "yellow")
    margin = len(str(last)) + 2
    for scene in tell(match, seat, reveal=reveal):
        print_scene(scene, out, margin)
        if (scene.is_milestone or scene.number == last) and isinstance(game, Draws):
            out.lines(["", *game.draw_text(scene.view, match.players), ""], indent=margin)
    print_standing(match, out)


def print_scene(scene: Scene, out: Output, margin: int = 0) -> None:
    """A move's sentences, after its number if there is a `margin` for it."""
    label = f"{scene.number}. " if margin and scene.number else ""
    lines = [(text, "") for text in scene.sentences] + [
        (f"[hidden] {text}", "magenta") for text in scene.hidden
    ]
    for span in lines:
        out.line([(label.rjust(margin), "dim"), span])
        label = ""


def print_standing(match: Match, out: Output) -> None:
    """The scores, and who has won or is waited for."""
    if match.is_over:
        out.line("Final scores", "bold")
    else:
        waiting = listed(match.players[seat] for seat in match.active_seats) or "the host"
        out.line(f"The game is not over: it waits for {waiting}. Scores so far", "bold")
    rows = [
        [name, str(score), "winner" * (seat in match.winners)]
        for seat, (name, score) in enumerate(zip(match.players, match.scores, strict=True))
    ]
    out.lines(table(rows), indent=2)

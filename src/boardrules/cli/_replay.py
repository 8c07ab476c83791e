"""`boardrules replay`."""

import argparse

from ..core import (
    N_,
    BoardRulesError,
    Draws,
    FormatError,
    Game,
    IllegalAction,
    Match,
    Translates,
    check_language,
    listed_in,
    speaking,
    to_data,
    translator,
)
from ..log import Scene, read_log, replay_page, tell
from ..render import table
from ._arguments import add_language_argument, check_not_input, name_of, output, source, whole_number
from ._output import Output, save

_STACKED = N_("The deck was stacked: this log chooses cards that the seed would have dealt.")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", help="a log, or - for standard input")
    parser.add_argument(
        "--seat", type=whole_number(0), metavar="N", help="as this seat saw it, from 0; else as a spectator"
    )
    parser.add_argument("--reveal", action="store_true", help="also show what was hidden, marked as such")
    parser.add_argument("--to", type=whole_number(0), metavar="N", help="stop after N actions")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument("--html", type=output, metavar="OUT", help="write a page that steps through the game")
    add_language_argument(parser)


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    language = check_language(args.language)
    _ = translator(language)
    if args.html:
        check_not_input(args.html, args.log)
    fault = None
    try:
        match = read_log(source(args.log))
    except BoardRulesError as error:
        if isinstance(refusal := error.__cause__, IllegalAction):
            error.message = _("line {line}: {message}", line=error.line, message=with_rule(refusal, language))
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
        err.line(_(_STACKED))
    if args.html:
        save(args.html, replay_page(match, args.seat, reveal=args.reveal), err)
    if args.json:
        out.json(_result(match, args.seat, args.reveal))
    elif not args.html:
        _tell(match, args.seat, args.reveal, out, language)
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


def _tell(match: Match, seat: int | None, reveal: bool, out: Output, language: str) -> None:
    (game, names), last, _ = (
        speaking(match.game, match.players, language),
        len(match.actions),
        translator(language),
    )
    title = title_in(match.game, language)
    if seat is None:
        out.line(_("{game}, as a spectator saw it", game=title), "bold")
    else:
        out.line(_("{game}, as {name} saw it", game=title, name=names[seat]), "bold")
    if match.events[0].deal:
        out.line(_(_STACKED), "yellow")
    margin = len(str(last)) + 2
    for scene in tell(match, seat, reveal=reveal, language=language):
        print_scene(scene, out, language, margin)
        if (scene.is_milestone or scene.number == last) and isinstance(game, Draws):
            out.lines(["", *game.draw_text(scene.view, names), ""], indent=margin)
    print_standing(match, out, language)


def print_scene(scene: Scene, out: Output, language: str, margin: int = 0) -> None:
    """A move's sentences, after its number if there is a `margin` for it."""
    _ = translator(language)
    label = f"{scene.number}. " if margin and scene.number else ""
    lines = [(text, "") for text in scene.sentences] + [
        (_("[hidden] {text}", text=text), "magenta") for text in scene.hidden
    ]
    for span in lines:
        out.line([(label.rjust(margin), "dim"), span])
        label = ""


def title_in(game: Game, language: str) -> str:
    return game.guide(language=language).title if isinstance(game, Translates) else game.title


def with_rule(refusal: IllegalAction, language: str) -> str:
    _ = translator(language)
    return _("{message} (rule {rule})", message=refusal.message_in(language), rule=refusal.rule)


def print_standing(match: Match, out: Output, language: str) -> None:
    """The scores, and who has won or is waited for."""
    _, names = translator(language), speaking(match.game, match.players, language)[1]
    if match.is_over:
        out.line(_("Final scores"), "bold")
    elif waiting := listed_in(language, (names[seat] for seat in match.active_seats)):
        out.line(_("The game is not over: it waits for {names}. Scores so far", names=waiting), "bold")
    else:
        out.line(_("The game is not over: it waits for the host. Scores so far"), "bold")
    rows = [
        [name, str(score), _("winner") if seat in match.winners else ""]
        for seat, (name, score) in enumerate(zip(names, match.scores, strict=True))
    ]
    out.lines(table(rows), indent=2)

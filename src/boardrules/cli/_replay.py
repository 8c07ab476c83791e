"""`boardrules replay`."""

import argparse
import os
import re
from contextlib import suppress
from functools import partial

from ..core import BoardRulesError, FormatError, Game, IllegalAction, Match, Translates, to_data
from ..core._errors import check_language
from ..core._game.capabilities import game_and_names_in
from ..core._game.reviewing import Review
from ..core._language import N_, listed_in, translator
from ..log import Record, Scene, replay_page, tell
from ..log._against import StatedRecord
from ..log._record import length_of, read_either, record_lines, viewer_of, waits_for
from ..log._review import notes_of, review_or_reason
from ..log._saving import would_replace, write_output
from ..render import table
from ._arguments import add_language_argument, check_not_input, name_of, output, source, whole_number
from ._output import Output, save
from ._own_code import add_game_argument, expected_game
from ._review import print_note, print_summary

_STACKED = N_("The deck was stacked: this log chooses cards that the seed would have dealt.")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", help="a log or a record, or - for standard input")
    parser.add_argument(
        "--seat",
        type=whole_number(0),
        metavar="N",
        help="show the game as this seat saw it, counting from 0 (default: as a spectator)",
    )
    parser.add_argument("--reveal", action="store_true", help="also show what was hidden, marked as such")
    parser.add_argument("--review", action="store_true", help="add notes on the seat's mistakes and luck")
    parser.add_argument("--to", type=whole_number(0), metavar="N", help="stop after N actions")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument("--html", type=output, metavar="OUT", help="write a page that steps through the game")
    parser.add_argument(
        "--record", type=output, metavar="OUT", help="write only what the viewer saw, as a record"
    )
    parser.add_argument(
        "--case", type=output, metavar="OUT", help="write the game as a conformance case, with its secrets"
    )
    add_game_argument(parser)
    add_language_argument(parser)


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    language = check_language(args.language)
    _ = translator(language)
    for path in filter(None, (args.html, args.record, args.case)):
        check_not_input(path, args.log)
    game, fault = expected_game(args), None
    try:
        match = read_either(source(args.log), game)
    except BoardRulesError as error:
        if isinstance(refusal := error.__cause__, IllegalAction):
            error.message = _("line {line}: {message}", line=error.line, message=with_rule(refusal, language))
        fault = error.within(name_of(args.log))
        # A person is shown the game up to the bad line. With --json nothing is shown, because a program might
        # take a partial game for the whole result.
        if not (error.match or error.record) or args.json:
            raise
        match = error.match or error.record
    if args.seat is not None and args.seat >= len(match.players):
        raise FormatError("out_of_range", f"--seat {args.seat}: the seats are 0 to {len(match.players) - 1}.")
    seat, length = viewer_of(match, args.seat, args.reveal), length_of(match)
    if args.to is not None and args.to > length and fault is None:
        raise FormatError("out_of_range", f"--to {args.to}: the game has only {length} actions.")
    if args.to is not None:
        match = match.after(min(args.to, length))
    review = _review(match, seat, language) if args.review else None
    prints_story = not (args.json or args.html or args.record or args.case)
    if not prints_story:  # The story includes these notes.
        err.lines(_notes(match, language) + ([review] if isinstance(review, str) else []))
    if args.case:
        _write_case(match, args.case)
        err.line(f"Wrote {args.case}. It records what the code does, so check it against the rules.")
    if args.record:
        write_output(
            args.record, record_lines(match, seat), may_replace=partial(_is_extended_by, match, seat)
        )
        err.line(f"Wrote {args.record}.")
    if args.html:
        stop = fault if length_of(match) == length else None
        page = replay_page(match, seat, reveal=args.reveal, language=language, fault=stop, review=args.review)
        save(args.html, page, err)
    if args.json:
        out.json(_result(match, seat, args.reveal, review))
    elif prints_story:
        _print_story(match, seat, args.reveal, review, out, language)
    if fault:
        raise fault
    return 0


def _notes(match: Match | Record, language: str) -> list[str]:
    _ = translator(language)
    if isinstance(match, Record) and match.awaited:
        return [_('The record stops within a move, and awaits "{event}".', event=match.awaited)]
    return [_(_STACKED)] if match.events[0].deal else []


def _review(match: Match | Record, seat: int | None, language: str) -> Review | str:
    try:
        return review_or_reason(match, seat, language)
    except FormatError as error:
        if error.code == "missing_field":
            error.message = f"--review needs --seat N. The seats are 0 to {len(match.players) - 1}."
        raise


def _write_case(match: Match | Record, path: str) -> None:
    """Write the game as a file of one case. A file that holds other cases is not replaced."""
    from ..conformance import case_from, read_cases, write_cases  # It is slow to import, and seldom needed.
    from ..conformance._from_match import record_error

    if isinstance(match, Record):
        raise record_error()
    id = re.sub(r"(?i)(?<=.)(\.json)?(\.gz)?$", "", os.path.basename(path), count=1)
    others = []
    if os.path.isfile(path):
        with suppress(FormatError):
            others = [case for case in read_cases(path) if case.id != id]
    if others:
        raise would_replace(path, "holds other cases")
    write_cases([case_from(match, id=id)], path)


def _is_extended_by(match: Match | Record, seat: int | None, path: str | os.PathLike[str]) -> bool:
    """Whether a file is an earlier record of this game, so that replacing it loses nothing."""
    try:
        if isinstance(match, Match):
            return StatedRecord(path, match.game).check_against(match).seat == seat
    except BoardRulesError:
        pass
    return False


def _result(match: Match | Record, seat: int | None, reveal: bool, review: Review | str | None) -> object:
    result = {
        "game": match.game.name,
        "actions": length_of(match),
        "over": match.is_over,
        "scores": match.scores,
        "winners": match.winners,
        "view": match.view if isinstance(match, Record) else match.view(seat),
    }
    if isinstance(match, Record):
        result["awaited"] = match.awaited
    if review is not None:
        result["review"] = review.notes if isinstance(review, Review) else None
    return to_data({**result, "hidden": {"events": match.events}} if reveal else result)


def _print_story(
    match: Match | Record,
    seat: int | None,
    reveal: bool,
    review: Review | str | None,
    out: Output,
    language: str,
) -> None:
    _ = translator(language)
    game, names = game_and_names_in(match.game, match.players, language)
    last = length_of(match)
    title = title_in(match.game, language)
    if seat is None:
        out.line(_("{game}, as a spectator saw it", game=title), "bold")
    else:
        out.line(_("{game}, as {name} saw it", game=title, name=names[seat]), "bold")
    margin = len(str(last)) + 2
    reviewed = {note.move: note for note in notes_of(review)}
    for scene in tell(match, seat, reveal=reveal, language=language):
        print_scene(scene, out, language, margin)
        if scene.number in reviewed:
            print_note(reviewed[scene.number], out, language, margin)
        has_picture = scene.is_milestone or scene.number == last
        if has_picture and (lines := scene.snapshot(names, language).text(game)):
            out.lines(["", *lines, ""], indent=margin)
    for note in _notes(match, language):
        out.line(note, "yellow")
    print_standing(match, out, language)
    if review is not None:
        print_summary(review, out, language)


def print_scene(scene: Scene, out: Output, language: str, margin: int = 0) -> None:
    """Print a move's sentences. If `margin` is not 0, print the move's number in the margin."""
    _ = translator(language)
    label = f"{scene.number}. " if margin and scene.number else ""
    public = [
        (f"  {text}" if text in scene.player_lines else text, "bold" if text == scene.headline else "")
        for text in scene.sentences
    ]
    hidden = [(_("[hidden] {text}", text=text), "magenta") for text in scene.hidden]
    for span in public + hidden:
        out.line([(label.rjust(margin), "dim"), span])
        label = ""


def title_in(game: Game, language: str) -> str:
    return game.guide(language=language).title if isinstance(game, Translates) else game.title


def with_rule(refusal: IllegalAction, language: str) -> str:
    """A refusal's message, followed by the id of its rule."""
    _ = translator(language)
    return _("{message} (rule {rule})", message=refusal.message_in(language), rule=refusal.rule)


def print_standing(match: Match | Record, out: Output, language: str) -> None:
    """Print the scores, and either the winners or who must move next."""
    _, names = translator(language), game_and_names_in(match.game, match.players, language)[1]
    if match.is_over:
        out.line(_("Final scores"), "bold")
    elif waiting := listed_in(language, (names[seat] for seat in waits_for(match))):
        out.line(_("The game is not over: it waits for {names}. Scores so far", names=waiting), "bold")
    else:
        out.line(_("The game is not over: it waits for the host. Scores so far"), "bold")
    rows = [
        [name, str(score), _("winner") if seat in match.winners else ""]
        for seat, (name, score) in enumerate(zip(names, match.scores, strict=True))
    ]
    out.lines(table(rows), indent=2)

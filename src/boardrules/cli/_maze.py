"""`boardrules maze solve` and `boardrules maze generate`."""

import argparse
import secrets

from ..core import FormatError
from ..maze import DIFFICULTIES, KEYS, Maze, draw_svg, draw_text, generate_deck, print_page
from ..render import counted, listed, table
from ._arguments import check_not_input, comma_list, name_of, output, source, whole_number
from ._output import Output, save

_WIDEST_DRAWN = 60


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="task", metavar="COMMAND", required=True)
    add = commands.add_parser("solve", help="Count the chests that each set of keys reaches.").add_argument
    add("file", metavar="FILE", help="a maze as text, or - for standard input")
    add("--json", action="store_true", help="print the four answers as JSON")
    add("--keys", metavar="LIST", help="mark what these keys reach, such as green,red or none")
    add("--routes", action="store_true", help="mark a route to each reachable chest")
    add("--svg", type=output, metavar="OUT", help="write the picture to a file")
    add = commands.add_parser("generate", help="Make new cards.").add_argument
    add("--seed", metavar="S", help="the same seed makes the same cards")
    add("--size", type=int, default=15, metavar="N", help="the width and height, in tiles (default 15)")
    add(
        "--difficulty",
        default="medium",
        metavar="D",
        help=f"one of {', '.join(DIFFICULTIES)} (default medium)",
    )
    add("--count", type=whole_number(1, 10_000), default=1, metavar="N", help="how many different cards")
    add(
        "--json",
        action="store_true",
        help="print the cards as JSON, in the form that the option `deck` takes",
    )
    add("--svg", type=output, metavar="OUT", help="write the picture of one card to a file")
    add(
        "--html",
        type=output,
        metavar="OUT",
        help="write a page of cards to print, with the answers on the backs",
    )


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    if args.task == "solve":
        _solve(args, out, err)
    else:
        _generate(args, out, err)
    return 0


def _solve(args: argparse.Namespace, out: Output, err: Output) -> None:
    try:
        maze = Maze.read(source(args.file))
    except FormatError as error:
        raise error.within(name_of(args.file)) from None
    keys, chests = None, 0
    if args.keys is not None:
        keys = [key for key in comma_list(args.keys.lower()) if key != "none"]
        chests = maze.count_chests(keys)
    if args.svg:
        check_not_input(args.svg, args.file)
        save(args.svg, draw_svg(maze, keys=keys, routes=args.routes), err)
    if args.json:
        out.json({"solutions": maze.solutions()} | ({} if keys is None else {"keys": keys, "chests": chests}))
        return
    # A large maze is printed only if the user asks for marks, and there is no SVG file to show them.
    has_marks = keys is not None or args.routes
    if max(maze.width, maze.height) <= _WIDEST_DRAWN or (has_marks and not args.svg):
        out.lines([*draw_text(maze, keys=keys, routes=args.routes), ""])
    answers = {KEYS[:held]: count for held, count in enumerate(maze.solutions())}
    if keys is not None:
        answers[tuple(key for key in KEYS if key in keys)] = chests
    rows = [[listed(held).capitalize() or "No key", counted(n, "chest")] for held, n in answers.items()]
    out.lines(table(rows))


def _generate(args: argparse.Namespace, out: Output, err: Output) -> None:
    if args.svg and args.count > 1:
        raise FormatError("out_of_range", "--svg draws one card. For several, use --html.")
    seed = secrets.token_hex(4) if args.seed is None else args.seed
    mazes = generate_deck(seed, args.count, size=args.size, difficulty=args.difficulty)
    if args.seed is None:
        err.line(f"To make the same again, add --seed {seed}")
    if args.svg:
        save(args.svg, draw_svg(mazes[0]), err)
    if args.html:
        save(args.html, print_page(mazes), err)
    if args.json:
        out.json([maze.rows for maze in mazes])
    elif not (args.svg or args.html):
        out.lines("\n\n".join(map(str, mazes)).split("\n"))

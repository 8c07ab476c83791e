"""Who is in which team, and the order in which teams and pictures come up."""

from ._pictures import EMPTY, cost
from ._state import Round


def teams_in(number: int, players: int) -> tuple[tuple[int, ...], ...]:
    """Each team's seats in the round with this number (PIX-3.3)."""
    teams: list[list[int]] = [[] for _ in range(players // 2)]
    for seat in range(players):
        board = (seat - number + 1) % players
        teams[min(board, players - 1 - board, len(teams) - 1)].append(seat)
    return tuple(map(tuple, teams))


def team_order(round: Round) -> list[int]:
    """The teams, in the order of their turns (PIX-6.1, PIX-6.2)."""
    teams = list(enumerate(round.teams))
    black = [team for team, seats in teams if len(seats) == 3]
    by_finisher = [team for seat in round.finished for team, seats in teams if seat in seats]
    return list(dict.fromkeys([*black, *by_finisher, *range(len(teams))]))


def picture_order(round: Round, team: int) -> list[int]:
    """The seats whose pictures a team shows, in order."""
    seats = round.teams[team]
    finished = [seat for seat in round.finished if seat in seats]
    drafts = [seat for seat in seats if seat not in finished and round.boards[seat] != EMPTY]  # PIX-6.6
    first = finished[:1] if len(seats) == 3 else []  # PIX-6.4
    rest = [seat for seat in finished + drafts if seat not in first]  # PIX-6.5: the sort is stable.
    return first + sorted(rest, key=lambda seat: cost(round.boards[seat]))  # PIX-6.3

"""Pix, as specs/pix/RULES.md tells it."""

from typing import ClassVar

from tests.models.folding import fold
from tests.models.table import HOST, Model, illegal, malformed, seats_with, unplayable

TIME_LIMIT = 2**52
SIDES = ("upper", "lower")
MAGNETS = (("black", "#", 20, 1), ("red", "R", 1, 4), ("L", "^>v<", 1, 2))  # Name, squares, supply, cost.


def count(picture, squares):
    return sum(map("".join(picture).count, squares))


def cost(picture):
    return sum(price * count(picture, squares) for _, squares, _, price in MAGNETS)


def names(side):
    return [side["subject"], *(side.get("aliases") or [])]


class Pix(Model):
    name = "pix"
    table_sizes = range(4, 10)
    defaults: ClassVar = {"deck": "en", "rounds": None, "timer_ms": 30000}

    def items(self):
        return list(range(len(self.deck)))

    def fold(self, text):
        return fold(text, self.version)

    def rounds(self):
        if self.options["rounds"] is not None:
            return self.options["rounds"]
        self.fire("PIX-1.4")
        return {4: 4, 5: 4, 6: 3, 7: 3, 8: 2, 9: 2}[self.n]

    def check_options(self):
        self.fire("PIX-1.1", "PIX-1.5", "PIX-1.6")
        if not 1 <= self.rounds() <= 10_000:
            return unplayable("bad_option", option="rounds")
        if not 1 <= self.options["timer_ms"] < TIME_LIMIT:
            return unplayable("bad_option", option="timer_ms")
        needed = self.n // 2 * self.rounds()
        if len(self.deck) < needed:
            return unplayable("deck_too_small", size=len(self.deck), needed=needed)
        for number, card in enumerate(self.deck, 1):
            for side in SIDES:
                if any(len(name) > 200 or not self.fold(name) for name in names(card[side])):
                    return unplayable("unguessable", card=number, side=side)
        return None

    def start(self):
        if not isinstance(self.options["deck"], str):
            self.options["deck"] = [
                {side: card[side] | {"aliases": names(card[side])[1:]} for side in SIDES}
                for card in self.deck
            ]
        return super().start()

    def begin(self):
        self.stock = self.shuffle(self.items(), "deck")[: self.n // 2 * self.rounds()]
        self.phase, self.round, self.side = "ready", 0, None
        self.now, self.due, self.window = 0, None, 0
        self.points = [0] * self.n
        self.clear(1)
        self.emit("shuffled", cards=self.stock)

    def clear(self, number):
        self.fire("PIX-3.1", "PIX-3.3")
        self.fire("PIX-3.2", when=number > 1)
        self.teams = [[] for _ in range(self.n // 2)]
        for seat in range(self.n):
            board = (seat - number + 1) % self.n
            self.teams[min(board, self.n - 1 - board, self.n // 2 - 1)].append(seat)
        self.cards = [None] * len(self.teams)
        self.boards, self.guesses = [None] * self.n, [None] * self.n
        self.finished, self.shown, self.ended = [], [], []
        self.team = self.artist = None

    def team_of(self, seat):
        return next((team for team, seats in enumerate(self.teams) if seat in seats), None)

    def check_form(self, action):
        if len(action.get("picture", [])) > 9:
            return malformed("wrong_length")
        for row in action.get("picture", []):
            if len(row) > 9:
                return malformed("long_row", limit=9)
            for column, square in enumerate(row, 1):
                if square not in ".#R^>v<":
                    return malformed("unknown_square", column=column, square=square)
        return None

    def stamp(self, action, by, at):
        return action if at is None and by == HOST else action | {"at": at}

    def time_of(self, action):
        if action.get("at") is not None:
            return action["at"]
        return self.due if action["type"] == "timeout" and self.due is not None else self.now

    def judge(self, action):
        kind, at = action["type"], self.time_of(action)
        if at < self.now:
            return illegal("time_backwards", "PIX-2.1", at=at, now=self.now)
        if at >= TIME_LIMIT:
            return illegal("time_too_large", "PIX-2.2", at=at, limit=TIME_LIMIT)
        if kind == "timeout":
            if self.due is None:
                return illegal("no_deadline", "PIX-2.4")
            return illegal("time_not_up", "PIX-2.4", at=at, deadline=self.due) if at < self.due else None
        if self.due is not None and at >= self.due:
            return illegal("time_up", "PIX-2.3", at=at, deadline=self.due)
        if kind == "start_round":
            busy = self.phase != "ready"
            return illegal("round_in_progress", "PIX-4.2", seat=action["seat"]) if busy else None
        return self.judge_build(action) if kind == "build" else self.judge_guess(action)

    def judge_build(self, action):
        seat = action["seat"]
        if self.phase != "build":
            return illegal("not_building", "PIX-5.8", seat=seat)
        if seat in self.finished:
            return illegal("already_done", "PIX-5.6", seat=seat)
        for magnet, squares, limit, _ in MAGNETS:
            if (used := count(action["picture"], squares)) > limit:
                return illegal(
                    "too_many_magnets", "PIX-5.3", seat=seat, magnet=magnet, count=used, limit=limit
                )
        if action.get("done") is not False and not cost(action["picture"]):
            return illegal("empty_picture", "PIX-5.6", seat=seat)
        return None

    def judge_guess(self, action):
        if self.phase != "guess":
            return illegal("not_guessing", "PIX-7.1")
        if action.get("window") not in (None, self.window):
            return illegal("stale_window", "CORE-5.1", window=action["window"], current=self.window)
        if action["type"] == "accept":
            if self.guesses[action["guesser"]] is None:
                return illegal("no_wrong_guess", "PIX-7.6", guesser=action["guesser"])
            return None
        seat, text = action["seat"], action["text"]
        if seat in self.teams[self.team]:
            return illegal("own_team", "PIX-7.1", seat=seat)
        if len(text) > 200:
            return illegal("guess_too_long", "PIX-8.5", seat=seat, length=len(text), limit=200)
        return None if self.fold(text) else illegal("empty_guess", "PIX-8.5", seat=seat)

    def apply(self, action):
        kind = action["type"]
        self.fire("PIX-2.1")
        self.fire("PIX-2.5", when=action.get("at") is None)
        self.now = self.time_of(action)
        if kind == "start_round":
            self.start_round(action["seat"], action["side"])
        elif kind == "build":
            self.build(action["seat"], action["picture"], action.get("done") is not False)
        elif kind == "guess":
            self.guess(action["seat"], action["text"])
        elif kind == "accept":
            self.fire("PIX-7.6")
            self.emit("accepted", guesser=action["guesser"], at=self.now)
            self.score(action["guesser"])
        else:
            self.timeout()

    def start_round(self, seat, side):
        self.fire("PIX-1.2", "PIX-4.1", "PIX-4.2", "PIX-4.3")
        self.phase, self.round, self.side = "build", self.round + 1, side
        self.clear(self.round)
        self.cards = [self.deck[self.stock.pop(0)][side] for _ in self.teams]
        words = {f"{part}s": [card[part] for card in self.cards] for part in ("subject", "hint")}
        self.emit(
            "round_started", seat=seat, at=self.now, round=self.round, side=side, teams=self.teams, **words
        )

    def build(self, seat, rows, done):
        picture = [row.ljust(9, ".") for row in rows + [""] * (9 - len(rows))]
        self.fire("PIX-5.1", "PIX-5.3", "PIX-5.6" if done else "PIX-5.5")
        self.fire("PIX-5.2", when=count(picture, "^>v<"))
        self.fire("every magnet is used", when=cost(picture) == 26)
        self.fire("a board is wiped", when=self.boards[seat] and not cost(picture))
        self.boards[seat] = picture if cost(picture) else None
        if not done:
            self.emit("drafted", seat=seat, at=self.now, picture=picture)
            return
        if not self.finished:
            self.fire("PIX-5.7")
            self.due = self.now + self.options["timer_ms"]
        self.finished.append(seat)
        self.emit("built", seat=seat, at=self.now, picture=picture, deadline=self.due)
        if len(self.finished) == self.n:
            self.fire("PIX-5.8", "all are done")
            self.next_turn()

    def timeout(self):
        self.fire("PIX-2.4")
        self.fire("a late timeout", when=self.now > self.due)
        self.emit("timed_out", at=self.now)
        if self.phase == "build":
            self.fire("PIX-5.8")
            self.next_turn()
        elif self.artist is None:
            self.end_turn()
        else:
            self.put_up()

    def next_turn(self):
        trio = [team for team, seats in enumerate(self.teams) if len(seats) == 3]
        order = [*trio, *map(self.team_of, self.finished), *range(len(self.teams))]
        self.fire("PIX-6.2" if self.ended else "PIX-6.1")
        self.phase, self.team = "guess", next(team for team in order if team not in self.ended)
        self.put_up()

    def next_artist(self):
        seats = self.teams[self.team]
        done = [seat for seat in self.finished if seat in seats]
        self.fire("PIX-6.6", when=not all(self.boards[seat] for seat in seats))
        if len(seats) == 3 and done and done[0] not in self.shown:
            self.fire("PIX-6.4")
            return done[0]
        waiting = done + [seat for seat in seats if seat not in done]
        waiting = [seat for seat in waiting if self.boards[seat] and seat not in self.shown]
        costs = [cost(self.boards[seat]) for seat in waiting]
        self.fire("PIX-6.3", when=len(set(costs)) > 1)
        self.fire("PIX-6.5", when=len(set(costs)) < len(costs))
        self.fire("three unfinished boards", when=len(waiting) == 3)
        return waiting[costs.index(min(costs))] if waiting else None

    def put_up(self):
        self.fire("PIX-7.7")
        self.artist, self.guesses = self.next_artist(), [None] * self.n
        self.window += 1
        self.due = self.now + self.options["timer_ms"]
        self.fire("a deadline out of reach", when=self.due >= TIME_LIMIT)
        facts = {"window": self.window, "team": self.team, "deadline": self.due}
        if self.artist is None:
            self.fire("PIX-7.4")
            self.emit("hint_given", **facts, hint=self.cards[self.team]["hint"])
        else:
            self.fire("PIX-7.1")
            self.shown.append(self.artist)
            picture = self.boards[self.artist]
            self.emit("picture_shown", **facts, artist=self.artist, picture=picture, cost=cost(picture))

    def guess(self, seat, text):
        answers = names(self.cards[self.team])
        right = self.fold(text) in map(self.fold, answers)
        self.fire("PIX-8.1")
        self.fire("PIX-1.3", when=right and fold(text) != fold(answers[0]))
        self.fire("PIX-8.2", when=right and text not in answers)
        self.fire("PIX-8.3", when=not right and fold(text).startswith(fold(answers[0])))
        self.fire("right in version 2 alone", when=right and fold(text) not in map(fold, answers))
        self.fire("wrong in version 1 alone", when=not right and fold(text, 2) == fold(answers[0], 2))
        self.fire("PIX-8.4", when="\U0001e030" in text)
        self.fire("the longest guess", when=len(text) == 200)
        self.emit("guessed", seat=seat, at=self.now, text=text, right=right)
        if right:
            self.score(seat)
        else:
            self.fire("PIX-7.3")
            self.guesses[seat] = text

    def score(self, guesser):
        self.fire("a point at a hint" if self.artist is None else "PIX-7.2")
        self.points[guesser] += 1
        if self.artist is not None:
            self.points[self.artist] += 1
        self.emit("scored", guesser=guesser, artist=self.artist)
        self.end_turn()

    def end_turn(self):
        self.fire("PIX-7.5")
        seats, card = self.teams[self.team], self.cards[self.team]
        words = {"subject": card["subject"], "hint": card["hint"]}
        pictures = [self.boards[seat] for seat in seats]
        self.emit("turn_ended", team=self.team, seats=seats, **words, pictures=pictures)
        self.ended.append(self.team)
        if len(self.ended) < len(self.teams):
            self.next_turn()
            return
        self.fire("PIX-9.1")
        self.phase, self.team, self.artist, self.due = "ready", None, None, None
        self.guesses = [None] * self.n
        self.emit("round_ended", round=self.round, scores=self.points)
        if self.round == self.rounds():
            self.phase, self.winners = "over", seats_with(self.points, max(self.points))
            self.fire("PIX-9.2", "a shared win" if len(self.winners) > 1 else "a sole win")
            self.emit("game_ended", winners=self.winners)

    def plain_actions(self, seat):
        self.fire("PIX-10.1")
        if seat == HOST:
            return [{"type": "timeout"}, *({"type": "accept", "guesser": each} for each in range(self.n))]
        return [{"type": "start_round", "seat": seat, "side": side} for side in SIDES]

    def is_open_ended(self, action):
        return action["type"] in ("build", "guess")

    def open_ended_types(self, seat):
        samples = [{"type": "build", "picture": ["#"]}, {"type": "guess", "text": "a"}]
        return [each["type"] for each in samples if seat != HOST and not self.check(each | {"seat": seat})]

    def view(self, seat):
        self.fire("PIX-4.4", "PIX-5.4", "PIX-10.2")
        told = [self.team_of(seat), *self.ended]
        hinted = told + [self.team] * (self.artist is None)
        public = self.shown + [each for team in self.ended for each in self.teams[team]]
        cards = list(enumerate(self.cards))
        return {
            "seat": seat,
            "deck": self.options["deck"] if isinstance(self.options["deck"], str) else None,
            "rounds": self.rounds(),
            "timer_ms": self.options["timer_ms"],
            "round": self.round,
            "phase": self.phase,
            "side": self.side,
            "teams": self.teams,
            "subjects": [card["subject"] if card and team in told else None for team, card in cards],
            "hints": [card["hint"] if card and team in hinted else None for team, card in cards],
            "pictures": [self.boards[each] if each in (seat, *public) else None for each in range(self.n)],
            "finished": self.finished,
            "shown": self.shown,
            "ended": self.ended,
            "team": self.team,
            "artist": self.artist,
            "guesses": self.guesses,
            "window": self.window,
            "now": self.now,
            "deadline": self.due,
            "scores": self.points,
            "winners": self.winners,
        }

    def hide(self, event, seat):
        self.fire("PIX-10.3")
        kind = event["type"]
        if kind == "round_started":
            mine = [seat in seats for seats in event["teams"]]
            return event | {
                part: [text if mine[team] else None for team, text in enumerate(event[part])]
                for part in ("subjects", "hints")
            }
        if kind == "drafted" and event["seat"] != seat:
            return event | {"seat": None, "picture": None}
        if kind == "built" and event["seat"] != seat:
            return event | {"picture": None}
        return None if kind == "shuffled" else event

    def scores(self):
        return self.points

    def deadline(self):
        return self.due

    def audit(self):
        assert len(self.stock) == len(self.teams) * (self.rounds() - self.round)
        assert sorted(map(len, self.teams)) == [2] * (self.n // 2 - 1) + [2 + self.n % 2]
        for board in filter(None, self.boards):
            assert all(count(board, squares) <= supply for _, squares, supply, _ in MAGNETS)
        # Each timeout puts up something new or ends a turn, so it is enough that the hourglass never stops.
        self.fire("PIX-7.8", when=self.finished)
        assert (self.due is not None) == (bool(self.finished) and len(self.ended) < len(self.teams))
        assert self.due is None or self.now < self.due

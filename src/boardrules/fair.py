"""Fair deals by commit and reveal: nobody can choose the cards, not even the host.

1. The host announces the game, its options and the seats.
2. Everyone, including the host, makes a secret with `new_secret`, and publishes its hash, the `pledge`.
3. After seeing all the pledges, each player sends their secret to the host.
4. The host starts the match with the seed that `seed_from` makes from the secrets.
5. After the game, anyone who has the log can check the deal with `check_pledges`.

>>> from boardrules import Match
>>> secrets = [new_secret(), new_secret()]
>>> match = Match.start("paper-safari", ["Ana", "Bo"], seed=seed_from(secrets))
>>> check_pledges(match, [pledge(secret) for secret in secrets])
"""

import re
import secrets as _secrets
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from .core import FormatError, Match, ReplayError, parse_field, quote, to_data
from .core._arguments import names_wrong_arguments

__all__ = ["check_pledges", "new_secret", "pledge", "seed_from"]


def new_secret() -> str:
    """128 random bits, in hex. Use a secret only once, since anyone who can guess it may learn the cards."""
    return _secrets.token_hex(16)


def pledge(secret: str) -> str:
    """The SHA-256 of a secret, in lower-case hex. A secret is not empty, and has no line break.

    >>> pledge("abc")[:16]
    'ba7816bf8f01cfea'
    """
    return sha256(_checked_secret(secret).encode()).hexdigest()


def seed_from(secrets: Iterable[str]) -> str:
    r"""The seed: the secrets, sorted by code point and joined by LF, so that nobody chooses their order.

    >>> seed_from(["b", "a"])
    'a\nb'
    """
    return "\n".join(sorted(map(_checked_secret, _nonempty_texts("secrets", secrets))))


@names_wrong_arguments
def check_pledges(match: Match, pledges: Iterable[str]) -> None:
    """Raise the `ReplayError` `unfair_deal`, unless the seed consists of exactly the pledged secrets.

    The order of the pledges does not matter. This proves only that the deal was fair. The host still sees
    every card, and can abandon a game. You must also check that the seats and the options are as announced.
    """
    wanted, setup = Counter(map(_as_pledge, _nonempty_texts("pledges", pledges))), match.events[0]
    secrets = setup.seed.split("\n")
    found = Counter(sha256(secret.encode()).hexdigest() for secret in secrets)
    if setup.deal:
        raise _unfair("stacked", "The host stacked the deck.")
    if isinstance(to_data(setup.rules).get("deck"), list):
        raise _unfair("custom_deck", "The deck is the host's own, and the order of its list steers the deal.")
    if missing := list(wanted - found):
        raise _unfair("missing_secret", f"The seed lacks the secret of the pledge {missing[0]}.")
    if found != wanted:
        raise _unfair("extra_secret", "The seed holds a secret that none of these pledges stands for.")
    if secrets != sorted(secrets) or not all(map(_is_secret, secrets)):
        raise _unfair("bad_seed", "The seed is not the secrets alone, in their sorted order.")


def _nonempty_texts(name: str, given: Iterable[str]) -> tuple[str, ...]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    texts: tuple[str, ...] = parse_field(name, list(given) if is_many else given, tuple[str, ...])
    if not texts:
        raise FormatError("empty", f"The list of {name} is empty.")
    return texts


def _is_secret(text: str) -> bool:
    return re.fullmatch("[^\r\n]+", text) is not None


def _checked_secret(secret: str) -> str:
    if not _is_secret(parse_field("secret", secret, str)):
        raise FormatError("bad_secret", "A secret is not empty, and has no line break.")
    return secret


def _as_pledge(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", digits := text.strip().lower()):
        raise FormatError("bad_pledge", f"A pledge is 64 hex digits, and {quote(text)} is not.")
    return digits


def _unfair(reason: str, message: str) -> ReplayError:
    return ReplayError("unfair_deal", f"The deal is not fair. {message}", {"reason": reason})

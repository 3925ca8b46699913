"""The rounds that a game offers after its first, which must not keep that one's secret."""

from collections.abc import Sequence

from pegcheck._checks.play.games import ReadGame

SECOND_ROUNDS = 4  # So many are played, if they are offered.


def kept_secrets(games: Sequence[ReadGame]) -> list[ReadGame]:
    """The second rounds whose secrets are known, if each had that of its first round."""
    drawn = {game.log: game for game in games if not game.log.secret_was_chosen}
    pairs = ((drawn[g.log.first_round], g) for g in games if g.log.first_round in drawn)
    known = [(first, second) for first, second in pairs if first.secret and second.secret]
    return [second for _, second in known] if all(a.secret == b.secret for a, b in known) else []


def keeps_secret(game: ReadGame, games: Sequence[ReadGame]) -> bool:
    """A game that has but one secret, such as the word of the day, may keep it."""
    kept = kept_secrets(games) if game.log.first_round else []
    return game in kept and len(kept) >= SECOND_ROUNDS and len({each.secret for each in kept}) > 1

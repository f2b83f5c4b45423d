"""Random legal play for every game with a pad or a category sheet."""

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"]


def seated(game, random):
    if game.team_size:
        return [["Ann", "Cy"], ["Bo", "Di"]]
    return NAMES[: random.randint(game.min_players, min(game.max_players, len(NAMES)))]


def _bids(players, cards, random):
    taken = [random.randrange(players) for _trick in range(cards)]
    won = [taken.count(player) for player in range(players)]
    return [{"bid": min(cards, max(0, n + random.randint(-2, 1))), "tricks": n} for n in won]


def legal_round(match, cards, random):
    """Entries for `add_round` that no check doubts."""
    game, seats = match.game, range(len(match.seats))
    one = random.choice(seats)
    if game.categories:
        return [
            {f.id: random.choice(f.values or range(max(f.low, -6), 30)) for f in game.fields}
            for _seat in seats
        ]
    if game.pad == "spades":
        members = _bids(4, cards, random)
        return [members[:2], members[2:]]
    if game.pad == "belote":
        points, belote = random.choice([0, 60, 71, 81, 81, 91, 120, 162]), random.randrange(4)
        return [
            {"points": own, "taker": seat == one, "belote": seat == belote, "capot": own == 162}
            for seat, own in enumerate((points, 162 - points))
        ]
    if game.pad == "skyjo":
        return [{"points": random.randint(-4, 12), "finisher": seat == one} for seat in seats]
    if game.pad == "phase10":
        return [{"points": 5 * random.randrange(9), "made": random.random() < 0.6} for _ in seats]
    bids = _bids(len(seats), cards, random)
    if game.pad == "skull-king":
        return [each | {"bonus": random.choice([0, 0, 10, 30])} for each in bids]
    return bids

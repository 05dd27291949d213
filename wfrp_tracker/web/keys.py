"""The secrets in the pages' addresses. They are kept, so that a bookmark works next week."""

import re
import secrets
from contextlib import suppress
from dataclasses import field

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import squash
from wfrp_tracker.model.value import Value
from wfrp_tracker.storage import paths
from wfrp_tracker.storage.files import as_stored, load, read_bytes, signature_of, write_atomically

# Stands for the table's own page, wherever a player is named.
THE_TABLE = ""
# For typing with a TV's remote: one case, and no two that look alike. Sixteen make 79 bits.
_LETTERS, _KEY_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 16


class PlayerKeys(Value):
    """The content of the file of the players' keys."""

    by_player: dict[str, str] = field(default_factory=dict)


def player_of(pc: Combatant) -> str:
    """What a PC's player is known by from one fight to the next: the game, and the PC's name."""
    return f"{pc.profile.game}/{squash(pc.name)}"


def _stored_keys() -> dict[str, str]:
    """Each sound key that is stored, by its player."""
    keys: dict[str, str] = {}
    with suppress(Refusal):
        keys |= load(paths.player_keys(), PlayerKeys).by_player
    with suppress(Refusal):
        keys[THE_TABLE] = read_bytes(paths.web_key()).decode(errors="replace").strip()
    is_sound = re.compile(f"[{_LETTERS}]{{{_KEY_LENGTH}}}").fullmatch
    return {player: key for player, key in keys.items() if is_sound(key)}


def key_of(player: str, *, renew: bool = False) -> str:
    """The key of a player's page, or of the table's. One is made if need be, or to `renew`."""
    keys = _stored_keys()
    if renew or player not in keys:
        keys[player] = "".join(secrets.choice(_LETTERS) for _ in range(_KEY_LENGTH))
        if player == THE_TABLE:
            write_atomically(paths.web_key(), f"{keys[player]}\n".encode())
        else:
            own = {each: key for each, key in keys.items() if each != THE_TABLE}
            write_atomically(paths.player_keys(), as_stored(PlayerKeys(own)))
    return keys[player]


def renew_every_key() -> None:
    for player in {THE_TABLE, *_stored_keys()}:
        key_of(player, renew=True)


class Keyring:
    """The stored keys as the server sees them. It reads them again whenever their files change."""

    def __init__(self) -> None:
        self._keys: dict[str, str] = {}
        self._signatures: object = None

    def player_with(self, key: str) -> str | None:
        """Whose key that is: a player's, or `THE_TABLE`'s. None if it is nobody's."""
        signatures = signature_of(paths.web_key()), signature_of(paths.player_keys())
        if signatures != self._signatures:
            self._keys, self._signatures = _stored_keys(), signatures
        given = key.encode(errors="replace")
        owners = (
            who for who, own in self._keys.items() if secrets.compare_digest(given, own.encode())
        )
        return next(owners, None)

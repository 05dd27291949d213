"""Following a save while another window writes it."""

from helpers import Fight

from wfrp_tracker.storage import settings
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.views.players import players_view


def test_the_follower_keeps_up_with_undo_a_half_written_line_and_a_new_encounter():
    follower = Follower(None)
    assert not follower.poll()
    fight = Fight("add Anka w=9; anka -2", save="One")
    settings.remember(showing=str(fight.tracker.journal.path))
    for line in ("anka -1", "undo"):
        fight.do(line)
        assert follower.poll()
        assert follower.history.encounter == fight.encounter
    with fight.tracker.journal.path.open("ab") as file:
        file.write(b'{"command":{"li')
    assert follower.poll()
    assert follower.history.encounter == fight.encounter
    settings.remember(showing=str(Fight("add Bruno; start", save="Second").tracker.journal.path))
    assert follower.poll()
    assert players_view(follower.history).up.name == "Bruno"
    assert not follower.poll()

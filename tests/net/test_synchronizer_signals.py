import pytest

from tests.support.network import Party
from tests.support.ui import heard

pytestmark = pytest.mark.net


def test_a_synchronizer_tells_of_snapshots_properties_and_corrections():
    party = Party(1)
    party.step(60)
    hero, own = party.scenes[0].hero(2), party.scenes[1].hero()
    synchronizer = own.synchronizer
    snapshots, changes, corrections = map(
        heard, (synchronizer.synchronized, synchronizer.delta_synchronized, synchronizer.corrected)
    )
    hero.health = 5
    party.step(20)
    assert (own.health, len(changes), corrections) == (5, 1, [])
    hero.position += (100, 0)
    party.step(20)
    assert snapshots and (len(changes), len(corrections)) == (1, 1) and own.position == hero.position


def test_a_peer_starts_one_session_only(tree):
    party = Party(0)
    with pytest.raises(ValueError, match="used already"):
        party.host.multiplayer.multiplayer_peer.start_session(tree)
    assert party.join().multiplayer.get_peers() == [1]

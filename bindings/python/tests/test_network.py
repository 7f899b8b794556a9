"""Sessions, sync tests, recordings of final frames and aiming lines."""

import gc
import json
import weakref

import numpy as np
import pytest

import carom
from carom import BodyDef, Circle, ColliderDef, Recorder, Replay, RollbackDef, Session, SessionDef
from support import DT, ball_on_ground


class Peer:
    """Its game has a total in an array, and a log that grows."""

    def __init__(self, peer, **settings):
        self.world, self.ball = ball_on_ground(2)
        self.total, self.log, self.inbox, self.events = np.zeros(1, np.int32), [], [], []
        definition = SessionDef(match=5, peer=peer, input_words=2, game_data=self.total, **settings)
        self.session = Session(self.world, definition, self.frame)
        self.session.keep_game(lambda: json.dumps(self.log).encode(), self.load)

    def load(self, saved):
        self.log = json.loads(saved)

    def frame(self, number, inputs):
        a, b, c, d = inputs
        self.total += sum(inputs)
        self.log += [number] * (a > c)
        self.ball.apply_force((a - c + self.total[0] % 3, b - d))
        self.world.step(DT)

    def outcome(self):
        return self.session.confirmed(), self.world.hash(), self.total[0], self.log


def play(peers, frames, arrival=0):
    """Packets take four ticks. Peer 1 is switched on at the tick `arrival`."""
    for tick in range(3 * frames):
        for me, peer in enumerate(peers[: 1 + (tick >= arrival)]):
            while peer.inbox and peer.inbox[0][0] <= tick:
                peer.session.receive(1 - me, peer.inbox.pop(0)[1])
            peer.session.set_wide_input(me, [(tick >> 2 + me) % 4, tick % 2])
            peer.session.advance(frames)
            for packet in peer.session.packets():
                peers[packet.peer].inbox.append((tick + 4, packet.bytes))
            peer.events += peer.session.new_events()


@pytest.mark.parametrize("arrival", [0, 40])
def test_two_sessions_end_with_one_hash_and_one_game_which_a_recording_in_pieces_has_too(arrival):
    host, guest = (Peer(each, latecomers=[1] if arrival else []) for each in range(2))
    recorder, pieces = Recorder.of_session(host.session), []
    recorder.flush(pieces.append)
    play([host, guest], 80, arrival)
    assert host.outcome() == guest.outcome() and host.session.confirmed() == 80 and host.log
    assert host.events and all(each.a.body.world is host.world for each in host.events)
    assert host.session.smoothed_pose(host.ball) == host.ball.pose()
    with pytest.raises(carom.Error, match="unrelated world"):
        host.session.smoothed_pose(guest.ball)

    with pytest.raises(ZeroDivisionError):
        recorder.flush(lambda _: 1 / 0)
    recorder.flush(pieces.append)
    replay = Replay(b"".join(pieces))
    replay.seek(80)
    assert replay.world().hash() == host.world.hash()


@pytest.mark.parametrize("kind", ["Session", "SyncTest"])
def test_the_world_is_kept_and_shares_its_lock_and_the_callbacks_make_no_leak(kind):
    def make():
        world, _ = ball_on_ground()
        definition = SessionDef() if kind == "Session" else RollbackDef()
        made = getattr(carom, kind)(world, definition, lambda *_: world.step(DT))
        made.keep_game(lambda: bytes(made.frame()), lambda _: None)
        return made, weakref.ref(world)

    made, world = make()
    gc.collect()
    assert made._lock is world()._lock
    world().close()
    with pytest.raises(carom.Error, match="has been closed"):
        made.frame()
    del made
    gc.collect()
    assert world() is None


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_sync_test_finds_what_is_not_rewound(is_kept):
    (world, ball), fuel = ball_on_ground(), bytearray([50])

    def frame(_, inputs):
        fuel[0] -= inputs[0]
        ball.set_mass(fuel[0])
        world.step(DT)

    sync = carom.SyncTest(world, RollbackDef(players=1, window=4, game_data=fuel if is_kept else None), frame)
    assert [sync.advance([1]) for _ in range(6)] == [is_kept] * 6
    assert fuel[0] == 44 if is_kept else "Frame 0 came out differently" in sync.report()


def test_a_rollback_is_recorded_once_its_frames_are_final_and_draws_a_correction_smoothly():
    world, ball = ball_on_ground(2)

    def frame(_, inputs):
        ball.set_velocity(inputs)
        world.step(DT)

    rollback = carom.Rollback(world, RollbackDef(players=1, input_words=2, smoothing=6), frame)
    recorder = Recorder.of_rollback(rollback)
    for _ in range(5):
        rollback.advance()
    for number in range(5):
        rollback.set_wide_input(0, number, [6, 0])
    rollback.correct()
    assert ball.position().x > 0.4 and abs(rollback.smoothed_pose(ball).position.x) < 1e-5
    rollback.close()
    replay = Replay(recorder.bytes())
    replay.seek(5)
    assert (replay.length(), replay.world().hash()) == (5, world.hash())


def test_an_aiming_line_is_the_same_for_a_body_and_for_its_definition():
    (world, ball), predictor = ball_on_ground(2), carom.Predictor()
    aimed = predictor.aim(world, ball, 50, DT)
    assert aimed.hits[0].a.body == ball
    ball.remove()
    again = predictor.aim_new(world, BodyDef(position=(0, 2)), ColliderDef(Circle(0.5)), 50, DT)
    assert again.path == aimed.path and again.hits[0].a.body is None

import copy
import pickle
import shutil
from functools import partial

import pytest

import carom
from carom import BodyDef, Circle, ColliderDef, Scene
from support import ROOT, ball_on_ground, run


def pickled(value):
    return pickle.loads(pickle.dumps(value))


either_way = pytest.mark.parametrize("copied", [pickled, copy.deepcopy])


def let_through(body, contact):
    assert body.world is contact.a.body.world
    contact.enabled = body not in (contact.a.body, contact.b.body)


def hold_down(points, dt):
    points[-1].position = (0, 0, 0)


@either_way
def test_a_world_goes_on_alike_with_its_handles(copied):
    world = carom.World(carom.pixels)
    ball = world.add(BodyDef(), ColliderDef(Circle(9)))
    names, ids, twin = copied(({ball: "ball"}, carom.Ids([ball]), run(world, 5)))
    assert twin is not world and ids[0].world is twin and names[ids[0]] == "ball"
    assert twin.definition() == world.definition()
    assert run(twin, 30).hash() != world.hash()
    assert twin.hash() == run(world, 30).hash() and (twin.poses(ids) == world.poses(ball)).all()


def test_a_shallow_copy_is_another_world_but_the_same_handle():
    world, ball = ball_on_ground(3)
    assert run(copy.copy(world), 1).step_count() == 1 and world.step_count() == 0
    assert copy.copy(ball).world is world


@either_way
def test_callbacks_go_with_their_objects(copied):
    world, ball = ball_on_ground()
    world.set_pre_solve(partial(let_through, ball))
    twin = copied(ball)
    assert run(twin.world, 60).hash() == run(world, 60).hash() and twin.position().y < -4

    stage = carom.PuppetStage(carom.StageDef(damping=3))
    carom.Marionette(stage)
    stage.constrain(hold_down)
    assert run(copied(stage), 20).hash() == run(stage, 20).hash()


def test_what_cannot_be_pickled_says_so():
    world, _ = ball_on_ground()
    world.set_pre_solve(lambda contact: None)
    with pytest.raises((pickle.PicklingError, AttributeError), match="lambda"):
        pickle.dumps(world)
    with pytest.raises(TypeError, match="a Clock cannot be pickled"):
        pickle.dumps(carom.Clock())
    with pytest.raises(TypeError, match=r"a Level cannot be pickled.*no subclass"):
        pickle.dumps(type("Level", (carom.World,), {})())


@either_way
def test_a_scene_keeps_its_script_its_names_and_its_puppet(copied):
    scene = Scene.from_file(ROOT / "scenes/fairground.json")
    scene.puppet_stage().constrain(hold_down)
    twin, lift = copied((run(scene, 30), scene.body("lift")))
    assert lift.world is twin.world() and twin.body_name(lift) == "lift"
    assert run(copied(twin), 200).hash() == run(scene, 200).hash()


def test_a_scenes_pickle_holds_its_levels(tmp_path, monkeypatch):
    folder = tmp_path / "game"
    folder.mkdir()
    shutil.copy(ROOT / "scenes/quarry.tmx", folder)
    (folder / "scene.json").write_text('{"tilemaps": [{"name": "level", "file": "quarry.tmx"}]}')
    monkeypatch.chdir(tmp_path)
    scene = run(Scene.from_file("game/scene.json"), 10)
    monkeypatch.chdir(ROOT)
    saved = pickle.dumps(scene)
    shutil.rmtree(folder)
    twin = pickled(pickle.loads(saved))
    assert run(twin, 50).hash() == run(scene, 50).hash() and twin.level("level").ground.exists()


def test_errors_and_definitions_are_pickled():
    error = pickled(carom.Error("friction", "is wrong"))
    assert (error.argument, error.cause, str(error)) == ("friction", "is wrong", "friction: is wrong")
    definition = BodyDef(type="static", position=(1, 2))
    assert pickled(definition) == definition and b"_api" not in pickle.dumps(definition)


def test_the_copy_of_a_scenes_fork_goes_on_with_the_script_and_the_puppet():
    scene = run(carom.Scene.from_file(ROOT / "scenes/fairground.json"), 20)
    twin = pickle.loads(pickle.dumps(copy.deepcopy(scene.world().fork())))
    assert run(twin, 100).hash() == run(scene, 100).hash()

"""Calls every function once, with arguments made from its annotations."""

import dataclasses
import enum
import inspect

import carom
from support import DT, ROOT, run

SCENE, LEVEL = ROOT / "scenes/fairground.json", ROOT / "scenes/quarry.tmx"
ROWS = {"velocities": (0, 1, 2), "rays": (0, 1, 0, -1), "torques": (1,)}


def functions():
    for value in vars(carom).values():
        if getattr(value, "__module__", "") != "carom" or issubclass(type(value), enum.EnumMeta):
            continue
        members = [getattr(value, key) for key in vars(value)] if inspect.isclass(value) else [value]
        for function in members:
            if inspect.isfunction(function) and any(each.startswith("_carom_") for each in function.__code__.co_names):
                yield value, function


class Samples:
    """A value for each type's name."""

    def __init__(self):
        self.Scene = scene = run(carom.Scene.from_file(SCENE), 2)
        self.World, self.PuppetStage = scene.world(), scene.puppet_stage()
        self.Body, self.Rope = scene.body("crate"), scene.rope("cord")
        self.Collider = self.Body.colliders()[0]
        self.Animation, self.Emitter = scene.animation("ride"), scene.emitter("fountain")
        self.Timer = self.World.add_timer(carom.TimerDef())
        self.JointDef = carom.JointDef("distance", b=scene.body("prize"), anchor=(9, 9), anchor_b=(9, 5))
        self.Joint = self.World.add_joint(self.JointDef)
        self.Shape, self.Bounds, self.Easing = carom.Circle(1), carom.Bounds((-9, -1), (9, 9)), "in"
        self.SoftBodyDef = carom.SoftBodyDef(self.Shape, position=(40, 40))
        self.Fluid, self.SoftBody = self.World.add_fluid(carom.FluidDef()), self.World.add_soft_body(self.SoftBodyDef)
        self.ColliderDef, self.Hit = carom.ColliderDef(self.Shape), self.World.cast_ray((0, 1), (0, -1))
        self.Snapshot, self.Level = scene.world().snapshot(), carom.Level.from_file(LEVEL)
        self.NavigationGrid = carom.NavigationGrid(8, 8)
        self.FlowField = carom.FlowField(self.NavigationGrid, (1, 1))
        self.Marionette, self.WorldBatch = carom.Marionette(self.PuppetStage), carom.WorldBatch(1)
        self.ShapeWatcher = carom.ShapeWatcher()
        other = carom.World()
        self.Recorder = carom.Recorder(other)
        self.Rollback = carom.Rollback(other, carom.RollbackDef(), lambda *_: other.step(DT))
        self.Rollback.advance()
        self.Session = carom.Session(carom.World(), carom.SessionDef(), lambda *_: None)
        self.SyncTest = carom.SyncTest(carom.World(), carom.RollbackDef(players=1), lambda *_: None)
        self.Replay = carom.Replay(self.Recorder.bytes())
        self.float, self.int, self.bool, self.str = 0.5, 1, True, "crate"
        self.Numbers, self.Bytes, self.Callable = (0, 1), self.World.save(), lambda *_: self.Body

    def of(self, annotation):
        name = annotation.removeprefix("_checks.").partition(" ")[0].partition("[")[0]
        if hasattr(self, name):
            return getattr(self, name)
        kind = getattr(carom, name)
        return next(iter(kind)) if isinstance(kind, enum.EnumMeta) else kind()


def is_instance(value, annotation):
    if annotation == "Shape":
        return any(is_instance(value, each.__name__) for each in carom.Shape.__args__)
    for name in (each.partition("[")[0] for each in annotation.split(" | ")):
        plain = {"_Bytes": "bytes", "None": "NoneType", "_checks.Floats": "ndarray", "_checks.Records": "recarray"}
        plain["_checks.Flags"] = "ndarray"
        if type(value).__name__ == plain.get(name, name):
            return not dataclasses.is_dataclass(value) or dataclasses.replace(value) == value
    return False


def call(owner, function):
    samples, parameters = Samples(), inspect.signature(function).parameters
    needed = [each for each in parameters.values() if each.default is each.empty and each.name != "self"]
    arguments = [ROWS.get(each.name) or samples.of(each.annotation) for each in needed]
    if "self" in parameters:
        arguments.insert(0, owner.__new__(owner) if function.__name__ == "__init__" else samples.of(owner.__name__))
    return function(*arguments)


def test_each_gives_what_it_says_unless_the_engine_refuses_the_samples():
    answered, refused = [], []
    for owner, function in functions():
        try:
            result = call(owner, function)
        except carom.Error as error:
            refused.append(f"{function.__qualname__}: {error}")
        else:
            assert is_instance(result, function.__annotations__["return"]), function.__qualname__
            answered.append(function)
    assert len(answered) > 350 and len(refused) < len(answered) / 8, refused

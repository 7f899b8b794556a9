"""Pickles and copies, through saves. A callback goes with its object, so that a copy never behaves otherwise."""

import copyreg
from pathlib import Path
from typing import Any

from ._api import PuppetStage, Scene, World, load
from ._origin import Origin

Reduced = tuple[Any, ...]


def _callbacks(world: World | None, stage: PuppetStage | None) -> list[tuple[Any, ...]] | None:
    """For `Object.__setstate__`. They are set last, since they may refer to the object."""
    found: list[tuple[Any, ...]] = []
    if world is not None and world._held.pre_solve is not None:
        found.append((World.set_pre_solve, world, world._held.pre_solve))
    if stage is not None:
        found += [(PuppetStage.constrain, stage, each) for each in stage._held.constraints]
    return found or None


def _restore_world(saved: bytes, family: bytes = b"") -> World:
    world = World()
    world.restore(load(saved))
    if family:
        world._lineage.family = family
    return world


def _reduce_world(world: World) -> Reduced:
    if isinstance(world._owner, Scene):
        return Scene.world, (world._owner,)
    if world._held.origin is not None:
        return _restore_fork, _scene_parts(world), _callbacks(world, None)
    return _restore_world, (world.save(), world._lineage.family), _callbacks(world, None)


def _restore_stage(saved: bytes) -> PuppetStage:
    stage = PuppetStage()
    stage.load(saved)
    return stage


def _reduce_stage(stage: PuppetStage) -> Reduced:
    if stage._owner is not None:
        return Scene.puppet_stage, (stage._owner,)
    return _restore_stage, (stage.save(),), _callbacks(None, stage)


def _restore_scene(text: bytes, source: str, files: dict[str, bytes | str], saved: bytes, family: bytes = b"") -> Scene:
    scene = Scene.from_text(text, source=source, reader=files.__getitem__)
    scene._held.origin.files = files
    scene.resume(saved)
    if family:
        scene._lineage.family = family
    return scene


def _files_of(origin: Origin, text: bytes) -> dict[str, bytes | str]:
    """The levels that a scene names, and the files that those name. Opening it again is what finds them."""
    files: dict[str, bytes | str] = {}

    def read(path: str) -> bytes | str:
        found = origin.reader(path) if origin.reader else Path(origin.folder, path).read_bytes()
        files[path] = found if isinstance(found, str) else bytes(found)
        return files[path]

    Scene.from_text(text, source=origin.source, reader=read).close()
    return files


def _restore_fork(*parts: Any) -> World:
    """The fork of a scene's world runs the script and the puppet, which a save does not hold."""
    with _restore_scene(*parts) as scene:
        return scene.world().fork()


def _scene_parts(source: Scene | World) -> tuple[Any, ...]:
    """The arguments of `_restore_scene`, for a scene or a fork of its world."""
    with source._lock:
        saved, origin = source.save(), source._held.origin
        if origin.text is None:
            kind = type(source).__name__
            raise TypeError(f"this {kind} cannot be pickled or copied, since {origin.source} cannot be read again")
        if origin.files is None:
            origin.files = _files_of(origin, origin.text)
    return origin.text, origin.source, origin.files, saved, source._lineage.family


def _reduce_scene(scene: Scene) -> Reduced:
    with scene._lock:
        return _restore_scene, _scene_parts(scene), _callbacks(scene.world(), scene.puppet_stage())


def register() -> None:
    copyreg.pickle(World, _reduce_world)
    copyreg.pickle(PuppetStage, _reduce_stage)
    copyreg.pickle(Scene, _reduce_scene)

using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using Carom;

static class LifetimeTests
{
    // Shows when native memory is given back.
    sealed class Counter
    {
        public long Bytes;

        public Runtime Runtime => new() { Allocator = new HostAllocator(Allocate, Deallocate) };

        unsafe IntPtr Allocate(long bytes, long alignment)
        {
            Interlocked.Add(ref Bytes, bytes);
            IntPtr start = Marshal.AllocHGlobal((IntPtr)(bytes + alignment + 8));
            var aligned = (IntPtr*)(((long)start + 8 + alignment - 1) / alignment * alignment);
            aligned[-1] = start;
            return (IntPtr)aligned;
        }

        unsafe void Deallocate(IntPtr memory, long bytes, long alignment)
        {
            Interlocked.Add(ref Bytes, -bytes);
            Marshal.FreeHGlobal(((IntPtr*)memory)[-1]);
        }
    }

    public static void AHandleFromACancelledFutureIsStaleThoughItsIdIsGivenAgain()
    {
        using var world = new World();
        Body old = world.Add(default);
        using Snapshot start = world.Snapshot();
        Body cancelled = world.Add(new BodyDef { Tag = 1 });
        world.Restore(start);
        Body next = world.Add(new BodyDef { Tag = 2 });
        Expect.True(next.Id == cancelled.Id && next != cancelled && !cancelled.Exists && old.Exists);
        Expect.Throws<CaromException>(() => cancelled.Tag = 3, "stale");
        Expect.Throws<CaromException>(() => Verbs.Stop(cancelled), "stale");
        Expect.Equal((next, 2ul), (world.Body(cancelled.Id), next.Tag));
    }

    public static void AStaleHandleIsRefusedWhereAnIdIsTakenAndIsNotThatOfItsSuccessor()
    {
        using var world = new World();
        Body old = world.Add(default);
        using Snapshot start = world.Snapshot();
        Body cancelled = world.Add(default);
        using Snapshot later = world.Snapshot();
        world.Restore(start);
        Body next = world.Add(default);
        Expect.Throws<CaromException>(() => old.SetParent(cancelled), "stale");
        Expect.Throws<CaromException>(() => world.AddJoint(new JointDef { A = old, B = cancelled }), "stale");
        Expect.Throws<CaromException>(() => world.Poses(new[] { old, cancelled }), "stale");
        Expect.Throws<CaromException>(() => world.Body(cancelled), "stale");
        Expect.True(!old.Parent.Exists && old.Joints().Length == 0);
        BodyId id = next;
        BodyId? maybe = id;
        Expect.True(id == next && next == id && maybe == next && id != cancelled && cancelled != id && maybe != cancelled);

        world.Restore(later);
        old.SetParent(cancelled);
        Expect.True(old.Parent == cancelled && id == cancelled && id != next);
    }

    public static void TheHandleOfWhatIsGoneStillGivesItsId()
    {
        var world = new World();
        using Snapshot start = world.Snapshot();
        world.Restore(start);
        Body removed = world.Add(default);
        removed.Remove();
        Body next = world.Add(default);
        Expect.True(removed.Id == removed && !world.Body(removed).Exists);
        using World fork = world.Fork();
        world.Dispose();
        Expect.True(fork.Body(next).Exists);
    }

    public static void EmptyAndRemovedHandlesThrow()
    {
        using var world = new World();
        Body body = world.Add(default);
        Expect.True(!body.Parent.Exists && body.Parent == default(Body) && body.Parent.Id.IsNone);
        Expect.Throws<CaromException>(() => _ = body.Parent.Position, "empty");
        body.Remove();
        Expect.True(!body.Exists);
        Expect.Throws<CaromException>(() => _ = body.Position, "stale");
    }

    public static void WhatIsDisposedOfThrowsAndSoDoesAllThatItLent()
    {
        var scene = Scene.FromFile("scenes/fairground.json");
        Body crate = scene.Body("crate");
        scene.World.Dispose();
        Expect.True(crate.Exists && ReferenceEquals(crate.World, scene.World));
        scene.Dispose();
        scene.Dispose();
        Expect.True(!crate.Exists && crate.World.IsDisposed);
        Expect.Throws<ObjectDisposedException>(() => scene.Step(Support.Dt));
        Expect.Throws<ObjectDisposedException>(() => crate.Wake());
        Expect.Throws<ObjectDisposedException>(() => new Clock().Advance(crate.World, 1));
    }

    public static void AReplaysWorldCanOnlyBeRead()
    {
        using var world = new World();
        Body ball = world.AddRestingBall();
        using var recorder = new Recorder(world);
        using var replay = new Replay(recorder.Bytes());
        Expect.Equal(ball.Position, replay.World.Body(ball).Position);
        Expect.Throws<InvalidOperationException>(() => replay.World.Step(Support.Dt), "reading only");
        Expect.Throws<InvalidOperationException>(() => replay.World.Body(ball).Remove(), "reading only");
        Expect.Equal(1ul, replay.World.Fork().Run(1).StepCount);
    }

    public static void TheCollectorFreesAWorldThatItsOwnCallbacksReferTo()
    {
        var counter = new Counter();
        long used = 0;
        Support.CollectAfter(() =>
        {
            var world = new World(null, counter.Runtime);
            Body ball = world.AddRestingBall();
            world.SetPreSolve((ref PreSolve contact) => contact.Enabled = ball.Exists);
            var rollback = new Rollback(world, new RollbackDef { GameData = new byte[8] }, (_, _) => world.Step(Support.Dt));
            Recorder.OfRollback(rollback);
            rollback.Advance();
            used = counter.Bytes;
        });
        Expect.True(used > 0);
        Expect.Equal(0, counter.Bytes);
    }

    public static void AHandleKeepsItsWorldAndAWorldItsCallback()
    {
        Body ball = default, crate = default;
        int calls = 0;
        Support.CollectAfter(() =>
        {
            ball = new World(null, new Runtime { Profiler = new StageTimer() }).AddRestingBall();
            int one = 1;
            ball.World.SetPreSolve((ref PreSolve _) => calls += one);
            crate = Scene.FromFile("scenes/fairground.json").Body("crate");
        });
        ball.World.Run(3);
        Expect.Equal((3, 2ul), (calls, crate.World.Run(2).StepCount));
    }

    public static void ACallbackThatWasReplacedIsLetGo()
    {
        using var world = new World();
        WeakReference? captured = null;
        Support.CollectAfter(() =>
        {
            var data = new object();
            captured = new WeakReference(data);
            world.SetPreSolve((ref PreSolve _) => GC.KeepAlive(data));
            world.SetPreSolve(null);
        });
        Expect.True(!captured!.IsAlive);
    }

    public static void AWorldIsFreedOnlyAfterTheCallAndTheObjectsThatUseIt()
    {
        var counter = new Counter();
        var world = new World(null, counter.Runtime);
        world.AddRestingBall();
        world.SetPreSolve((ref PreSolve _) =>
        {
            world.Dispose();
            Expect.True(counter.Bytes > 0);
        });
        world.Step(Support.Dt);
        Expect.Equal(0, counter.Bytes);

        world = new World(null, counter.Runtime);
        world.AddRestingBall();
        var rollback = new Rollback(world, default, (_, _) => world.Step(Support.Dt));
        world.Dispose();
        Expect.Throws<ObjectDisposedException>(() => rollback.Advance());
        Expect.True(counter.Bytes > 0);
        rollback.Dispose();
        Expect.Equal(0, counter.Bytes);
    }

    public static void ASnapshotOutlivesItsWorldAndTheAllocatorsObject()
    {
        var counter = new Counter();
        Snapshot? snapshot = null;
        Support.CollectAfter(() =>
        {
            Runtime runtime = counter.Runtime;
            using var world = new World(null, runtime);
            snapshot = world.AddRestingBall().World.Snapshot();
            runtime.Allocator!.Dispose();
        });
        Expect.True(counter.Bytes > 0);
        snapshot!.Dispose();
        Expect.Equal(0, counter.Bytes);
    }

    // A world has one recorder at most, which shows when the native one goes.
    public static void AForgottenRecorderLeavesItsWorldOnTheThreadThatUsesTheWorld()
    {
        using var world = new World();
        Support.CollectAfter(() => new Recorder(world));
        Expect.Throws<CaromException>(() => new Recorder(world));
        world.Step(Support.Dt);
        new Recorder(world).Dispose();
    }

    public static void ARecorderCanBeDisposedOfInTheFrameThatItRecords()
    {
        using var world = new World();
        Recorder? recorder = null;
        using var rollback = new Rollback(world, default, (_, _) =>
        {
            recorder!.Dispose();
            world.Step(Support.Dt);
        });
        recorder = Recorder.OfRollback(rollback);
        Expect.True(rollback.Advance());
        Recorder.OfRollback(rollback).Dispose();
    }

    public static void ThreadsReadOneWorldAtOnce()
    {
        using var world = new World();
        for (ulong i = 0; i < 8; i++) world.Add(new BodyDef { Position = new(i, 0), Tag = i }, new ColliderDef { Shape = new Circle(0.4f) });
        var found = Enumerable.Range(0, 8).AsParallel().AsOrdered().WithDegreeOfParallelism(4).Select(i => Enumerable.Range(0, 2000)
            .Select(_ => world.CastRayAll(new(-1, 0), new(9, 0), new Filter { Accept = party => party.BodyTag == (ulong)i }).Single().BodyTag)
            .Distinct().Single());
        Expect.Same(Enumerable.Range(0, 8).Select(i => (ulong)i), found.ToList());
    }
}

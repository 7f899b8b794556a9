using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Carom;

static class CallbackTests
{
    public static void APreSolveChangesItsContact()
    {
        using var world = new World();
        Body ball = world.AddRestingBall();
        world.SetPreSolve((ref PreSolve contact) => contact.Enabled = false);
        world.Run(60);
        Expect.Near(0.5 - 4.9, ball.Position.Y, 0.1);
    }

    public static void AnExceptionLeavesThroughEveryCallThatRanItsCallback()
    {
        using var world = new World();
        world.AddRestingBall();
        var thrown = new TimeoutException("mine");
        world.SetPreSolve((ref PreSolve _) => throw thrown);
        using var rollback = new Rollback(world, default, (_, _) => world.Step(Support.Dt));
        Expect.Equal(thrown, Expect.Throws<TimeoutException>(() => new Clock().Pace(1, _ => rollback.Advance())));
        Expect.Equal(thrown, Expect.Throws<TimeoutException>(() => new Predictor().Predict(world, world.Bodies()[1], 2, Support.Dt)));
        Expect.Equal(thrown, Expect.Throws<TimeoutException>(() => world.OverlapPoint(new(0, 0.5f), new Filter { Accept = _ => throw thrown })));
        Expect.True(Expect.Throws<CaromException>(() => world.Step(-1)).InnerException == null);
        world.SetPreSolve(null);
        world.Step(Support.Dt);
    }

    public static void ABatchThrowsWhatTheFirstOfItsWorldsThrewOnAnyThread()
    {
        World[] worlds = Enumerable.Range(0, 16).Select(_ => new World().AddRestingBall().World).ToArray();
        foreach (int i in Enumerable.Range(3, 13)) worlds[i].SetPreSolve((ref PreSolve _) => throw new TimeoutException($"world {i}."));
        using var batch = new WorldBatch(4);
        for (int round = 0; round < 20; round++) Expect.Throws<TimeoutException>(() => batch.Step(worlds, Support.Dt), "world 3.");
        Expect.True(worlds.All(world => world.StepCount == 20));
    }

    public static void ACallbackMayQueryButNotEdit()
    {
        using var world = new World();
        Body ball = world.AddRestingBall();
        var counts = new List<int>();
        world.CastRayEach(new(0, 5), new(0, -5), hit =>
        {
            counts.Add(world.OverlapShape(new Polygon(new Vec2[] { new(-1, -1), new(1, -1), new(0, 1) }), default).Length);
            Expect.Throws<CaromException>(() => ball.Remove());
            return true;
        });
        Expect.Same(new[] { 2, 2 }, counts);
    }

    public static void AWhatIfIsLentTheCopyUntilThePredictionEnds()
    {
        using var world = new World();
        Body ball = world.AddRestingBall(), twin = default;
        using var predictor = new Predictor();
        Prediction prediction = predictor.PredictIf(world, copy =>
        {
            twin = copy.Body(ball);
            copy.SetPreSolve((ref PreSolve contact) => contact.Enabled = !twin.Exists);
            return twin;
        }, 60, Support.Dt);
        Expect.Near(0.5 - 4.9, prediction.Path[60].Position.Y, 0.1);
        Expect.Equal(0.5f, ball.Position.Y);
        Expect.Throws<ObjectDisposedException>(() => twin.Wake());
    }

    public static void AReaderSuppliesFilesAndItsFailureNamesTheFile()
    {
        var asked = new List<string>();
        Level.FromFile("quarry.tmx", path =>
        {
            asked.Add(path);
            return File.ReadAllBytes($"scenes/{path}");
        }).Dispose();
        Expect.Equal("quarry.tmx", asked[0]);
        var refusal = Expect.Throws<CaromException>(() => Level.FromFile("lost.tmx", File.ReadAllBytes), "lost.tmx");
        Expect.True(refusal.InnerException is FileNotFoundException);
        Expect.Throws<CaromException>(() => Level.FromFile("null.tmx", _ => null!), "null.tmx");
    }

    public static void AConstraintChangesItsPoints()
    {
        using var stage = new PuppetStage();
        stage.Add(new PointMass(new(0, 5, 0)));
        stage.Constrain((points, _) => points[0].Position.X = 2);
        stage.Step(0.01);
        Expect.Equal((2.0, 1.0), (stage.State.Points[0].Position.X, stage.State.Points[0].Mass));
    }

    public static void ASyncTestPassesOnlyIfTheGamesDataIsKept()
    {
        bool Passes(bool keeps)
        {
            using var world = new World();
            Body ball = world.AddRestingBall();
            var log = new List<byte>();
            using var test = new SyncTest(world, new RollbackDef { Players = 1, Window = 3 }, (_, inputs) =>
            {
                log.AddRange(new byte[3000 * inputs[0]]);
                ball.Mass = log.Count;
                world.Step(Support.Dt);
            });
            if (keeps) test.KeepGame(() => log.ToArray(), bytes => log = bytes.ToArray().ToList());
            return Enumerable.Range(0, 8).All(_ => test.Advance(new ulong[] { 1 }));
        }
        Expect.Equal((true, false), (Passes(true), Passes(false)));
    }

    public static void ARecordingStreamsInPieces()
    {
        using var world = new World();
        using var recorder = new Recorder(world);
        var file = new MemoryStream();
        for (int piece = 0; piece < 3; piece++)
        {
            world.AddRestingBall().World.Run(5);
            recorder.Flush(file.Write);
        }
        using var replay = new Replay(file.ToArray());
        replay.Seek(15);
        Expect.Equal(world.Hash(), replay.World.Hash());
    }

    public static void TheHostsTasksGiveTheSameBits()
    {
        var running = new List<Task>();
        using var tasks = new HostTasks(
            (task, count) => running.AddRange(Enumerable.Range(0, count).Select(_ => Task.Run(() => Library.RunTask(task)))),
            () => Task.WaitAll(running.ToArray()));
        using World alone = new(), shared = new(null, new Runtime { Threads = 2, Tasks = tasks });
        foreach (World world in new[] { alone, shared })
        {
            for (int i = 0; i < 1500; i++) world.Add(new BodyDef { Position = new(i % 50, i / 50) }, new ColliderDef { Shape = new Circle(0.501f) });
        }
        Expect.Equal(alone.Run(3).Hash(), shared.Run(3).Hash());
        Expect.True(running.Count > 0);
    }
}

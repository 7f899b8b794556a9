using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Carom;

static class ValueTests
{
#if NET
    public static void AnIdComesBackFromJson()
    {
        using var world = new World();
        world.Add(default);
        BodyId id = world.Add(default);
        var options = new System.Text.Json.JsonSerializerOptions { IncludeFields = true };
        string text = System.Text.Json.JsonSerializer.Serialize(id, options);
        Expect.Equal(id, System.Text.Json.JsonSerializer.Deserialize<BodyId>(text, options));
    }
#endif

    public static void EveryMethodAnswersUnlessTheEngineRefusesTheSamples()
    {
        const BindingFlags own = BindingFlags.Public | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        var owners = typeof(World).Assembly.GetExportedTypes().Where(type =>
            type.IsSubclassOf(typeof(NativeObject)) || type.GetProperty("Exists") != null || (type.IsAbstract && type.IsSealed));
        // A task's address can only come from the engine.
        var methods = owners.SelectMany(type => type.GetMembers(own)).OfType<MethodBase>().Where(each => each.Name != "RunTask").ToList();
        var refused = new List<string>();
        foreach (MethodBase method in methods)
        {
            try
            {
                Samples.Describe(new Samples().Call(method));
            }
            catch (CaromException refusal)
            {
                refused.Add($"{method.DeclaringType}.{method.Name}: {refusal.Message}");
            }
        }
        Expect.True(methods.Count > 550 && refused.Count < methods.Count / 6, $"few of {methods.Count} refusals:\n{string.Join("\n", refused)}");
    }

    public static void ADefinitionComesBackAsItWasGiven()
    {
        using var world = new World(WorldDef.Pixels);
        var given = new BodyDef
        {
            Type = BodyType.Arcade,
            Position = new(3, 4),
            Tag = ulong.MaxValue,
            GravityScale = 0,
            CanSleep = false,
            Dominance = -7,
            Arcade = { MaxSpeed = 90, Character = new Character { Snap = 2 }, Platformer = new Platformer { RunSpeed = 80, JumpHeight = 9 } },
        };
        BodyDef found = world.Add(given, new ColliderDef { Shape = new Box(8, 8) }).Definition;
        Expect.Equal(given.Arcade, found.Arcade);
        Expect.Equal((given.Position, given.Tag, 0f, false, -7), (found.Position, found.Tag, found.GravityScale, found.CanSleep, found.Dominance));
        Expect.True(found.Arcade.Car == null && found.Enabled);
    }

    public static void EveryShapeComesBackAsItWasGiven()
    {
        using var world = new World();
        Vec2[] points = { new(0, 0), new(1, 0), new(0, 1) };
        Tile[] tiles = { new() { SolidSides = Sides.Top | Sides.Left, Material = new(restitution: 1) }, new() { Shapes = new[] { new TileShape { Shape = new Polygon(points) } } } };
        var map = new Tilemap { Columns = 100, Cells = Enumerable.Range(0, 10_000).Select(i => (ushort)(i % 3)).ToArray(), Tiles = tiles };
        Body body = world.Add(new BodyDef { Type = BodyType.Static });
        foreach (Shape shape in new Shape[] { new Circle(2), new Box(1, 2, 0.1f), new Capsule(points[0], points[1], 1), new Polygon(points), new Segment(points[1], points[2]), new Chain(points, loop: true), map })
        {
            Expect.Equal(Samples.Describe(shape), Samples.Describe(body.Add(new ColliderDef { Shape = shape }).Shape));
        }
        Expect.True(body.Colliders()[0].Shape is { Circle: { Radius: 2 }, Box: null });
    }

    public static void WhatIsLeftOutHasTheDefaultOfCpp()
    {
        Expect.Equal(0.5f, new Material { Restitution = 1 }.Friction);
        Expect.Equal(new Material(), new Material(friction: 0.5f));
        Expect.Equal(1f, (new ColliderDef[1])[0].Density);
        using var world = new World();
        Expect.Equal(new Vec2(0, -9.8f), world.Gravity);
        Collider collider = world.Add(default).Add(new ColliderDef { Shape = new Circle(1), Offset = new(2, 3), Angle = 1 });
        collider.SetShape(new Box(1, 1), angle: 0);
        Expect.Equal((new Vec2(2, 3), 0f), (collider.Offset, collider.Angle));
    }

    public static void ARefusalNamesTheArgumentAndChangesNothing()
    {
        using var world = new World();
        ulong before = world.Hash();
        var good = new ColliderDef { Shape = new Circle(1) };
        var refusal = Expect.Throws<CaromException>(() => world.Add(default, good, new ColliderDef { Shape = new Circle(1), Friction = -1 }));
        Expect.Equal("colliders[1].friction", refusal.Argument);
        Expect.Equal(refusal.Message, $"{refusal.Argument}: {refusal.Cause}");
        Expect.Throws<CaromException>(() => world.Add(new BodyDef { Type = (BodyType)99 }), "type");
        Expect.Equal("snapshot", Expect.Throws<ArgumentNullException>(() => world.Restore(null!)).ParamName);
        Expect.Throws<ArgumentNullException>(() => new WorldBatch(1).Step(new World[] { world, null! }, Support.Dt));
        Expect.Equal(before, world.Hash());
    }

    public static void TextsAreNeverCutOrAltered()
    {
        const string name = "Kiste ü 箱 📦";
        using var scene = Scene.FromText($"{{\"bodies\": [{{\"name\": \"{name}\"}}]}}");
        Expect.Equal(name, scene.BodyName(scene.Body(name)));
        Expect.Equal("name", Expect.Throws<ArgumentException>(() => scene.Body(name + "\0x")).ParamName);
        Expect.Throws<ArgumentException>(() => scene.Body("\ud800"));
        Expect.Throws<ArgumentNullException>(() => scene.Body(null!));
    }

    public static void ABufferGrowsToTheWholeListAndIsThenKept()
    {
        using var world = new World();
        for (int i = 0; i < 500; i++) world.Add(new BodyDef { Position = new(i, 0) }, new ColliderDef { Shape = new Circle(0.4f) });
        Hit[]? hits = null;
        Expect.Equal(500, world.CastRayAll(ref hits, new(-1, 0), new(500, 0)).Length);
        Expect.Near(498.6, hits[499].Point.X, 0.01);
        Hit[] grown = hits;
        Expect.Equal(2, world.CastRayAll(ref hits, new(-1, 0), new(1, 0)).Length);
        Expect.True(ReferenceEquals(grown, hits));

        foreach (Body body in world.Bodies()) body.Angle = 1;
        Expect.Equal(500, world.Poses().Count(pose => Math.Abs(pose.Angle - 1) < 1e-6));
        Expect.None(world.Poses(ReadOnlySpan<BodyId>.Empty));
        Expect.Same(new[] { 7f, 8f }, world.Poses(world.Bodies().AsSpan(7, 2)).Select(pose => pose.Position.X));
    }

    public static void AStructThatACallChangesIsPassedByReference()
    {
        var flight = new Flight(velocity: new(2, 0));
        Verbs.StepFlight(ref flight, gravity: 0, dt: 0.5f);
        Expect.Equal(new Vec2(1, 0), flight.Position);
    }

    public static void ALevelHasItsPropertiesAndHandles()
    {
        const string map = @"<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'><objectgroup name='Collision'>
            <object id='1' name='door' x='0' y='0' width='8' height='8'><properties><property name='keys' type='int' value='3'/></properties></object>
            </objectgroup></map>";
        using var world = new World(WorldDef.Pixels);
        using var level = Level.FromFile("a.tmx", _ => System.Text.Encoding.UTF8.GetBytes(map));
        PlacedLevel placed = level.AddTo(world);
        LevelObject door = placed.Objects.Single();
        Expect.Equal(3, door.Properties["keys"].Number);
        Expect.Equal(placed.Ground, door.Colliders.Single().Body);
        Expect.True(!door.Body.Exists);
    }

    public static void APictureNeedsTheWholeCLibrary()
    {
        using var world = new World();
        world.AddRestingBall();
        var options = new PictureOptions { Format = PictureFormat.Pixels, Width = 32, Height = 16 };
        if (Environment.GetEnvironmentVariable("CAROM_HAS_PICTURES") != null) Expect.Equal(32 * 16 * 4, world.Picture(options).Length);
        else Expect.Throws<CaromException>(() => world.Picture(options), "without pictures");
    }

    public static void TheNativeLibraryNeedsOnlyTheCRuntime()
    {
        string path = Directory.GetFiles(AppContext.BaseDirectory, "libcarom_c.so", SearchOption.AllDirectories).Single();
        var needed = Support.OutputOf("readelf", $"--dynamic \"{path}\"").Split('\n').Where(line => line.Contains("NEEDED")).ToList();
        Expect.True(needed.Count > 0);
        Expect.None(needed.Where(line => !line.Contains("[libc.") && !line.Contains("[libm.") && !line.Contains("[libgcc_s.") && !line.Contains("[ld-linux")));
    }

    public static void AFrameMakesNoGarbage()
    {
        using var world = new World();
        Body ball = world.AddRestingBall();
        Body hero = world.Add(new BodyDef { Type = BodyType.Arcade, Position = new(3, 1), Arcade = { Character = new Character(), Platformer = new Platformer() } },
                              new ColliderDef { Shape = new Box(1, 1) });
        int calls = 0;
        world.SetPreSolve((ref PreSolve _) => calls++);
        var filter = new Filter { Accept = party => party.Body != ball };
        var (events, poses) = (new Event[64], new Pose[64]);
        using var snapshot = new Snapshot();
        using var clock = new Clock();
        using var rollback = new Rollback(world, new RollbackDef { Players = 1 }, (_, inputs) =>
        {
            hero.Control(new PlatformerInput { Move = 0.1f, Jump = inputs[0] == 1 });
            world.Add(new BodyDef { Position = new(9, 9) }, new ColliderDef { Shape = new Circle(0.1f) }).Remove();
            ball.Velocity += new Vec2(0.01f, 0);
            world.Step(Support.Dt);
            calls += world.EventsOf(ref events, EventType.Stay).Length + (hero.ArcadeStatus.Grounded ? 1 : 0);
        });
        StepCallback tick = _ => Expect.True(rollback.SetInput(0, rollback.Frame, rollback.Frame % 2) && rollback.Advance());
        long BytesOfFrames()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 100; frame++)
            {
                clock.Pace(1 / 60.0, tick);
                rollback.NewEvents(ref events);
                world.Poses(ref poses);
                world.SnapshotInto(snapshot);
                Expect.True(world.CastRay(ball.Position + new Vec2(0, 5), new(0, -5), filter) != null && ball.Exists);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        BytesOfFrames();
        Expect.True(calls > 100);
        Expect.Equal(0, BytesOfFrames());
    }
}

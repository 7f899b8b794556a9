using System.Linq;
using Carom;

static class BreakingTests
{
    public static void ACarveLeavesAHoleThatAWatcherReportsAndARestoreMendsIt()
    {
        using var world = new World();
        using var watcher = new ShapeWatcher();
        Region hill = Library.RegionFromHeights(new float[] { 0, 0, 0 }, 5, -4);
        Body ground = world.Add(new BodyDef { Type = BodyType.Static }, new ColliderDef { Shape = hill, Breakable = new Breakable() });
        float Surface() => world.CastRay(new(5, 3), new(5, -9))!.Value.Point.Y;
        Expect.True(watcher.Update(world).Single().Whole);
        using Snapshot before = world.Snapshot();

        Expect.Near(2, world.Carve(new Box(2, 2), new Pose { Position = new(5, 0) }).Area, 0.01);
        Expect.Near(-1, Surface(), 0.01);
        ShapeChange[] changes = watcher.Update(world);
        Expect.True(changes.All(change => change.Body.Equals(ground.Id) && !change.Whole));
        Expect.True(changes.Min(change => change.Area.Min.X) <= 4 && changes.Max(change => change.Area.Max.X) >= 6);
        Expect.None(watcher.Update(world));

        world.Restore(before);
        Expect.Near(0, Surface(), 0.01);
    }

    public static void ASliceSharesOutTheMass()
    {
        using var world = new World();
        Region shape = Library.RegionFromBitmap(new Bitmap { Width = 4, Pixels = Enumerable.Repeat((byte)255, 8).ToArray() });
        Body plank = world.Add(new BodyDef { Mass = 8 }, new ColliderDef { Shape = shape, Breakable = new Breakable() });
        Body piece = world.Body(world.Slice(new(2, -9), new(2, 9)).Pieces.Single());
        Expect.Near(4, plank.Mass, 0.01);
        Expect.Near(4, piece.Mass, 0.01);
    }
}

using System;
using System.Linq;
using Carom;

static class MatterTests
{
    static World Falling() => new World(new WorldDef { Gravity = new(0, -10) });

    public static void WaterFallsFreelyAndFillsTheCallersArray()
    {
        using World world = Falling();
        Fluid water = world.AddFluid(new FluidDef { Spacing = 0.1f });
        int count = water.Fill(new Box(4, 3), new Pose(), tag: ulong.MaxValue);
        float start = water.Positions().Average(each => each.Y);
        world.Run(30);
        FluidParticle[] buffer = Array.Empty<FluidParticle>();
        FluidParticle[] drops = water.Particles(ref buffer).ToArray();
        Expect.Equal(count, drops.Count(each => each.Tag == ulong.MaxValue));
        Expect.Same(water.Positions(), drops.Select(each => each.Position));
        Expect.Near(-1.25, drops.Average(each => each.Position.Y) - start, 0.05);
    }

    public static void ASoftBodyFallsFreelyAndARestoreBringsItsNodesBack()
    {
        using World world = Falling();
        SoftBody jelly = world.AddSoftBody(new SoftBodyDef { Shape = new Box(1, 1) });
        using Snapshot before = world.Snapshot();
        SoftNode[] start = jelly.Nodes();
        world.Run(30);
        foreach (SoftNode node in jelly.Nodes()) Expect.Near(-5, node.Velocity.Y, 0.05);
        Expect.Equal((uint)start.Length - 1, jelly.Mesh.Triangles.Max());
        world.Restore(before);
        Expect.Same(start, jelly.Nodes());
    }

    public static void ACableHangsAtItsLength()
    {
        using World world = Falling();
        Cable cable = world.AddCable(new CableDef { Head = new RopeEnd { Point = new(3, 0) }, Length = 2 });
        Vec2 end = world.Run(30).Body(cable.Links.Last()).Position;
        Expect.Near(3, end.X, 0.05);
        Expect.Near(-1.9, end.Y, 0.05);
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Carom;

// C# gets the bits that C++ gets.
static class SameBitsTests
{
    static readonly Dictionary<string, ulong> Table = File.ReadAllLines("platforms/hashes.txt").Select(line => line.Split(' '))
        .ToDictionary(row => row[0], row => Convert.ToUInt64(row[1], 16));

    public static void EachRowOfTheTablePlaysToItsHash()
    {
        Expect.True(Table.Count > 1);
        foreach (string row in Table.Keys.Where(name => name != "puppet"))
        {
            foreach (Runtime runtime in new[] { new Runtime { Threads = 2 }, new Runtime { Simd = Simd.Scalar } })
            {
                using var replay = new Replay(File.ReadAllBytes($"{Support.Setting("CAROM_RECORDINGS")}/{row}.recording"), runtime);
                Expect.True(replay.World.Hash() != Table[row]);
                while (replay.Step()) { }
                Expect.Equal((row, Table[row]), (row, replay.World.Hash()));
            }
        }
    }

    public static void ThePuppetMadeInCSharpHasTheHashOfTheTable()
    {
        using var stage = new PuppetStage();
        using var marionette = new Marionette(stage);
        stage.Add(new PointMass(position: new(0, 3, 1), velocity: new(1, 0, 2), radius: 1, restitution: 0.4));
        for (int step = 0; step < 100; step++)
        {
            marionette.Drive(stage, 1 / 64.0);
            stage.Step(1 / 64.0);
        }
        Expect.Equal(Table["puppet"], stage.Hash());
    }

    public static void TheBridgeMadeInCSharpHasTheHashOfTheTable()
    {
        using var world = new World();
        BodyId last = default;
        for (int i = 0; i < 16; i++)
        {
            Body plank = world.Add(new BodyDef { Position = new(0.5f * i + 0.25f, 0) }, new ColliderDef { Shape = new Box(0.5f, 0.1f) });
            world.AddJoint(new JointDef { A = last, B = plank, Anchor = new(0.5f * i, 0) });
            last = plank;
        }
        world.AddJoint(new JointDef { B = last, Anchor = new(8, 0) });
        world.Add(new BodyDef { Position = new(3, 2), Mass = 40 }, new ColliderDef { Shape = new Box(1, 1) });
        world.Add(new BodyDef { Position = new(5, 9), Velocity = new(0, -90), Ccd = true }, new ColliderDef { Shape = new Circle(0.1f), Restitution = 0.5f });
        Expect.Equal(Table["loaded_bridge"], world.Run(120).Hash());
    }

    public static void ASceneAndItsSaveReachTheHashOfTheCommand()
    {
        const string path = "scenes/fairground.json";
        string printed = Support.OutputOf($"{Support.Setting("CAROM_BUILD")}/carom", $"run {path} --steps 200");
        ulong expected = Convert.ToUInt64(Regex.Match(printed, @"hash\s+(\w{16})").Groups[1].Value, 16);
        using Scene first = Scene.FromFile(path), second = Scene.FromFile(path);
        first.World.Run(80);
        second.Resume(first.Save());
        Expect.Equal((expected, expected), (first.World.Run(120).Hash(), second.World.Run(120).Hash()));
    }

    public static void TwoSessionsEndWithOneWorldAndOneScore()
    {
        var peers = Enumerable.Range(0, 2).Select(peer =>
        {
            var (world, score) = (new World(), new GameData<ulong>());
            Body ball = world.AddRestingBall();
            return (world, score, session: new Session(world, new SessionDef { Match = 7, Peer = peer, GameData = score }, (_, inputs) =>
            {
                score.Value += inputs[0] + 100 * inputs[1];
                ball.ApplyImpulse(new((float)inputs[0] - inputs[1], 0));
                world.Step(Support.Dt);
            }));
        }).ToArray();
        var link = new Queue<(int due, int from, Packet packet)>();
        for (int tick = 0; tick < 200; tick++)
        {
            while (link.Count > 0 && link.Peek().due <= tick)
            {
                var (_, from, packet) = link.Dequeue();
                peers[packet.Peer].session.Receive(from, packet.Bytes);
            }
            for (int peer = 0; peer < 2; peer++)
            {
                Session session = peers[peer].session;
                session.SetInput(peer, (ulong)(tick / (5 + peer) % 2));
                session.Advance(until: 100);
                foreach (Packet packet in session.Packets()) link.Enqueue((tick + 4, peer, packet));
            }
            // It moves whatever is not pinned.
            if (tick % 50 == 0) GC.Collect();
        }
        Expect.True(peers.All(each => each.session.Confirmed == 100 && each.score.Value > 100));
        Expect.Equal((peers[0].world.Hash(), peers[0].score.Value), (peers[1].world.Hash(), peers[1].score.Value));
    }
}

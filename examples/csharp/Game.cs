using System;
using System.Linq;
using Carom;

[Flags]
enum Buttons : ulong { None = 0, Left = 1, Right = 2, Jump = 4 }

/// <summary>All that the rules keep outside the world. It is rewound with the world.</summary>
struct Score
{
    public int First;
    public int Second;
}

/// <summary>One peer's copy of a race for coins between two characters.</summary>
sealed class Game : IDisposable
{
    public const float Dt = 1 / 60f;
    public const ulong CoinTag = 1;

    const float CellSize = 16;
    // A cell's number is the place of its symbol here.
    const string Symbols = " #=/o";
    static readonly Tile[] Tiles =
    {
        new(),
        new() { SolidSides = Sides.Top },
        new() { Form = TileForm.RisingSlope },
        new() { Trigger = true, Tag = CoinTag },
    };
    static readonly string[] Rows =
    {
        "#                            #",
        "#                o           #",
        "#      o o      ====    o    #",
        "#     =====                  #",
        "#   o        o  /####  o  o  #",
        "##############################",
    };

    readonly World _world = new(WorldDef.Pixels);
    readonly GameData<Score> _score = new();
    readonly Collider _level;
    readonly Body[] _heroes;
    Event[] _events = Array.Empty<Event>();

    public Game()
    {
        var map = new Tilemap
        {
            CellSize = new(CellSize, CellSize),
            Columns = (uint)Rows[0].Length,
            Cells = string.Concat(Rows).Select(symbol => (ushort)Symbols.IndexOf(symbol)).ToArray(),
            Tiles = Tiles,
        };
        _level = _world.Add(new BodyDef { Type = BodyType.Static }).Add(new ColliderDef { Shape = map });
        _heroes = new[] { AddHero(new Cell(1, 4)), AddHero(new Cell(28, 4)) };
        Rollback = new Rollback(_world, new RollbackDef { Players = 2, GameData = _score, Smoothing = 6 }, Simulate);
    }

    public Rollback Rollback { get; }
    public Score Score => _score.Value;

    public void Dispose()
    {
        Rollback.Dispose();
        _world.Dispose();
    }

    /// <summary>The level as text, with each character as its player's number.</summary>
    public string Draw(float fraction)
    {
        char[][] screen = Rows.Select((row, y) => row.Select((_, x) => Symbols[_level.Tile(new Cell(x, y))]).ToArray()).ToArray();
        for (int player = 0; player < _heroes.Length; player++)
        {
            Cell cell = _level.CellAt(Rollback.SmoothedPose(_heroes[player], fraction).Position);
            if (cell.Row >= 0) screen[cell.Row][cell.Column] = (char)('1' + player);
        }
        return string.Join('\n', screen.Select(row => new string(row)));
    }

    Body AddHero(Cell start) => _world.Add(
        new BodyDef
        {
            Type = BodyType.Arcade,
            Position = _level.CellCenter(start),
            Arcade = { Character = new Character { Snap = 4 }, Platformer = new Platformer { RunSpeed = 90, JumpHeight = 36 } },
        },
        new ColliderDef { Shape = new Box(10, 14) });

    // This runs again for each frame that was guessed wrongly, so it changes nothing but the world and the score.
    void Simulate(ulong frame, ReadOnlySpan<ulong> inputs)
    {
        for (int player = 0; player < _heroes.Length; player++)
        {
            var held = (Buttons)inputs[player];
            float move = (held.HasFlag(Buttons.Right) ? 1 : 0) - (held.HasFlag(Buttons.Left) ? 1 : 0);
            _heroes[player].Control(new PlatformerInput { Move = move, Jump = held.HasFlag(Buttons.Jump) });
        }
        _world.Step(Dt);
        foreach (Event enter in _world.EventsOf(ref _events, EventType.Enter))
        {
            if (TakesCoin(enter, _heroes[0])) _score.Value.First++;
            if (TakesCoin(enter, _heroes[1])) _score.Value.Second++;
        }
    }

    bool TakesCoin(Event enter, Body hero)
    {
        // The other character may have taken it in this very step.
        if (enter.SeenFrom(hero)?.B is not { ColliderTag: CoinTag, Cell: Cell cell } || _level.Tile(cell) == 0) return false;
        _level.SetTile(cell, 0);
        return true;
    }
}

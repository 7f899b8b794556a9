// Two peers race for coins over a link with a delay, and end with the same world and the same score.
// Copy this folder's files into a console project that has the package, as docs/csharp.md shows.
using System;
using System.Collections.Generic;
using System.Linq;
using Carom;

const ulong Frames = 300;
const int Delay = 7;

using Game first = new(), second = new();
using var clock = new Clock();
Game[] games = { first, second };
var link = new Queue<(int Due, int Player, ulong Frame, Buttons Held)>();
Event[] news = Array.Empty<Event>();
int tick = 0, chimes = 0, cancelled = 0;

// A screen of 144 Hz, where a real game would pass the time that its last frame took.
StepCallback onTick = _ => Tick();
while (games.Any(game => game.Rollback.Confirmed < Frames)) clock.Pace(1 / 144.0, onTick);

Console.WriteLine(first.Draw(clock.Fraction));
Console.WriteLine($"Coins: {first.Score.First} to {first.Score.Second}. Of {chimes} chimes, {cancelled} were taken back.");
bool agree = first.Rollback.Hash(Frames - 1) == second.Rollback.Hash(Frames - 1) && first.Score.Equals(second.Score);
Console.WriteLine(agree ? "The peers agree." : "The peers differ.");
return agree && first.Score is { First: > 0, Second: > 0 } ? 0 : 1;

void Tick()
{
    tick++;
    while (link.TryPeek(out var packet) && packet.Due <= tick)
    {
        games[1 - packet.Player].Rollback.SetInput(packet.Player, packet.Frame, (ulong)link.Dequeue().Held);
    }
    for (int player = 0; player < games.Length; player++)
    {
        Rollback rollback = games[player].Rollback;
        if (rollback.Frame < Frames)
        {
            Buttons held = ReadPad(player, rollback.Frame);
            rollback.SetInput(player, rollback.Frame, (ulong)held);
            link.Enqueue((tick + Delay, player, rollback.Frame, held));
            rollback.Advance();
        }
        else
        {
            rollback.Correct();
        }
    }
    chimes += Coins(first.Rollback.NewEvents(ref news));
    cancelled += Coins(first.Rollback.CancelledEvents(ref news));
}

static Buttons ReadPad(int player, ulong frame) =>
    (player == 0 ? Buttons.Right : Buttons.Left) | (frame % 50 >= 30 ? Buttons.Jump : Buttons.None);

static int Coins(ReadOnlySpan<Event> events)
{
    int count = 0;
    foreach (Event each in events)
    {
        if (each.Type == EventType.Enter && (each.A.ColliderTag == Game.CoinTag || each.B.ColliderTag == Game.CoinTag)) count++;
    }
    return count;
}

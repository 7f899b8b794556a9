using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using Carom;

// Runs each public method of each class whose name ends in "Tests". The frameworks for this are on NuGet, and the
// checks fetch nothing from there.
static class Runner
{
    static int Main(string[] arguments)
    {
        Directory.SetCurrentDirectory(Support.Setting("CAROM_ROOT"));
        var tests = typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => $"{test.DeclaringType}.{test.Name}".Contains(arguments.FirstOrDefault() ?? "")).ToList();
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.DeclaringType}.{test.Name}: {failure.InnerException}");
                failed++;
            }
        }
        Console.WriteLine($"{tests.Count - failed} passed and {failed} failed on {(Support.IsMono ? "Mono" : ".NET")}");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }
}

static class Expect
{
    public static void True(bool condition, string what = "the condition")
    {
        if (!condition) throw new Exception($"expected {what}");
    }

    public static void Equal<T>(T expected, T found) =>
        True(EqualityComparer<T>.Default.Equals(expected, found), $"{expected}, but found {found}");

    public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> found) =>
        True(expected.SequenceEqual(found), $"[{string.Join(", ", expected)}], but found [{string.Join(", ", found)}]");

    public static void None<T>(IEnumerable<T> found) => Same(Array.Empty<T>(), found);

    public static void Near(double expected, double found, double tolerance) =>
        True(Math.Abs(expected - found) <= tolerance, $"{expected}, but found {found}");

    public static T Throws<T>(Action action, string says = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T failure)
        {
            True(failure.Message.Contains(says), $"\"{says}\" in \"{failure.Message}\"");
            return failure;
        }
        throw new Exception($"expected {typeof(T)}");
    }
}

static class Support
{
    public const float Dt = 1 / 60f;

    public static bool IsMono => Type.GetType("Mono.Runtime") != null;

    public static string Setting(string name) =>
        Environment.GetEnvironmentVariable(name) ?? throw new Exception($"{name} is not set: run bindings/csharp/test");

    public static World Run(this World world, int steps)
    {
        for (int step = 0; step < steps; step++) world.Step(Dt);
        return world;
    }

    /// <summary>Adds the ground, and a ball that rests on it and never sleeps.</summary>
    public static Body AddRestingBall(this World world)
    {
        world.Add(new BodyDef { Type = BodyType.Static, Position = new(0, -0.5f) }, new ColliderDef { Shape = new Box(40, 1) });
        return world.Add(new BodyDef { Position = new(0, 0.5f), CanSleep = false }, new ColliderDef { Shape = new Circle(0.5f) });
    }

    /// <summary>Mono scans stacks conservatively, so garbage is made on a thread that then ends.</summary>
    public static void CollectAfter(Action action)
    {
        var thread = new Thread(() => action());
        thread.Start();
        thread.Join();
        for (int round = 0; round < 3; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    public static string OutputOf(string program, string arguments)
    {
        var start = new System.Diagnostics.ProcessStartInfo(program, arguments) { RedirectStandardOutput = true, UseShellExecute = false };
        using var process = System.Diagnostics.Process.Start(start)!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Expect.True(process.ExitCode == 0, $"{program} {arguments} to succeed");
        return output;
    }
}

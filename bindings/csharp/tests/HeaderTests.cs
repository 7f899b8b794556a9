using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Carom;

// The assembly, held against carom.h and against what IL2CPP can compile.
static class HeaderTests
{
    const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    static readonly Type[] Types = typeof(World).Assembly.GetTypes();
    static readonly Type Native = Types.Single(type => type.Name == "Native");
    static readonly MethodInfo[] Imports = Native.GetMethods(All).Where(each => each.Name.StartsWith("carom_")).ToArray();

    static string Header => File.ReadAllText("include/carom/carom.h");

    static Dictionary<string, string[]> Declared() => Regex.Matches(Header, @"CAROM_API [\w *]+ (carom_\w+)\(([^)]*)\);")
        .ToDictionary(each => each.Groups[1].Value, each => each.Groups[2].Value.Split(',').Where(part => part != "void").ToArray());

    public static void ItImportsEveryFunctionWithAllItsParameters()
    {
        var declared = Declared();
        Expect.Equal(Regex.Matches(Header, "^CAROM_API", RegexOptions.Multiline).Count, declared.Count);
        Expect.None(declared.Keys.Except(Imports.Select(each => each.Name)));
        Expect.None(Imports.Where(each => declared[each.Name].Length != each.GetParameters().Length));
        foreach (MethodInfo each in Imports) Marshal.Prelink(each);
    }

    // The runtime calls the first four, and structs have their defaults without `carom_init_`.
    public static void APublicTypeCallsEveryFunction()
    {
        const byte call = 0x28;
        var called = new HashSet<int>();
        var methods = Types.Where(type => type.IsPublic).SelectMany(type => type.GetMembers(All)).OfType<MethodBase>();
        foreach (MethodBase method in methods.Where(each => each.IsPublic || each.Name == "DestroyNative"))
        {
            byte[] code = method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>();
            called.UnionWith(Enumerable.Range(0, Math.Max(0, code.Length - 4)).Where(i => code[i] == call).Select(i => BitConverter.ToInt32(code, i + 1)));
        }
        var reached = Imports.Where(each => called.Contains(each.MetadataToken)).Select(each => each.Name);
        Expect.Same(new[] { "carom_last_error", "carom_last_error_argument", "carom_fail", "carom_last_list" },
                    Declared().Keys.Except(reached).Where(name => !name.StartsWith("carom_init_")));
    }

    public static void EveryStructHasTheLayoutThatTheCCompilerGivesIt()
    {
        var lines = new List<string> { "#include <carom/carom.h>" };
        foreach (Match found in Regex.Matches(Header, @"typedef struct Carom(\w+) \{\n(.*?)\n\} ", RegexOptions.Singleline))
        {
            string name = found.Groups[1].Value, body = Regex.Replace(found.Groups[2].Value, "///.*", "");
            string shared = body.Contains("(*call)") ? "Callback" : name == "Buffer" || body.Contains(" items;") ? "List" : name;
            Type type = Native.GetNestedType("Carom" + shared, All) ?? Types.Single(each => each.FullName == "Carom." + name);
            string[] theirs = Regex.Matches(body, @"\(\*(\w+)\)[^;]*;|(\w+);").Select(each => each.Groups[1].Value + each.Groups[2].Value).ToArray();
            FieldInfo[] ours = type.GetFields(All).Where(each => !each.IsStatic).OrderBy(each => each.MetadataToken).ToArray();
            if (!body.Contains("union")) Expect.Equal(theirs.Length, ours.Length);
            lines.Add($"_Static_assert(sizeof(Carom{name}) == {Marshal.SizeOf(type)}, \"{name}\");");
            lines.AddRange(ours.Select((field, i) =>
                $"_Static_assert(offsetof(Carom{name}, {theirs[i]}) == {Marshal.OffsetOf(type, field.Name)}, \"{name}\");"));
        }
        Expect.True(lines.Count > 700);
        string path = Path.Combine(Support.Setting("CAROM_RECORDINGS"), "layout.c");
        File.WriteAllLines(path, lines);
        Support.OutputOf("cc", $"-std=c11 -fsyntax-only -Iinclude \"{path}\"");
    }

    public static void EveryStructStartsWithTheDefaultsOfTheLibrary()
    {
        var initializers = Imports.Where(each => each.Name.StartsWith("carom_init_")).ToList();
        Expect.True(initializers.Count > 50);
        foreach (MethodInfo initialize in initializers)
        {
            string name = initialize.Name.Substring("carom_init_".Length).Replace("_", "");
            MethodInfo read = Native.GetMethods(All).Single(each => each.Name == "FromC" && each.ReturnType.Name.ToLowerInvariant() == name);
            Type twin = read.GetParameters()[0].ParameterType.GetElementType()!;
            IntPtr memory = Marshal.AllocHGlobal(Marshal.SizeOf(twin));
            Expect.Equal<object?>(0, initialize.Invoke(null, new object[] { memory, (UIntPtr)Marshal.SizeOf(twin) }));
            var arguments = new object?[read.GetParameters().Length];
            arguments[0] = Marshal.PtrToStructure(memory, twin);
            object? inC = read.Invoke(null, arguments);
            if (inC is Carom.LevelOptions options)
            {
                // C has null here, which stands for this default of the field and not for that of any zone.
                options.WaterZone = new Carom.Zone { Drag = 3, Density = 2 };
                inC = options;
            }
            Expect.Equal(Samples.Describe(inC), Samples.Describe(Activator.CreateInstance(read.ReturnType)));
            Marshal.FreeHGlobal(memory);
        }
    }

    static bool IsBlittable(Type type) => type.IsPrimitive
        ? type != typeof(bool) && type != typeof(char)
        : type.IsEnum || (type.IsValueType && !type.IsGenericType && !type.IsAutoLayout &&
                          type.GetFields(All).All(field => field.IsStatic || IsBlittable(field.FieldType)));

    public static void NothingNeedsMarshallingAndEveryCallbackIsStaticAndMarked()
    {
        var signatures = Types.Where(type => type.IsDefined(typeof(UnmanagedFunctionPointerAttribute), false)).ToList();
        var crossing = Imports.Concat(signatures.Select(type => type.GetMethod("Invoke")!));
        Expect.None(crossing.Where(each => !each.GetParameters().All(parameter => IsBlittable(parameter.ParameterType))));
        Expect.None(Native.GetNestedTypes(All).Where(type => type.IsValueType && !IsBlittable(type)));

        var entries = Types.Where(type => !type.IsGenericTypeDefinition).SelectMany(type => type.GetFields(All))
            .Where(field => signatures.Contains(field.FieldType)).Select(field => ((Delegate)field.GetValue(null)!).Method).ToList();
        Expect.Equal(Regex.Matches(Header, @"\(\*call\)").Count + new[] { "retain", "release" }.Length, entries.Count);
        Expect.None(entries.Where(each => !each.IsStatic || each.CustomAttributes.All(it => it.AttributeType.Name != "MonoPInvokeCallbackAttribute")));
        Expect.Same(new[] { "netstandard 2.1.0.0" }, typeof(World).Assembly.GetReferencedAssemblies().Select(each => $"{each.Name} {each.Version}"));
    }
}

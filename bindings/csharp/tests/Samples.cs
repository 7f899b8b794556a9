using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using Carom;

// A value of each type, for calls that are made by reflection.
sealed class Samples
{
    static readonly Level Quarry = Level.FromFile("scenes/quarry.tmx");
    static readonly Scene Fairground = Scene.FromFile("scenes/fairground.json");

    readonly Dictionary<Type, object> known = new();

    public Samples()
    {
        World world = Fairground.World.Fork().Run(2);
        Body body = world.Body(Fairground.Body("crate"));
        var rod = new JointDef { Type = JointType.Distance, B = Fairground.Body("prize"), Anchor = new(9, 9), AnchorB = new(9, 5) };
        var jelly = new SoftBodyDef { Shape = new Circle(1), Position = new(40, 40) };
        object[] values =
        {
            new object(), 0.5f, 0.5, 1, 1u, 1ul, true, "crate", new Vec2(0, 1), new Bounds(new(-9, -1), new(9, 9)), Quarry, rod,
            (Shape)new Circle(1), new ColliderDef { Shape = new Circle(1) }, world.CastRay(new(0, 1), new(0, -1))!.Value,
            world, body, body.Id, body.Colliders()[0], world.AddJoint(rod), world.AddTimer(default), world.Snapshot(),
            world.Rope(Fairground.Rope("cord")), world.Animation(Fairground.Animation("ride")),
            world.Emitter(Fairground.Emitter("fountain")), new NavigationGrid(8, 8),
            jelly, world.AddSoftBody(jelly), world.AddFluid(default),
        };
        foreach (object each in values) known[each.GetType()] = each;
    }

    public object? Of(Type type)
    {
        if (known.TryGetValue(type, out object? value)) return value;
        if (type == typeof(Scene)) return Scene.FromFile("scenes/fairground.json");
        if (type == typeof(Replay)) return new Replay(new Recorder(new World()).Bytes());
        if (type.IsArray) return Array.CreateInstance(type.GetElementType()!, 0);
        if (type.IsValueType) return Activator.CreateInstance(type);
        if (type.IsSubclassOf(typeof(NativeObject))) return Call(type.GetConstructors()[0]);
        MethodInfo signature = type.GetMethod("Invoke")!;
        var parameters = signature.GetParameters().Select(each => Expression.Parameter(each.ParameterType));
        return Expression.Lambda(type, signature.ReturnType == typeof(void) ? Expression.Empty() : Given(signature.ReturnType), parameters).Compile();
    }

    // `MethodBase.Invoke` cannot pass or return a span.
    public object? Call(MethodBase method)
    {
        var arguments = method.GetParameters().Select(each => each.IsOptional && !IsSpan(each.ParameterType)
            ? Optional(each) : Given(each.ParameterType));
        Expression call = method is ConstructorInfo constructor
            ? Expression.New(constructor, arguments)
            : Expression.Call(method.IsStatic ? null : Given(method.DeclaringType!), (MethodInfo)method, arguments);
        if (IsSpan(call.Type)) call = Expression.Call(call, call.Type.GetMethod("ToArray")!);
        call = call.Type == typeof(void) ? Expression.Block(call, Expression.Constant(null)) : Expression.Convert(call, typeof(object));
        return Expression.Lambda<Func<object?>>(call).Compile()();
    }

    static Expression Optional(ParameterInfo parameter)
    {
        Type type = parameter.ParameterType.GetElementType() ?? parameter.ParameterType;
        return parameter.DefaultValue == null ? Expression.Default(type) : Expression.Convert(Expression.Constant(parameter.DefaultValue), type);
    }

    static bool IsSpan(Type type) => type.Name.EndsWith("Span`1");

    Expression Given(Type type)
    {
        if (type.IsByRef) return Given(type.GetElementType()!);
        if (!IsSpan(type)) return Expression.Constant(Of(type), type);
        Type item = type.GetGenericArguments()[0];
        Array one = Array.CreateInstance(item, 1);
        one.SetValue(Of(item), 0);
        return Expression.New(type.GetConstructor(new[] { one.GetType() })!, Expression.Constant(one));
    }

    /// <summary>All that can be read from a value.</summary>
    public static string Describe(object? value) => value switch
    {
        null => "null",
        float number => number.ToString("R"),
        Memory<byte> bytes => Describe(bytes.ToArray()),
        string text => $"\"{text}\"",
        IEnumerable items => $"[{string.Join(", ", items.Cast<object>().Select(Describe))}]",
        _ when value is Enum || !value.GetType().IsValueType || value.GetType().Namespace != "Carom" => value.ToString()!,
        _ when value.GetType().GetProperty("Exists") != null => value.ToString()!,
        _ => "{" + string.Join(", ", value.GetType().GetMembers(BindingFlags.Public | BindingFlags.Instance).OrderBy(each => each.Name).Select(each => each switch
        {
            FieldInfo field => $"{field.Name} = {Describe(field.GetValue(value))}",
            PropertyInfo property => $"{property.Name} = {Describe(property.GetValue(value))}",
            _ => null,
        }).OfType<string>()) + "}",
    };
}

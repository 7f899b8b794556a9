using System.Numerics;

namespace Carom
{
    public partial struct Vec2
    {
        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);
        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);
        public static Vec2 operator -(Vec2 a) => new Vec2(-a.X, -a.Y);
        public static Vec2 operator *(float k, Vec2 a) => new Vec2(k * a.X, k * a.Y);
        public static Vec2 operator *(Vec2 a, float k) => new Vec2(k * a.X, k * a.Y);
        public static Vec2 operator /(Vec2 a, float k) => new Vec2(a.X / k, a.Y / k);

        public static implicit operator Vec2(Vector2 vector) => new Vec2(vector.X, vector.Y);
        public static implicit operator Vector2(Vec2 vector) => new Vector2(vector.X, vector.Y);

        public readonly void Deconstruct(out float x, out float y) => (x, y) = (X, Y);
    }
}

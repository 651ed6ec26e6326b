// What the generated structs need to be pleasant to use.
using System;
using System.Numerics;

namespace Muster;

public partial struct Place
{
    public Place(float x, float y, float height = 0) => (X, Y, Height) = (x, y, height);

    public readonly Vector2 Ground => new(X, Y);

    public static implicit operator Place(Vector2 ground) => new(ground.X, ground.Y);

    public override readonly string ToString() => $"<{X}, {Y}, {Height}>";
}

public partial struct Cell
{
    public Cell(int x, int y) => (X, Y) = (x, y);
}

public partial struct CellRect
{
    public CellRect(int x0, int y0, int x1, int y1) => (X0, Y0, X1, Y1) = (x0, y0, x1, y1);
}

public partial struct Box2
{
    internal static readonly Box2 Everything = new(new(float.MinValue), new(float.MaxValue));

    public Box2(Vector2 min, Vector2 max) => (Min, Max) = (min, max);
}

public partial struct AgentId : IEquatable<AgentId>
{
    public static bool operator ==(AgentId left, AgentId right) => left.Equals(right);

    public static bool operator !=(AgentId left, AgentId right) => !left.Equals(right);

    public readonly bool Equals(AgentId other) =>
        Index == other.Index && Generation == other.Generation;

    public override readonly bool Equals(object? obj) => obj is AgentId other && Equals(other);

    public override readonly int GetHashCode() => HashCode.Combine(Index, Generation);

    public override readonly string ToString() => $"agent {Index}.{Generation}";
}

public partial struct AgentDef
{
    /// <summary>An agent at a place, with the defaults for all else.</summary>
    public AgentDef(Place position)
    {
        this = Native.AgentDefaults();
        Position = position;
    }
}

public partial struct Target
{
    public static Target At(Vector3 point) => new() { Kind = TargetKind.Point, Point = point };

    public static Target Of(AgentId agent) => new() { Kind = TargetKind.Agent, Agent = agent };

    public static Target Nearest(uint group) => new() { Kind = TargetKind.Group, Group = group };
}

public partial struct Condition
{
    /// <summary>An end that is left out is open.</summary>
    public Condition(float min = -1e9f, float max = 1e9f, float fade = 0, Target target = default) =>
        (Min, Max, Fade, Target) = (min, max, fade, target);
}

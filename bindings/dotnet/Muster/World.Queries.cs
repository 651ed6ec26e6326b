// Finding agents by where they are. Walls do not count.
using System;
using System.Numerics;

namespace Muster;

public sealed partial class World
{
    private AgentHit[] _inCircle = [];
    private AgentHit[] _inBox = [];
    private AgentHit[] _alongRay = [];

    /// <summary>The nearest member of a group, if one is nearer than the range.</summary>
    public AgentId? Nearest(Vector2 point, uint group, float range = float.PositiveInfinity) =>
        Native.WorldNearest(Handle, point, group, range) is { Generation: not 0 } id ? id : null;

    /// <summary>The agents whose bodies touch a circle, nearest first.</summary>
    public ReadOnlySpan<AgentHit> FindInCircle(Vector2 centre, float radius, in AgentFilter filter = default) =>
        Native.WorldFindInCircle(Handle, centre, radius, filter, ref _inCircle);

    /// <summary>The same for a box, which any two opposite corners make.</summary>
    public ReadOnlySpan<AgentHit> FindInBox(Box2 box, in AgentFilter filter = default) =>
        Native.WorldFindInBox(Handle, box, filter, ref _inBox);

    /// <summary>The agents that a sliding disc touches, in that order. A radius of 0 casts a ray.</summary>
    public ReadOnlySpan<AgentHit> FindAlongRay(
        Vector2 from, Vector2 to, float radius = 0, in AgentFilter filter = default) =>
        Native.WorldFindAlongRay(Handle, from, to, radius, filter, ref _alongRay);
}

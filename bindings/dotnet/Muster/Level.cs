using System;
using System.Numerics;

namespace Muster;

/// <summary>Ground and walls: a terrain, a navmesh, or a world's own.</summary>
public abstract class Level : MusterObject
{
    private Place[] _corners = [];
    private Place[] _partialCorners = [];

    private protected Level(Handle handle, bool borrowed = false) : base(handle, borrowed) { }

    public Box2 Bounds => Native.LevelBounds(Handle);

    /// <summary>Whether open ground runs straight from one place to another.</summary>
    public bool Sees(Place from, Place to) => Native.LevelSees(Handle, from, to);

    /// <summary>Whether a body at one place sees a body at the other, which it may do over a gap.</summary>
    public bool HasLineOfSight(Place from, Place to) => Native.LevelHasLineOfSight(Handle, from, to);

    /// <summary>Where a sliding disc first touches a wall. A radius of 0 casts a ray.</summary>
    public WallHit? Sweep(Place from, Vector2 travel, float radius = 0) =>
        Native.LevelSweep(Handle, from, travel, radius) is { Found: true } hit ? hit : null;

    /// <summary>The nearest place within range where a disc can stand.</summary>
    public Place? NearestStanding(Place place, float radius, float range) =>
        Native.LevelNearestStanding(Handle, place, radius, range) is { Found: true } standing
            ? standing.Place
            : null;

    /// <summary>The same on a navmesh, but only on floors within reach of the place's height.</summary>
    public Place? NearestWithin(Place place, float radius, float range = 2, float up = 1, float down = 2) =>
        Native.LevelNearestWithin(Handle, place, radius, range, up, down) is { Found: true } standing
            ? standing.Place
            : null;

    /// <summary>The corners of a way, or none. They last until the next call.</summary>
    public ReadOnlySpan<Place> FindPath(Place from, Place to, float radius) =>
        Native.LevelFindPath(Handle, from, to, radius, ref _corners);

    /// <summary>Like FindPath, but with no way to the end it goes as near as it can.</summary>
    public ReadOnlySpan<Place> FindPartialPath(Place from, Place to, float radius, out bool complete) =>
        Native.LevelFindPartialPath(Handle, from, to, radius, out complete, ref _partialCorners);

    /// <summary>The length of the way that FindPath gives. Null if there is none that short.</summary>
    public float? PathLength(Place from, Place to, float radius, float maxLength = float.PositiveInfinity) =>
        Native.Finite(Native.LevelPathLength(Handle, from, to, radius, maxLength));

    /// <summary>A place that a disc can walk to within range. The same seed gives the same place.</summary>
    public Place? RandomReachable(Place from, float radius, float range, ulong seed) =>
        Native.LevelRandomReachable(Handle, from, radius, range, seed) is { Found: true } standing
            ? standing.Place
            : null;
}

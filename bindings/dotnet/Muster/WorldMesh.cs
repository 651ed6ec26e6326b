using System;
using System.Numerics;

namespace Muster;

/// <summary>Changes to a world's navmesh, and its links. Changes take effect at the next step, or at Apply.</summary>
public sealed class WorldMesh
{
    private LinkEvent[] _events = [];
    private ulong[] _obstacles = [];
    private Vector2[] _corners = [];

    internal WorldMesh(Handle world) => Handle = world;

    private Handle Handle { get; }

    /// <summary>The corners are from its position, along its facing and across it. Their convex hull counts.</summary>
    public ulong AddObstacle(in MeshObstacle obstacle, ReadOnlySpan<Vector2> corners = default) =>
        Native.MeshAddObstacle(Handle, obstacle, corners);

    /// <summary>A box that stands on the position.</summary>
    public ulong AddBox(Place position, Vector2 halfSize, float height = 2)
    {
        var other = new Vector2(halfSize.X, -halfSize.Y);
        return AddObstacle(new() { Position = position, Height = height }, new[] { halfSize, other, -halfSize, -other });
    }

    /// <summary>A zero facing keeps the one that it has.</summary>
    public void MoveObstacle(ulong id, Place position, Vector2 facing = default) =>
        Native.MeshMoveObstacle(Handle, id, position, facing);

    public void RemoveObstacle(ulong id) => Native.MeshRemoveObstacle(Handle, id);

    /// <summary>They last until the next call.</summary>
    public ReadOnlySpan<ulong> Obstacles => Native.MeshObstacles(Handle, ref _obstacles);

    /// <summary>Returns its corners, which last until the next call.</summary>
    public ReadOnlySpan<Vector2> ReadObstacle(ulong id, out MeshObstacle obstacle) =>
        Native.MeshReadObstacle(Handle, id, out obstacle, ref _corners);

    /// <summary>For every movement class that has no cost of its own for the area. 0 closes it.</summary>
    public void SetAreaCost(int area, float cost) => Native.MeshSetAreaCost(Handle, area, cost);

    /// <summary>Returns the index for AgentDef.MovementClass.</summary>
    public int AddMovementClass(ReadOnlySpan<AreaCost> costs) => Native.MeshAddMovementClass(Handle, costs);

    public void SetMovementClass(int index, ReadOnlySpan<AreaCost> costs) =>
        Native.MeshSetMovementClass(Handle, index, costs);

    public ulong AddLink(in Link link) => Native.MeshAddLink(Handle, link);

    public void RemoveLink(ulong id) => Native.MeshRemoveLink(Handle, id);

    public void EnableLink(ulong id, bool enabled) => Native.MeshEnableLink(Handle, id, enabled);

    public Link ReadLink(ulong id) => Native.MeshReadLink(Handle, id);

    /// <summary>Adds a tile, or replaces the one with this number. The world's first mesh is tile 0.</summary>
    public void LoadTile(uint tile, NavMesh mesh) => Native.MeshLoadTile(Handle, tile, MusterObject.HandleOf(mesh));

    public void UnloadTile(uint tile) => Native.MeshUnloadTile(Handle, tile);

    /// <summary>Lets questions about the level see the changes before the next step.</summary>
    public void Apply() => Native.MeshApply(Handle);

    /// <summary>What happened in the last step. They last until the next call.</summary>
    public ReadOnlySpan<LinkEvent> LinkEvents => Native.MeshLinkEvents(Handle, ref _events);

    /// <summary>How the agent started along the link that it is on, if it is on one.</summary>
    public LinkEvent? LinkOf(AgentId id) => Native.MeshLinkOf(Handle, id) is { Ended: false } start ? start : null;

    /// <summary>Takes over an agent that is on a link: in the next step it goes to the position, and stays.</summary>
    public void PlayLink(AgentId id, Place position) => Native.MeshPlayLink(Handle, id, position);

    /// <summary>It goes on to the far end, and leaves the link as soon as there is room.</summary>
    public void FinishLink(AgentId id) => Native.MeshFinishLink(Handle, id);
}

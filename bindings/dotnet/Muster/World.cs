using System;
using System.Numerics;

namespace Muster;

/// <summary>A level with agents on it, which never overlap, keep out of walls, and arrive.</summary>
/// <remarks>A span that it returns lasts until the same member is used again.</remarks>
public sealed class World : Level
{
    private AgentId[] _agents = [];
    private AgentId[] _soldiers = [];
    private AgentEvent[] _events = [];
    private byte[] _snapshot = [];

    /// <summary>On a copy of a terrain or of a navmesh.</summary>
    public World(Level level) : base(Native.WorldCreate(HandleOf(level)))
    {
        Terrain = level is NavMesh ? null : new Terrain(Handle);
        Steering = new Steering(Handle);
        Execution = new Execution(Handle);
    }

    /// <summary>The world's own grid, to edit between steps. Null on a navmesh.</summary>
    public Terrain? Terrain { get; }

    public Steering Steering { get; }

    public Execution Execution { get; }

    public int AgentCount => (int)Native.WorldAgentCount(Handle);

    /// <summary>The room that a bulk read needs.</summary>
    public int IndexCount => (int)Native.WorldIndexCount(Handle);

    public ReadOnlySpan<AgentId> Agents => Native.WorldAgents(Handle, ref _agents);

    /// <summary>What happened in the last step.</summary>
    public ReadOnlySpan<AgentEvent> Events => Native.WorldEvents(Handle, ref _events);

    public ulong StepCount => Native.WorldStepCount(Handle);

    public StepTimes StepTimes => Native.WorldStepTimes(Handle);

    /// <summary>A hash of every agent's position, velocity and status, for finding desyncs.</summary>
    public ulong StateHash => Native.WorldStateHash(Handle);

    public AgentState this[AgentId id] => Native.WorldAgent(Handle, id);

    /// <summary>The nearest member of a group, if one is nearer than the range.</summary>
    public AgentId? Nearest(Vector2 point, uint group, float range = float.PositiveInfinity) =>
        Native.WorldNearest(Handle, point, group, range) is { Generation: not 0 } id ? id : null;

    public AgentId AddAgent(in AgentDef def) => Native.WorldAddAgent(Handle, def);

    public void RemoveAgent(AgentId id) => Native.WorldRemoveAgent(Handle, id);

    public void Teleport(AgentId id, Place position) => Native.WorldTeleport(Handle, id, position);

    /// <summary>Where an external agent is to be at the end of the next step.</summary>
    public void Place(AgentId id, Place position) => Native.WorldPlace(Handle, id, position);

    public void SetMaxSpeed(AgentId id, float maxSpeed) => Native.WorldSetMaxSpeed(Handle, id, maxSpeed);

    /// <summary>Holds the agent's facing. A zero vector lets it follow the movement again.</summary>
    public void Face(AgentId id, Vector2 direction) => Native.WorldFace(Handle, id, direction);

    public void MoveTo(AgentId id, Place goal) => Native.WorldMoveTo(Handle, id, goal);

    public void FollowRoute(AgentId id, ReadOnlySpan<Place> waypoints, bool loop = false) =>
        Native.WorldFollowRoute(Handle, id, waypoints, loop);

    /// <summary>Holds a wished velocity, subject to walls and the crowd.</summary>
    public void Drive(AgentId id, Vector2 velocity) => Native.WorldDrive(Handle, id, velocity);

    public void Seek(AgentId id, AgentId target) => Native.WorldSeek(Handle, id, target);

    /// <summary>Heads for the nearest of a group.</summary>
    public void Seek(AgentId id, uint group) => Native.WorldSeekGroup(Handle, id, group);

    /// <summary>Heads for where the target is going to be.</summary>
    public void Pursue(AgentId id, AgentId target) => Native.WorldPursue(Handle, id, target);

    public void Pursue(AgentId id, uint group) => Native.WorldPursueGroup(Handle, id, group);

    public void Stop(AgentId id) => Native.WorldStop(Handle, id);

    /// <summary>An order with no end: flee these agents, and whoever is in these groups.</summary>
    public void Evade(
        AgentId id, ReadOnlySpan<AgentId> agents = default, ReadOnlySpan<uint> groups = default,
        Settings? settings = null) =>
        Native.WorldEvade(Handle, id, agents, groups, HandleOf(settings));

    public Evasion EvasionOf(AgentId id) => Native.WorldEvasion(Handle, id);

    /// <summary>An order. All who encircle one target are one squad.</summary>
    public void Encircle(AgentId id, AgentId target, Role role = Role.Assault) =>
        Native.WorldEncircle(Handle, id, target, role);

    /// <summary>From 0 to 1, for a soldier. The hurt go behind.</summary>
    public void SetHealth(AgentId id, float health) => Native.WorldSetHealth(Handle, id, health);

    public SoldierOrder OrderOf(AgentId soldier) => Native.WorldSoldierOrder(Handle, soldier);

    public ReadOnlySpan<AgentId> SoldiersAround(AgentId target) =>
        Native.WorldSoldiers(Handle, target, ref _soldiers);

    /// <summary>The same calls give the same bits on every machine.</summary>
    public void Step(float seconds) => Native.WorldStep(Handle, seconds);

    /// <summary>Writes each agent's position at its id's index.</summary>
    public void ReadPositions(Span<Vector2> positions) => Native.WorldReadPositions(Handle, positions);

    public void ReadVelocities(Span<Vector2> velocities) => Native.WorldReadVelocities(Handle, velocities);

    public void ReadHeights(Span<float> heights) => Native.WorldReadHeights(Handle, heights);

    public ReadOnlySpan<Shape> Draw(DrawLayers layers = DrawLayers.Usual, Box2? view = null) =>
        Shapes(layers, view);

    /// <summary>The whole state. Copy it to keep it past the next snapshot.</summary>
    public ReadOnlySpan<byte> Snapshot() => Native.WorldSnapshot(Handle, ref _snapshot);

    public void Restore(ReadOnlySpan<byte> snapshot) => Native.WorldRestore(Handle, snapshot);
}

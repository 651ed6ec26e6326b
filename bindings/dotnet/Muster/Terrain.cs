using System;
using System.Numerics;

namespace Muster;

/// <summary>A level of square cells. Ground costs 1 to 255 a metre.</summary>
public sealed class Terrain : Level
{
    /// <summary>The cost of a wall.</summary>
    public const byte Wall = 0;

    /// <summary>From a cost for each cell, row by row. With none, all ground costs 1.</summary>
    public Terrain(int width, int height, float cellSize = 1, ReadOnlySpan<byte> costs = default)
        : base(Native.TerrainCreate(new() { Width = width, Height = height, CellSize = cellSize }, costs)) { }

    internal Terrain(Handle world) : base(world, borrowed: true) { }

    public int Width => Native.TerrainSize(Handle).Width;

    public int Height => Native.TerrainSize(Handle).Height;

    public float CellSize => Native.TerrainSize(Handle).CellSize;

    /// <summary>The cost of one cell.</summary>
    public byte this[int x, int y]
    {
        get => (byte)Native.TerrainCost(Handle, new(x, y));
        set => SetCost(new(x, y, x + 1, y + 1), value);
    }

    public void SetCost(CellRect area, byte cost) => Native.TerrainSetCost(Handle, area, cost);

    /// <summary>A step against the current costs so many times as much; 0 makes it one-way.</summary>
    public void SetCurrent(CellRect area, Compass toward, int against) =>
        Native.TerrainSetCurrent(Handle, area, toward, against);

    /// <summary>Returns the index of a class that pays costs[c] on ground of cost c.</summary>
    public int AddMovementClass(float radius, ReadOnlySpan<byte> costs = default) =>
        Native.TerrainAddMovementClass(Handle, radius, costs);

    public void SetMovementClass(int index, float radius, ReadOnlySpan<byte> costs = default) =>
        Native.TerrainSetMovementClass(Handle, index, radius, costs);

    /// <summary>The shapes last until the next call.</summary>
    public ReadOnlySpan<Shape> Draw(Box2? view = null) => Shapes(DrawLayers.Level, view);
}

/// <summary>One search from its goals, which any number of walkers can follow.</summary>
public sealed class FlowField : MusterObject
{
    public FlowField(Terrain terrain, ReadOnlySpan<Cell> goals, int movementClass = 0)
        : base(Native.FieldCreate(HandleOf(terrain), goals, movementClass)) { }

    /// <summary>Catches up with the edits to the terrain.</summary>
    public void Repair(Terrain terrain) => Native.FieldRepair(Handle, HandleOf(terrain));

    /// <summary>The least cost to a goal, or infinity if there is no way.</summary>
    public double Integration(Cell cell) => Native.FieldIntegration(Handle, cell);

    /// <summary>The way on from a point, if there is one.</summary>
    public FieldSample? Sample(Vector2 position) =>
        Native.FieldSampleAt(Handle, position) is { Found: true } sample ? sample : null;

    /// <summary>The shapes last until the next call.</summary>
    public ReadOnlySpan<Shape> Draw(DrawLayers layers = DrawLayers.FieldDirection, Box2? view = null) =>
        Shapes(layers, view);
}

namespace Muster.Tests;

internal static class Worlds
{
    /// <summary>32 by 32 metres, with a wall at x = 15 that runs from y = 0 for so many metres.</summary>
    internal static World Yard(int wall = 0)
    {
        using var terrain = new Terrain(32, 32);
        for (int y = 0; y < wall; ++y)
        {
            terrain[15, y] = Terrain.Wall;
        }
        return new World(terrain);
    }

    internal static AgentId Add(this World world, float x, float y) => world.AddAgent(new(new Place(x, y)));

    internal static void Run(this World world, int steps)
    {
        for (int step = 0; step < steps; ++step)
        {
            world.Step(1f / 60);
        }
    }
}

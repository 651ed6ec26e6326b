using System.Numerics;
using static Muster.Tests.Checks;
using static Muster.Tests.Worlds;

namespace Muster.Tests;

internal static class AgentTests
{
    private const ulong Cookie = 0xfedc_ba98_7654_3210;

    public static void ADefinitionChangesAndIsReadBack()
    {
        using World world = Yard();
        AgentId id = world.Add(4, 4);
        AgentDef def = world.Definition(id);
        Expect(def is { Radius: 0.4f, Solid: true, Team: 0, Flies: false, UserData: 0 });
        world.SetDefinition(id, def with { Radius = 0.6f, Solid = false, Team = 255, Flies = true, UserData = Cookie });
        Expect(world.Definition(id) is { Radius: 0.6f, Solid: false, Team: 255, Flies: true, UserData: Cookie });

        byte[] before = world.Snapshot().ToArray();
        ExpectRefusal("team", () => world.SetDefinition(id, def with { Team = 256 }));
        ExpectRefusal("team", () => world.AddAgent(def with { Team = -1 }));
        Expect(world.Snapshot().SequenceEqual(before));
    }

    public static void AFlyerOfATeamCrossesAWall()
    {
        using World world = Yard(wall: 32);
        AgentId bird = world.AddAgent(new(new Place(12, 20, 5)) { Team = 3, Flies = true, UserData = Cookie });
        world.MoveTo(bird, new Place(30, 20, 5));
        world.Run(150);
        Expect(world[bird] is { Position: { X: > 17, Height: 5 }, Team: 3, UserData: Cookie, Away: false });
        ExpectNear(world[bird].WishedVelocity.X, 3, 0.1f);
    }

    public static void AnAgentThatIsPutAwayComesBackWithItsOrder()
    {
        using World world = Yard();
        AgentId id = world.Add(4, 4);
        ExpectRefusal("put away", () => world.BringBack(id, default));
        world.MoveTo(id, new Place(20, 20));
        world.PutAway(id);
        Expect(world[id].Away && world.FindInCircle(new(4, 4), 5).IsEmpty);
        world.BringBack(id, new Place(20, 17));
        world.Run(180);
        Expect(world[id] is { Away: false, Status: Status.Arrived });
    }

    public static void AShoveAndAnOffsetCarryAnAgentAsFarAsTheySay()
    {
        using World world = Yard();
        (AgentId shoved, AgentId moved) = (world.Add(4, 4), world.Add(8, 4));
        ExpectRefusal("seconds", () => world.Shove(shoved, Vector2.UnitY, 11));
        world.Shove(shoved, new(0, 12));
        world.MoveBy(moved, new(0.25f, 0));
        world.Run(180);
        ExpectNear(world[shoved].Position.Y, 7, 0.1f);
        ExpectNear(world[moved].Position.X, 8.25f, 0.01f);
    }
}

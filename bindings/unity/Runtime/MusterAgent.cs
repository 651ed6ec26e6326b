#nullable enable
using System;
using UnityEngine;

namespace Muster.Unity
{
    /// <summary>An agent for as long as it is enabled. It keeps its own height and rotation.</summary>
    [DisallowMultipleComponent]
    public sealed class MusterAgent : MonoBehaviour
    {
        [SerializeField] private MusterWorld world = null!;
        [SerializeField] private float radius = 0.4f;
        [SerializeField] private float maxSpeed = 3;
        [SerializeField] private Mobility mobility = Mobility.Walker;
        [SerializeField, Range(0, 255)] private int team;
        [SerializeField] private bool flies;
        [SerializeField] private float turnRate = 0; // Radians a second. With either of these it is a vehicle.
        [SerializeField] private float turnRadius = 0;

        /// <summary>It has arrived, found its goal unreachable, become stuck, or left its range.</summary>
        public event Action<Status>? StatusChanged;

        public AgentId Id { get; private set; }

        public World World => world.World;

        public AgentState State => World[Id];

        /// <summary>Agents of two different teams, neither of them 0, do not make way for each other.</summary>
        public int Team
        {
            get => team;
            set
            {
                if (Id != default)
                {
                    AgentDef def = World.Definition(Id);
                    def.Team = value;
                    World.SetDefinition(Id, def);
                }
                team = value;
            }
        }

        /// <summary>A flyer crosses walls, and collides only with other flyers.</summary>
        public bool Flies
        {
            get => flies;
            set
            {
                if (Id != default)
                {
                    AgentDef def = World.Definition(Id);
                    def.Flies = value;
                    World.SetDefinition(Id, def);
                }
                flies = value;
            }
        }

        /// <summary>Enters a world, as a prefab has to when it is spawned.</summary>
        public void Join(MusterWorld newWorld)
        {
            OnDisable();
            world = newWorld;
            OnEnable();
        }

        public void MoveTo(Vector3 goal) => World.MoveTo(Id, world.ToPlace(goal));

        /// <summary>Stops with its body within so many metres of the goal.</summary>
        public void MoveToWithin(Vector3 goal, float within) => World.MoveToWithin(Id, world.ToPlace(goal), within);

        /// <summary>Chases another agent, and stops whenever their bodies are in range.</summary>
        public void Pursue(MusterAgent target, float within)
        {
            if (target.world != world)
            {
                throw new ArgumentException("The target is not in this agent's world.", nameof(target));
            }
            World.Pursue(Id, target.Id, within);
        }

        /// <summary>Stands its ground until the next order. Others cannot move it.</summary>
        public void Hold() => World.Hold(Id);

        /// <summary>Knocks it back along the ground. Its order goes on.</summary>
        public void Shove(Vector3 velocity, float seconds = 0.25f) =>
            World.Shove(Id, new(velocity.x, velocity.z), seconds);

        public void Stop() => World.Stop(Id);

        internal void BeforeStep()
        {
            if (mobility == Mobility.External)
            {
                World.Place(Id, world.ToPlace(transform.position));
                World.Face(Id, new(transform.forward.x, transform.forward.z));
            }
        }

        internal void AfterStep(float x, float z)
        {
            if (mobility == Mobility.Walker)
            {
                transform.position = new Vector3(x, transform.position.y, z);
                if (turnRate > 0 || turnRadius > 0)
                {
                    var facing = State.Facing;
                    transform.forward = new Vector3(facing.X, 0, facing.Y);
                }
            }
        }

        internal void Report(Status status) => StatusChanged?.Invoke(status);

        private void OnEnable()
        {
            if (world != null)
            {
                Id = world.Add(this, new AgentDef(world.ToPlace(transform.position))
                {
                    Radius = radius,
                    MaxSpeed = maxSpeed,
                    Mobility = mobility,
                    Team = team,
                    Flies = flies,
                    Facing = new(transform.forward.x, transform.forward.z),
                    TurnRate = turnRate,
                    TurnRadius = turnRadius,
                });
            }
        }

        private void OnDisable()
        {
            if (world != null)
            {
                world.Remove(Id);
            }
            Id = default;
        }
    }
}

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

        /// <summary>It has arrived, found its goal unreachable, or become stuck.</summary>
        public event Action<Status>? StatusChanged;

        public AgentId Id { get; private set; }

        public World World => world.World;

        public AgentState State => World[Id];

        /// <summary>Enters a world, as a prefab has to when it is spawned.</summary>
        public void Join(MusterWorld newWorld)
        {
            OnDisable();
            world = newWorld;
            OnEnable();
        }

        public void MoveTo(Vector3 goal) => World.MoveTo(Id, world.ToPlace(goal));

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
            }
        }

        internal void Report(Status status) => StatusChanged?.Invoke(status);

        private void OnEnable()
        {
            if (world != null)
            {
                Place start = world.ToPlace(transform.position);
                Id = world.Add(this, new AgentDef(start) { Radius = radius, MaxSpeed = maxSpeed, Mobility = mobility });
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

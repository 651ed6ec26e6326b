#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using UnityEngine;
using Vector2 = System.Numerics.Vector2;

namespace Muster.Unity
{
    /// <summary>A grid on the x-z plane, with its corner at this object, stepped in FixedUpdate.</summary>
    [DisallowMultipleComponent]
    [SuppressMessage("Design", "CA1001", Justification = "Unity disposes through OnDestroy.")]
    public sealed class MusterWorld : MonoBehaviour
    {
        [SerializeField] private int width = 128;
        [SerializeField] private int depth = 128;
        [SerializeField] private float cellSize = 1;

        private readonly Dictionary<AgentId, MusterAgent> _agents = new();
        private Vector2[] _positions = Array.Empty<Vector2>();
        private World? _world;

        /// <summary>The whole C# API. It is made on first use, so scripts may start in any order.</summary>
        public World World
        {
            get
            {
                if (_world is null)
                {
                    using var terrain = new Terrain(width, depth, cellSize);
                    _world = new World(terrain);
                }
                return _world;
            }
        }

        /// <summary>The agents march as one, and form up with their middle on the goal.</summary>
        public void March(IReadOnlyList<MusterAgent> members, Vector3 goal, Formation formation = default)
        {
            var ids = new AgentId[members.Count];
            for (int k = 0; k < ids.Length; ++k)
            {
                ids[k] = members[k].Id;
            }
            World.March(ids, ToPlace(goal), formation);
        }

        public Place ToPlace(Vector3 point) => new(point.x - transform.position.x, point.z - transform.position.z);

        internal AgentId Add(MusterAgent agent, in AgentDef def)
        {
            AgentId id = World.AddAgent(def);
            _agents.Add(id, agent);
            return id;
        }

        internal void Remove(AgentId id)
        {
            if (_agents.Remove(id))
            {
                World.RemoveAgent(id);
            }
        }

        private void FixedUpdate()
        {
            foreach (MusterAgent agent in _agents.Values)
            {
                agent.BeforeStep();
            }
            World.Step(Time.fixedDeltaTime);
            MoveTransforms();
            foreach (AgentEvent happened in World.Events)
            {
                if (_agents.TryGetValue(happened.Agent, out MusterAgent agent))
                {
                    agent.Report(happened.Status);
                }
            }
        }

        private void MoveTransforms()
        {
            if (_positions.Length < World.IndexCount)
            {
                _positions = new Vector2[2 * World.IndexCount];
            }
            World.ReadPositions(_positions);
            Vector3 origin = transform.position;
            foreach (MusterAgent agent in _agents.Values)
            {
                Vector2 position = _positions[agent.Id.Index];
                agent.AfterStep(origin.x + position.X, origin.z + position.Y);
            }
        }

        private void OnDestroy()
        {
            _agents.Clear();
            _world?.Dispose();
        }
    }
}

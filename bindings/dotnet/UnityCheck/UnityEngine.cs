// Declarations of the little of Unity that the package uses. They are only compiled against.
#pragma warning disable CA1051, CA1710, CA1711, CA1716, CA1720, CA1822 // The shapes and names are Unity's.
using System;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public class Object { }

    public class Transform
    {
        public Vector3 position { get; set; }
        public Vector3 forward { get; set; }
    }

    public class MonoBehaviour : Object
    {
        public Transform transform { get; } = new();
    }

    public static class Time
    {
        public static float fixedDeltaTime { get; set; }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class RangeAttribute : Attribute
    {
        public readonly float min, max;
        public RangeAttribute(float min, float max) => (this.min, this.max) = (min, max);
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DisallowMultipleComponent : Attribute { }
}

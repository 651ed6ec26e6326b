using System;
using System.Numerics;

namespace Muster;

/// <summary>A way to steer, empty or from a preset such as "bird".</summary>
public sealed class Blend(string? preset = null) : MusterObject(Native.BlendCreate(preset))
{
    public void SetArbiter(Arbiter arbiter) => Native.BlendSetArbiter(Handle, arbiter);

    public BlendBehaviour Add(BehaviourKind kind, Target target = default) =>
        Add(new BehaviourDef { Kind = kind, Target = target });

    public BlendBehaviour Add(
        in BehaviourDef def, ReadOnlySpan<Vector3> path = default, string? function = null,
        string? state = null) =>
        new(Handle, Native.BlendAddBehaviour(Handle, def, path, function, state));

    /// <summary>Declares a number that the game sets for each agent.</summary>
    public void AddInput(string name, float initial = 0) => Native.BlendAddInput(Handle, name, initial);

    /// <summary>Agents start in the first state.</summary>
    public void AddState(string name, Arbiter arbiter = Arbiter.Weighted) =>
        Native.BlendAddState(Handle, name, arbiter);

    /// <summary>From one state, or with null from any.</summary>
    public BlendTransition AddTransition(string? from, string to) =>
        new(Handle, Native.BlendAddTransition(Handle, from, to));
}

/// <summary>One behaviour of a blend.</summary>
public sealed class BlendBehaviour
{
    private readonly Handle _blend;
    private readonly int _index;

    internal BlendBehaviour(Handle blend, int index) => (_blend, _index) = (blend, index);

    /// <summary>Sets a number, such as "weight".</summary>
    public BlendBehaviour With(string parameter, double value)
    {
        Native.BlendSetParameter(_blend, _index, parameter, value);
        return this;
    }

    /// <summary>Scales the weight under the fuzzy arbiter.</summary>
    public BlendBehaviour When(string input, in Condition condition)
    {
        Native.BlendAddBehaviourCondition(_blend, _index, input, condition);
        return this;
    }
}

/// <summary>One transition of a blend, which is taken when all its conditions hold.</summary>
public sealed class BlendTransition
{
    private readonly Handle _blend;
    private readonly int _index;

    internal BlendTransition(Handle blend, int index) => (_blend, _index) = (blend, index);

    public BlendTransition When(string input, in Condition condition)
    {
        Native.BlendAddTransitionCondition(_blend, _index, input, condition);
        return this;
    }
}

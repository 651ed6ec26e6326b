using System.Runtime.CompilerServices;

namespace Muster.Tests;

internal static class Checks
{
    internal static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"Expected {claim}");
        }
    }

    internal static void ExpectNear(float? value, float expected, float slack) =>
        Expect(value is float known && Math.Abs(known - expected) <= slack, $"{expected} ± {slack}, not {value}");

    /// <summary>The call is refused as a bad argument, and the message names the cause.</summary>
    internal static void ExpectRefusal(string cause, Action action)
    {
        MusterException refusal = Throws<MusterException>(action);
        Expect(refusal.Result == Result.InvalidArgument && refusal.Message.Contains(cause), $"{cause} in: {refusal.Message}");
    }

    internal static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new InvalidOperationException($"Expected {typeof(T).Name}");
    }
}

// Runs every public method of BindingTests. A test framework would need a package server.
using System.Reflection;

int failures = 0;
foreach (MethodInfo test in typeof(Muster.Tests.BindingTests).GetMethods(BindingFlags.Public | BindingFlags.Static))
{
    try
    {
        test.Invoke(null, null);
        Console.WriteLine($"passed: {test.Name}");
    }
    catch (TargetInvocationException failure)
    {
        Console.WriteLine($"FAILED: {test.Name}\n{failure.InnerException}");
        ++failures;
    }
}
return failures;

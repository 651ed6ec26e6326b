// Runs every public method of each class whose name ends in Tests. A test framework would need a
// package server.
using System.Reflection;

int failures = 0;
IEnumerable<MethodInfo> tests = Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static));
foreach (MethodInfo test in tests)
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

// Runs the same frames here and in the C++ program that the argument names, turn and turn about.
using System.Diagnostics;
using System.Globalization;
using System.Numerics;
using Muster;

const int WarmUp = 100;
const int Frames = 600;

using var terrain = new Terrain(256, 256);
using var world = new World(terrain);
world.Execution.UseThreads(1);
for (int i = 0; i < 10_000; ++i)
{
    var start = new Place(10 + 1.5f * (i % 100), 10 + 1.5f * (i / 100));
    world.MoveTo(world.AddAgent(new AgentDef(start)), new Place(240, 240));
}
var positions = new Vector2[world.IndexCount];

using Process peer = Process.Start(
    new ProcessStartInfo(args[0]) { RedirectStandardInput = true, RedirectStandardOutput = true })!;
List<(double Cpp, double Sharp, long Garbage)> frames = [];
for (int frame = 0; frame < WarmUp + Frames; ++frame)
{
    peer.StandardInput.Write('.');
    ulong[] answer = Array.ConvertAll(
        peer.StandardOutput.ReadLine()!.Split(), word => ulong.Parse(word, CultureInfo.InvariantCulture));

    long allocated = GC.GetAllocatedBytesForCurrentThread();
    long started = Stopwatch.GetTimestamp();
    world.Step(1f / 60);
    world.ReadPositions(positions);
    TimeSpan time = Stopwatch.GetElapsedTime(started);
    long garbage = GC.GetAllocatedBytesForCurrentThread() - allocated;

    if (world.StateHash != answer[1])
    {
        throw new InvalidOperationException($"The two worlds differ at frame {frame}.");
    }
    if (frame >= WarmUp)
    {
        frames.Add((answer[0] / 1e6, time.TotalMilliseconds, garbage));
    }
}
peer.StandardInput.Close();
peer.WaitForExit();

static double Median(IEnumerable<double> values) => values.Order().ElementAt(Frames / 2);
Console.WriteLine("| Agents | C++, ms (slowest) | C#, ms (slowest) | C# / C++ | Garbage, bytes |\n|---|---|---|---|---|");
Console.WriteLine(
    $"| {world.AgentCount} | {Median(frames.Select(f => f.Cpp)):F3} ({frames.Max(f => f.Cpp):F1}) " +
    $"| {Median(frames.Select(f => f.Sharp)):F3} ({frames.Max(f => f.Sharp):F1}) " +
    $"| {Median(frames.Select(f => f.Sharp / f.Cpp)):F3} | {frames.Sum(f => f.Garbage)} |");

using System.Collections.Generic;
using System.Linq;

namespace Muster;

/// <summary>What a slider needs to know about one setting.</summary>
public sealed class SettingInfo
{
    internal SettingInfo(Parameter parameter)
    {
        Name = Native.Text(parameter.Name);
        Unit = Native.Text(parameter.Unit);
        Help = Native.Text(parameter.Help);
        (Min, Max, IsWhole) = (parameter.Min, parameter.Max, parameter.Whole);
    }

    public string Name { get; }
    public string Unit { get; }
    public string Help { get; }
    public double Min { get; }
    public double Max { get; }
    public bool IsWhole { get; }
}

/// <summary>One system's parameters, by the names that scene files use, at their defaults.</summary>
public sealed class Settings(SettingsKind kind) : MusterObject(Native.SettingsCreate(kind))
{
    public SettingsKind Kind => kind;

    public IReadOnlyList<SettingInfo> Parameters
    {
        get
        {
            Parameter[] buffer = [];
            Parameter[] all = Native.SettingsParameters(Handle, ref buffer).ToArray();
            return all.Select(parameter => new SettingInfo(parameter)).ToList();
        }
    }

    /// <summary>A switch is 0 or 1.</summary>
    public double this[string name]
    {
        get => Native.SettingsGet(Handle, name);
        set => Native.SettingsSet(Handle, name, value);
    }
}

#pragma once
#ifdef MUSTER_TUNING
#include <cstdlib>
#define KNOB(name, value) ([] { static const float v = std::getenv("K_" #name) ? static_cast<float>(std::atof(std::getenv("K_" #name))) : (value); return v; }())
#else
#define KNOB(name, value) (value)
#endif

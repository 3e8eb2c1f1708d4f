#version 330 core
#define ROUTE
#include "shaders/racetrack.glsl"

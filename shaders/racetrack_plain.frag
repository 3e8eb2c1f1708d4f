#version 330 core
#include "shaders/racetrack.glsl"

#version 330 core
#define FLOOD
#include "shaders/grid.glsl"

#version 330 core
#define ROUTE
#include "shaders/grid.glsl"

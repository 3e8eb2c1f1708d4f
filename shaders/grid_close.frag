#version 330 core
#define ROUTE
#define CLOSE
#include "shaders/grid.glsl"

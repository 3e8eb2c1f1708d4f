#version 330 core
#define FLOOD
#define ROUTE
#define CLOSE
#include "shaders/grid.glsl"

#version 330 core
#include "shaders/grid.glsl"

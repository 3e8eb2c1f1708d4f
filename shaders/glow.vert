// A corner of the rectangle round one spark. app/ui/glow.cpp makes them.
layout(location = 0) in vec4 place; // the pixel, and then the offset from the spark's middle, in radii
layout(location = 1) in vec4 shape; // half its length in radii, and its age from 0 to 1
layout(location = 2) in vec4 paint;

uniform vec2 display;

out vec2 offset;
flat out float half_length;
flat out float life;
flat out vec4 tint;

void main() {
    offset = place.zw;
    half_length = shape.x;
    life = (1.0 - shape.y) * (1.0 - shape.y);
    tint = paint;
    gl_Position = vec4((place.xy / display * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

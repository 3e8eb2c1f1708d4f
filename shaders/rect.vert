// Covers a rectangle of the window. The fragment shader gets each pixel's place in it.

uniform vec4 rect;    // left, top, right, bottom, in pixels from the top left
uniform vec2 display; // the window's size

out vec2 pixel; // the same coordinates as the mouse and the Painter

void main() {
    pixel = mix(rect.xy, rect.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4((pixel / display * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

// An opaque picture, with a texel for each pixel.
in vec2 pixel;
out vec4 colour;

uniform vec4 rect;
uniform sampler2D image;

void main() {
    colour = texelFetch(image, ivec2(pixel - rect.xy), 0);
}

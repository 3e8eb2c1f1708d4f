// The light of one spark: a soft halo round a line, with a hot core that cools as the spark ages.
in vec2 offset;
flat in float half_length;
flat in float life;
flat in vec4 tint;

uniform vec4 hottest;

out vec4 colour;

void main() {
    float nearness = max(1.0 - length(vec2(max(abs(offset.x) - half_length, 0.0), offset.y)), 0.0);
    float core = smoothstep(0.72, 0.9, nearness);
    // A few levels of light compress far better in a GIF than a smooth slope does.
    float light = floor(tint.a * life * max(0.75 * nearness * nearness, core) * 32.0) / 32.0;
    colour = vec4(mix(tint.rgb, hottest.rgb, hottest.a * core * life * tint.a), 1.0) * light;
}

// Owning wrappers over OpenGL objects. Each needs a current context from its first use to its end.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace searchlight::gfx {

class Object {
public:
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    [[nodiscard]] unsigned id() const { return id_; }

protected:
    ~Object() = default;
    unsigned id_ = 0;
};

// In a shader, rgba8 is a sampler2D and the others a usampler2D.
enum class Format { rgba8, r8ui, r32ui };

class Texture : public Object {
public:
    ~Texture();
    // Rows are tightly packed. `pixels` may be null.
    void upload(int width, int height, Format format, const void* pixels);
    // Replaces some rows, and keeps the size and the format.
    void upload_rows(int first, int count, const void* pixels) const;
    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

private:
    int width_ = 0;
    int height_ = 0;
    Format format_ = Format::rgba8;
};

// The three attributes of a corner of a triangle, each a vec4.
using Vertex = std::array<float, 12>;

// A program that by default fills a rectangle; shaders/rect.vert says what its fragment shader is given.
class Shader : public Object {
public:
    // Compiles an embedded file; throws std::runtime_error with the compiler's message.
    explicit Shader(std::string_view fragment_asset, std::string_view defines = {},
                    std::string_view vertex_asset = "shaders/rect.vert");
    ~Shader();

    // The setters and `fill` come after this.
    void use();
    void set(const char* name, int value) const;
    void set(const char* name, float value) const;
    void set(const char* name, int x, int y) const;
    void set(const char* name, float x, float y) const;
    void set(const char* name, float x, float y, float z, float w) const;
    void set(const char* name, const Texture& texture);
    // A vec4 from bytes in the order red, green, blue, alpha, lowest first.
    void set_colour(const char* name, std::uint32_t colour) const;
    void fill() const;
    // Lays triangles over what is there, with premultiplied alpha.
    void blend(std::span<const Vertex> triangles);

private:
    unsigned vertices_ = 0;
    unsigned buffer_ = 0;
    int next_unit_ = 1;
};

class Framebuffer : public Object {
public:
    ~Framebuffer();
    // Makes it the target of drawing; throws std::runtime_error if the size is too much for the driver.
    void bind(int width, int height);

private:
    Texture colour_;
};

// Throws std::bad_alloc unless there is room to draw a picture of this size and read it back. Mesa's software driver
// crashes if memory runs out while it draws.
void check_room_to_draw(int width, int height);
void clear(int width, int height, std::uint32_t colour);
// Only within the scissor, if one is in force.
void clear(std::uint32_t colour);
// In pixels from the top left of a target of this height.
void scissor(int left, int top, int right, int bottom, int height);
// In pixels from the top left.
struct Area {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
};
// Copies an area of the current target, which is of this size, into the same area of `rgba`, whose top row is first.
void read_pixels(const Area& area, int width, int height, std::span<std::uint8_t> rgba);
// Lets the driver start drawing.
void flush();
// Waits until all drawing is done.
void finish();

} // namespace searchlight::gfx

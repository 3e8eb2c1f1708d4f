#include "app/gfx/gl.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "app/gfx/assets.hpp"
#include "app/gfx/opengl.hpp"

namespace searchlight::gfx {
namespace {

struct PixelLayout {
    GLint internal;
    GLenum channels;
    GLenum type;
};
constexpr std::array<PixelLayout, 3> layouts{{{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                              {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE},
                                              {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT}}};

float channel(std::uint32_t colour, int index) { return static_cast<float>((colour >> (8 * index)) & 0xFF) / 255; }

// A driver that runs out of memory only sets an error and carries on.
void check_memory() {
    for (GLenum error = glGetError(); error != GL_NO_ERROR; error = glGetError()) {
        if (error == GL_OUT_OF_MEMORY) throw std::bad_alloc();
    }
}

void attach(GLuint program, GLenum kind, std::string_view name, std::string_view defines = {}) {
    const std::string source = std::string("#version 330 core\n").append(defines).append(asset(name));
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) throw std::runtime_error(std::string(name) + " does not compile: " + log.data());
}

} // namespace

Texture::~Texture() {
    if (id_ != 0) glDeleteTextures(1, &id_);
}

void Texture::upload(int width, int height, Format format, const void* pixels) {
    if (id_ == 0) glGenTextures(1, &id_);
    glBindTexture(GL_TEXTURE_2D, id_);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    }
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    const PixelLayout& layout = layouts[static_cast<std::size_t>(format)];
    if (width != width_ || height != height_ || format != format_) {
        glTexImage2D(GL_TEXTURE_2D, 0, layout.internal, width, height, 0, layout.channels, layout.type, nullptr);
        check_memory();
        width_ = width;
        height_ = height;
        format_ = format;
    }
    if (pixels != nullptr) upload_rows(0, height, pixels);
}

void Texture::upload_rows(int first, int count, const void* pixels) const {
    const PixelLayout& layout = layouts[static_cast<std::size_t>(format_)];
    glBindTexture(GL_TEXTURE_2D, id_);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, width_, count, layout.channels, layout.type, pixels);
}

Shader::Shader(std::string_view fragment_asset, std::string_view defines, std::string_view vertex_asset) {
    id_ = glCreateProgram();
    attach(id_, GL_VERTEX_SHADER, vertex_asset);
    attach(id_, GL_FRAGMENT_SHADER, fragment_asset, defines);
    glLinkProgram(id_);
    GLint linked = 0;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked == 0) throw std::runtime_error(std::string(fragment_asset) + " does not link");
    glGenVertexArrays(1, &vertices_);
}

Shader::~Shader() {
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &vertices_);
    glDeleteProgram(id_);
}

void Shader::use() {
    glUseProgram(id_);
    next_unit_ = 1; // unit 0 is ImGui's
}

void Shader::set(const char* name, int value) const { glUniform1i(glGetUniformLocation(id_, name), value); }
void Shader::set(const char* name, float value) const { glUniform1f(glGetUniformLocation(id_, name), value); }
void Shader::set(const char* name, int x, int y) const { glUniform2i(glGetUniformLocation(id_, name), x, y); }
void Shader::set(const char* name, float x, float y) const { glUniform2f(glGetUniformLocation(id_, name), x, y); }

void Shader::set(const char* name, float x, float y, float z, float w) const {
    glUniform4f(glGetUniformLocation(id_, name), x, y, z, w);
}

void Shader::set(const char* name, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + next_unit_);
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glActiveTexture(GL_TEXTURE0);
    set(name, next_unit_++);
}

void Shader::set_colour(const char* name, std::uint32_t colour) const {
    set(name, channel(colour, 0), channel(colour, 1), channel(colour, 2), channel(colour, 3));
}

void Shader::fill() const {
    glDisable(GL_BLEND); // it is opaque, and blending is slow in software
    glBindVertexArray(vertices_);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void Shader::blend(std::span<const Vertex> triangles) {
    if (triangles.empty()) return;
    if (buffer_ == 0) glGenBuffers(1, &buffer_);
    glBindVertexArray(vertices_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(triangles.size_bytes()), triangles.data(), GL_STREAM_DRAW);
    for (std::uintptr_t attribute = 0; attribute < 3; ++attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              reinterpret_cast<void*>(attribute * 4 * sizeof(float)));
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(triangles.size()));
}

Framebuffer::~Framebuffer() {
    if (id_ != 0) glDeleteFramebuffers(1, &id_);
}

void Framebuffer::bind(int width, int height) {
    if (id_ == 0) glGenFramebuffers(1, &id_);
    glBindFramebuffer(GL_FRAMEBUFFER, id_);
    if (width == colour_.width() && height == colour_.height()) return;
    colour_.upload(width, height, Format::rgba8, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour_.id(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the graphics driver cannot draw a picture of this size");
    }
}

void check_room_to_draw(int width, int height) {
    constexpr std::size_t driver_bytes = 96 << 20;
    const std::size_t picture_bytes = std::size_t{4} * width * height;
    // Called by name, since a compiler may drop a new-expression whose memory is never used.
    ::operator delete(::operator new(2 * picture_bytes + driver_bytes));
}

void clear(int width, int height, std::uint32_t colour) {
    glViewport(0, 0, width, height);
    clear(colour);
}

void clear(std::uint32_t colour) {
    glClearColor(channel(colour, 0), channel(colour, 1), channel(colour, 2), 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void scissor(int left, int top, int right, int bottom, int height) {
    glScissor(left, height - bottom, std::max(right - left, 0), std::max(bottom - top, 0));
}

void read_pixels(const Area& area, int width, int height, std::span<std::uint8_t> rgba) {
    const std::ptrdiff_t row = std::ptrdiff_t{4} * area.width;
    std::vector<std::uint8_t> upside_down(row * area.height);
    glReadPixels(area.left, height - area.top - area.height, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 upside_down.data());
    check_memory();
    for (int y = 0; y < area.height; ++y) {
        const std::size_t first = std::size_t{4} * (std::size_t{1} * (area.top + y) * width + area.left);
        std::copy_n(upside_down.end() - (y + 1) * row, row, &rgba[first]);
    }
}

void flush() { glFlush(); }

void finish() { glFinish(); }

} // namespace searchlight::gfx

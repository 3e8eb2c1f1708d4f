#pragma once

#include "app/model/document.hpp"

namespace searchlight {

class Model;

// A witness that a feature wants the picture to show. It lasts until the feature changes.
struct Exhibit {
    const Witness* witness = nullptr;
    CellNotation notation; // in which the user wrote its cells
};

// Something that is built on the open input, such as the lesson. It keeps its own state and the model tells it what
// happens, so the model knows no feature by name. A feature must live as long as its model.
class Feature {
public:
    explicit Feature(Model& model);
    Feature(const Feature&) = delete;
    Feature& operator=(const Feature&) = delete;
    virtual ~Feature() = default;

    // The model has replaced its session with one of this document, or with none if the document has no input.
    virtual void opened(const Document& document) = 0;
    // The model calls this in every frame, after it has updated the session.
    virtual void update() = 0;
    virtual void stop_work() {}
    [[nodiscard]] virtual bool working() const { return false; }

    // Gives true if the feature has a use for what the user clicked, which is then not selected.
    virtual bool take_selection(const Selection& /*selection*/) { return false; }
    [[nodiscard]] virtual std::optional<Exhibit> exhibit() const { return std::nullopt; }

    // A number that changes whenever the feature's unsaved work does, and is 0 if it has none.
    [[nodiscard]] virtual std::uint64_t unsaved_version() const { return 0; }
    // Whether opening that document would discard the feature's work.
    [[nodiscard]] virtual bool is_replaced_by(const Document& /*document*/) const { return false; }
    // An input's file has been written, by Searchlight or by another program.
    virtual void file_changed(const std::filesystem::path& /*path*/) {}

protected:
    Model& model_;
};

} // namespace searchlight

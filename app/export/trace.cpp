#include "app/export/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "app/io/files.hpp"
#include "solvers/engine/run.hpp"
#include "solvers/engine/trace_origin.hpp"
#include "solvers/kit/graph_layout.hpp"
#include "solvers/kit/grid.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

// Objects are written field by field: building a JSON tree for each of millions of steps takes several times as long.
void add_string(std::string& out, std::string_view text) {
    const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, plain)) {
        out.append(1, '"').append(text).append(1, '"');
    } else {
        out += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
    }
}

void add_key(std::string& out, std::string_view name) {
    if (out.back() != '{') out += ',';
    add_string(out, name);
    out += ':';
}

void add_field(std::string& out, std::string_view name, std::string_view text) {
    add_key(out, name);
    add_string(out, text);
}

void add_field(std::string& out, std::string_view name, std::int64_t number) {
    add_key(out, name);
    out += fmt::format_int(number).c_str();
}

std::string name_in_traces(const PhaseInfo& phase) {
    if (!phase.trace_name.empty()) return std::string(phase.trace_name);
    return lower_case(phase.title.substr(0, 1)).append(phase.title.substr(1));
}

// The fields that both formats have.
void add_step(std::string& out, const Run& run, const Places& places) {
    const Step& step = run.step();
    const KindInfo& kind = run.kind();
    add_field(out, "step", run.position());
    add_field(out, "kind", kind.name);
    add_field(out, "text", run.sentence().full);
    add_field(out, "phase", name_in_traces(run.search().info().phases[step.phase]));
    if (step.place != nowhere) add_field(out, "place", places.name(step.place));
    if (step.other != nowhere) add_field(out, "other", places.name(step.other));
    if (step.node != no_node) add_field(out, "node", step.node);
    if (step.parent != no_node && (kind.opens_node() || run.search().info().is_log))
        add_field(out, "parent", step.parent);
    add_field(out, "best", step.best);
    out += R"(,"values":{)";
    if (!kind.value.empty()) add_field(out, kind.value, step.value);
    if (!kind.extra.empty()) add_field(out, kind.extra, step.extra);
    for (const auto& [name, value] : run.search().named_numbers(step)) {
        add_key(out, name);
        out += std::isfinite(value) ? fmt::to_string(value) : "null";
    }
    out += '}';
}

void add_origin(std::string& out, const Question& question) {
    const std::string object =
        TraceOrigin{std::string(question.puzzle->info.name), question.task, sha256(question.input->text())}.json_text();
    out.append(1, ',').append(object, 1, object.size() - 2);
}

// Posthoc wants an id for the subject of each event: here a tree node or, outside the tree, a place within a phase.
// Ids count from 1 as subjects appear. Its tree takes a parent from an id's last event, so every event repeats it; and
// it follows parents without looking for cycles, so a parent is always a smaller id.
class PosthocIds {
public:
    using Id = std::uint32_t;
    static constexpr Id none = 0;

    Id identify(const Step& step, const KindInfo& kind) {
        if (std::exchange(phase_, step.phase) != step.phase) of_place_.clear();
        if (step.node != no_node) return id_for(of_node_, step.node, step.parent);
        // `nowhere` wraps round to slot 0.
        const bool came_from_other = kind.role == Role::frontier && step.other != nowhere;
        return id_for(of_place_, step.place + 1, came_from_other ? step.other + 1 : nowhere);
    }
    [[nodiscard]] Id parent(Id id) const { return parents_[id]; }
    [[nodiscard]] std::size_t bytes() const {
        return sizeof(Id) * (of_node_.capacity() + of_place_.capacity() + parents_.capacity());
    }

private:
    Id id_for(std::vector<Id>& ids, std::size_t slot, std::size_t parent_slot) {
        if (slot >= ids.size()) ids.resize(slot + 1, none);
        if (ids[slot] == none) {
            parents_.push_back(parent_slot < ids.size() ? ids[parent_slot] : none);
            ids[slot] = static_cast<Id>(parents_.size() - 1);
        }
        return ids[slot];
    }

    std::vector<Id> of_node_;
    std::vector<Id> of_place_;
    std::vector<Id> parents_{none};
    int phase_ = 0;
};

class PosthocSteps {
public:
    explicit PosthocSteps(std::function<Point(Place)> position) : position_(std::move(position)) {}

    // Posthoc runs the strings of a view as JavaScript, so none of a user's text goes in here.
    static std::string header(bool grid) {
        const char* place = grid ? R"("$":"rect","x":"${{ $.x - 0.5 }}","y":"${{ $.y - 0.5 }}","width":1,"height":1)"
                                 : R"("$":"circle","x":"${{ $.x }}","y":"${{ $.y }}","radius":0.3)";
        return std::string(R"({"version":"1.4.0","views":{"main":[{)") + place +
               R"(,"fill":"${{ $.colour }}","$if":"${{ $.x != null }}"},)"
               R"({"$":"path","points":[{"x":"${{ $.other_x }}","y":"${{ $.other_y }}"},)"
               R"({"x":"${{ $.x }}","y":"${{ $.y }}"}],"lineWidth":0.15,"fill":"${{ $.colour }}",)"
               R"("clear":true,"$if":"${{ $.other_x != null }}"}]},"events":[)";
    }

    void add(std::string& out, const Step& step, const KindInfo& kind) {
        const auto id = ids_.identify(step, kind);
        add_field(out, "id", id);
        add_key(out, "pId");
        out += ids_.parent(id) == PosthocIds::none ? "null" : std::to_string(ids_.parent(id));
        const auto [type, colour] = looks[static_cast<std::size_t>(kind.role)];
        add_field(out, "type", type);
        add_field(out, "colour", colour);
        if (step.place == nowhere) return;
        const Point at = position_(step.place);
        out += fmt::format(R"(,"x":{},"y":{})", at.x, at.y);
        if (step.other == nowhere) return;
        const Point other = position_(step.other);
        out += fmt::format(R"(,"other_x":{},"other_y":{})", other.x, other.y);
    }
    [[nodiscard]] std::size_t bytes() const { return ids_.bytes(); }

private:
    // Posthoc's type of event and a colour, for each Role.
    static constexpr std::pair<std::string_view, std::string_view> looks[] = {{"generating", "#56B4E9"},
                                                                              {"expanding", "#E69F00"},
                                                                              {"closing", "#808080"},
                                                                              {"solution", "#009E73"},
                                                                              {"closing", "#D55E00"}};

    std::function<Point(Place)> position_;
    PosthocIds ids_;
};

} // namespace

TraceFormat trace_format(const std::filesystem::path& path) {
    return lower_case(path.string()).ends_with(".trace.json") ? TraceFormat::posthoc : TraceFormat::jsonl;
}

TraceEnd write_trace(const TraceJob& job, const std::function<bool(std::string_view)>& write) {
    constexpr std::int64_t steps_between_checks = 256;
    const auto& [puzzle, input, task] = job.question;
    const Places places = puzzle->places(input, task);
    std::optional<PosthocSteps> posthoc;
    std::string out;
    TraceEnd end;
    if (job.format == TraceFormat::posthoc) {
        std::vector<Point> points = places.is_grid() ? std::vector<Point>() : lay_out(places, job.limits);
        posthoc.emplace([&places, points = std::move(points)](Place place) {
            if (!places.is_grid()) return points[place];
            const Cell cell = Grid::of(places).cell(place);
            return Point(cell.x, cell.y);
        });
        out = PosthocSteps::header(places.is_grid());
    }
    const auto finish = [&] {
        if (posthoc) out += "\n]}\n";
        write(out);
        return end;
    };
    const auto search = job.search ? job.search : puzzle->search(input, task, job.algorithm, job.limits);
    if (!search) {
        end.stop = Stop::time;
        return finish();
    }
    Run run(search);
    while (end.written < job.limit && end.stop == Stop::none && run.advance()) {
        end.position = run.position();
        if (end.position >= job.from) {
            if (posthoc) out += end.written == 0 ? "\n" : ",\n";
            out += '{';
            if (posthoc) posthoc->add(out, run.step(), run.kind());
            add_step(out, run, places);
            if (end.written == 0) add_origin(out, job.question);
            out += posthoc ? "}" : "}\n";
            ++end.written;
        }
        if (end.position % steps_between_checks != 0) continue;
        if (!out.empty() && !write(out)) return end;
        out.clear();
        if (job.progress) job.progress(end.position);
        if (run.holds_too_much(job.limits, posthoc ? posthoc->bytes() : 0)) end.stop = Stop::memory;
        if (job.limits.expired()) end.stop = Stop::time;
    }
    return finish();
}

Result<TraceEnd> save_trace(const TraceJob& job, const std::filesystem::path& path) {
    auto file = AtomicFile::create(path, job.limits.cancel);
    if (!file) return std::unexpected(file.error());
    TraceEnd end = write_trace(job, [&](std::string_view text) { return file->write(text).has_value(); });
    if (job.limits.cancel.stop_requested()) return refuse("the export was cancelled");
    if (file->pipe_closed()) return end;
    if (const auto saved = file->commit(); !saved) return std::unexpected(saved.error());
    return end;
}

} // namespace searchlight

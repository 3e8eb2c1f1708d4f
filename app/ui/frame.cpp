#include "app/ui/frame.hpp"

namespace searchlight::ui {

Frame::Frame(Model& model, std::size_t side_number, Actions& actions)
    : session(*model.session()),
      workers(model.workers()),
      shared(session.budget().shared),
      input(session.input()),
      task(session.task()),
      places(session.places()),
      mode(session.mode()),
      selection(session.selection()),
      moves(session.moves()),
      revision(session.revision()),
      search_revision(session.search_revision()),
      spoilers(model.settings.no_spoilers),
      side(side_number),
      algorithm_run(*session.playback.runs()[side]),
      run(algorithm_run.run()),
      index(algorithm_run.index()),
      log(algorithm_run.log()),
      solved(session.playback.solved() || run == nullptr || (session.has_stand_in() && mode != Mode::watch)),
      result_progress(session.playback.result_progress()),
      ease(session.playback.ease()),
      rate(algorithm_run.finished() ? 0 : session.playback.rate()),
      now(model.now()),
      seconds_in_phase(session.playback.seconds_in_phase()),
      model_(model),
      actions_(actions) {
    const Witness* witness = nullptr;
    if (const auto* shown = mode == Mode::watch ? session.playback.log() : nullptr) notation_ = shown->notation;
    if (!solved && readable() && algorithm_run.discrepancy() != nullptr) {
        discrepancy = algorithm_run.discrepancy();
        witness = &discrepancy->witness;
    } else if (const std::optional<Exhibit> exhibit = model.exhibit()) {
        witness = exhibit->witness;
        notation_ = exhibit->notation;
    }
    if (witness == nullptr) return;
    evidence = witness->evidence.get();
    evidence_caption = witness->caption;
    // The marks of a false claim are already among those of its step.
    if (discrepancy == nullptr && evidence == nullptr && witness->has_picture()) witness_marks_ = &witness->marks;
}

void Frame::hide_discrepancy() {
    if (std::exchange(discrepancy, nullptr) != nullptr) evidence = nullptr;
}

std::string Frame::as_written(std::string words) const { return notation_.rewrite(std::move(words)).full; }

Marks Frame::marks() const {
    if (witness_marks_ != nullptr) return spoilers.filter(*witness_marks_);
    if (run == nullptr) return {};
    Marks shown = spoilers.filter(run->marks());
    if (hides_step()) {
        shown.paths.clear();
        shown.node = no_node;
    }
    return shown;
}

const TreeNode* Frame::node(Node number) const {
    if (index == nullptr || number >= index->tree.size()) return nullptr;
    return index->tree[number].opened <= position() ? &index->tree[number] : nullptr;
}

std::vector<Place> Frame::selected_branch() const {
    const AlgorithmRun& first = *session.playback.first_run();
    if (first.index() == nullptr || selection.node >= first.index()->tree.size()) return {};
    const SearchTree& tree = first.index()->tree;
    const SearchInfo& info = first.search()->info();
    if (spoilers.hides_branches(info) || spoilers.hides(tree[selection.node], info)) return {};
    return tree.places_to(selection.node);
}

void Frame::select_node(Node number) const {
    const Index* first = session.playback.first_run()->index();
    const std::vector<Place> branch = index->tree.places_to(number);
    if (side == 0) return select({.place = branch.back(), .node = number});
    if (first == nullptr || first->tree.size() == 0) return;
    // A child comes after its parent, so one pass follows the whole branch.
    Node found = 0;
    std::size_t depth = 1;
    for (Node child = 1; child < first->tree.size() && depth < branch.size(); ++child) {
        if (first->tree[child].parent != found || first->tree[child].place != branch[depth]) continue;
        found = child;
        ++depth;
    }
    if (depth < branch.size()) return notify("The first of the two searches never tries that path.");
    select({.place = branch.back(), .node = found});
}

void Frame::act(std::function<void(Session&)> change) const {
    actions_.emplace_back([&model = model_, document = model_.document_number(), change = std::move(change)] {
        if (model.document_number() == document) change(*model.session());
    });
}

void Frame::select(const Selection& chosen) const {
    act([&model = model_, chosen](Session&) { model.select(chosen); });
}

void Frame::edit(InputPtr edited, bool merge) const {
    act([&model = model_, edited = std::move(edited), merge](Session& open) {
        model.report(open.edit(edited, merge));
    });
}

void Frame::set_parameter(std::string_view name, Value value, bool merge) const {
    act([&model = model_, name = std::string(name), value = std::move(value), merge](Session& open) {
        model.report(open.set_parameter(name, value, merge));
    });
}

void Frame::notify(std::string text, bool problem) const {
    actions_.emplace_back([&model = model_, text = std::move(text), problem] { model.notify(text, problem); });
}

} // namespace searchlight::ui

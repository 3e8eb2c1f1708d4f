#include "app/ui/view.hpp"

namespace searchlight::ui {

Stage::Stage(Model& model, std::size_t lane_number, Actions& actions)
    : session(*model.session()),
      lane(*session.playback.lanes()[lane_number]),
      workers(model.workers()),
      solution(session.answers.of(session.task().part)),
      run(lane.run()),
      index(lane.index()),
      solved(session.playback.solved() || run == nullptr),
      tour(session.playback.tour()),
      ease(session.playback.ease()),
      rate(session.playback.playing() && !lane.finished() ? session.playback.speed() : 0),
      spoilers(!model.settings.no_spoilers),
      model_(model),
      actions_(actions) {
    const Coach& coach = session.coach;
    if (session.mode() == Mode::diagnose && coach.witness() != nullptr) exhibit = coach.witness()->evidence.get();
    if (session.mode() == Mode::check && coach.review() && *coach.review()) exhibit = (*coach.review())->evidence.get();
}

void Stage::act(std::function<void(Session&)> change) const {
    actions_.emplace_back([&model = model_, opening = model_.openings(), change = std::move(change)] {
        if (model.openings() == opening) change(*model.session());
    });
}

void Stage::select(const Selection& selection) const {
    act([selection](Session& open) { open.select(selection); });
}

void Stage::edit(InputPtr input, bool merge) const {
    act([&model = model_, input = std::move(input), merge](Session& open) { model.report(open.edit(input, merge)); });
}

void Stage::set_parameter(std::string_view name, Value value, bool merge) const {
    act([&model = model_, name = std::string(name), value = std::move(value), merge](Session& open) {
        model.report(open.set_parameter(name, value, merge));
    });
}

void Stage::notify(std::string text, bool problem) const {
    actions_.emplace_back([&model = model_, text = std::move(text), problem] { model.notify(text, problem); });
}

} // namespace searchlight::ui

#include "app/ui/view.hpp"

namespace searchlight::ui {

Frame::Frame(Model& model, std::size_t side, Actions& actions)
    : session(*model.session()),
      algorithm_run(*session.playback.runs()[side]),
      workers(model.workers()),
      solution(session.answers.of(session.task().part)),
      run(algorithm_run.run()),
      index(algorithm_run.index()),
      solved(session.playback.solved() || run == nullptr),
      result_progress(session.playback.result_progress()),
      ease(session.playback.ease()),
      rate(session.playback.playing() && !algorithm_run.finished() ? session.playback.speed() : 0),
      spoilers(!model.settings.no_spoilers),
      model_(model),
      actions_(actions) {
    const Diagnoser& diagnoser = session.diagnoser;
    if (session.mode() == Mode::diagnose && diagnoser.witness() != nullptr)
        evidence = diagnoser.witness()->evidence.get();
    if (session.mode() == Mode::check && diagnoser.review() && *diagnoser.review())
        evidence = (*diagnoser.review())->evidence.get();
}

void Frame::act(std::function<void(Session&)> change) const {
    actions_.emplace_back([&model = model_, document = model_.document_number(), change = std::move(change)] {
        if (model.document_number() == document) change(*model.session());
    });
}

void Frame::select(const Selection& selection) const {
    act([selection](Session& open) { open.select(selection); });
}

void Frame::edit(InputPtr input, bool merge) const {
    act([&model = model_, input = std::move(input), merge](Session& open) { model.report(open.edit(input, merge)); });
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

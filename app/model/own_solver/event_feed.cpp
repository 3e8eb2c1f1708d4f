#include "app/model/own_solver/event_feed.hpp"

#include "app/io/files.hpp"
#include "solvers/events/states/branch.hpp"

namespace searchlight {
namespace {

EventFeed::LogPtr empty_log() {
    auto log = std::make_shared<events::LiveLog>();
    log->end({events::Ending::Kind::not_started});
    return log;
}

} // namespace

EventFeed::EventFeed(Model& model, const ProgramTest& test) : Feature(model), test_(test), log_(empty_log()) {}

void EventFeed::opened(const Document& document) {
    job_.cancel();
    file_.clear();
    branch_.reset();
    model_.workers().discard(std::exchange(log_, empty_log()));
    read_options_ = document.events.reading;
    Session* session = model_.session();
    if (session == nullptr) return;
    if (!document.events.log.empty()) open_log(document.events.log);
    if (!document.events.command.empty()) step_program();
    if (session->has_stand_in()) session->restart_at(document.moment);
}

void EventFeed::update() {
    job_.take();
    if (model_.session() == nullptr) return;
    if (const auto followed = follow_trace(); !followed)
        model_.raise("Cannot show this trace", {name_of_file(file_), followed.error()});
}

void EventFeed::step_program() {
    if (model_.session() == nullptr) return;
    model_.settings.test_command = test_.form.command;
    file_.clear();
    start([run = test_.logged_run()](events::LiveLog& log, const Limits& limits) -> Result<void> {
        if (!run) log.end({events::Ending::Kind::unreadable, run.error().cause});
        return run ? run_into_log(*run, log, limits) : Result<void>();
    });
}

void EventFeed::open_log(const std::filesystem::path& path) {
    if (model_.session() == nullptr) return;
    file_ = path;
    start([path](events::LiveLog& log, const Limits& limits) { return read_log(path, log, limits); });
}

void EventFeed::start(std::function<Result<void>(events::LiveLog&, const Limits&)> fill) {
    const auto log = std::make_shared<events::LiveLog>();
    job_.start(model_.workers(), [log, fill = std::move(fill)](auto& out) {
        // Whoever follows the log waits for its end, so it gets one even if the work throws.
        try {
            std::ignore = fill(*log, Limits{.cancel = out.stop()}); // the log's ending tells of a failure
        } catch (const std::exception& error) {
            log->end({events::Ending::Kind::unreadable, cause_of(error)});
        }
    });
    model_.session()->set_mode(Mode::watch);
    set_log(log);
}

void EventFeed::set_log(LogPtr log) {
    LogPtr old = std::exchange(log_, std::move(log));
    traced_input_.reset();
    branch_.reset();
    show();
    model_.workers().discard(std::move(old));
}

void EventFeed::show() {
    events::ReadOptions options = read_options_;
    if (branch_) options.states = branch_->reading;
    model_.session()->set_stand_in([&workers = model_.workers(), log = branch_ ? branch_->log : log_, options](
                                       const Question& question, const SearchBudget& budget) {
        return std::make_unique<AlgorithmRun>(workers, question, log, options, budget);
    });
}

void EventFeed::set_shown(bool shown) {
    Session& session = *model_.session();
    if (shown && !session.has_stand_in()) show();
    if (shown) return;
    branch_.reset();
    session.set_stand_in(nullptr);
}

bool EventFeed::can_show_branch() const {
    const events::CheckedLog* log = model_.session()->playback.log();
    return !branch_ && log != nullptr && log->graph && log->graph->has_parents &&
           model_.session()->selection().node < log->graph->arrivals.size();
}

void EventFeed::toggle_branch() {
    Session& session = *model_.session();
    if (const std::optional<Branch> left = std::exchange(branch_, std::nullopt)) {
        show();
        return session.restart_at(left->left_at);
    }
    const AlgorithmRun& run = *session.playback.first_run();
    branch_ = {std::make_shared<events::LiveLog>(), *run.log()->states, session.moment()};
    branch_->reading.is_branch = true;
    model_.workers().run(
        [owner = run.search(), whole = run.log(), node = session.selection().node,
         log = std::const_pointer_cast<events::LiveLog>(branch_->log)] { events::write_branch(*whole, node, *log); });
    show();
}

void EventFeed::set_read_options(const events::ReadOptions& options) {
    Session& session = *model_.session();
    const events::ReadOptions old = std::exchange(read_options_, options);
    if (old == options || !session.has_stand_in()) return;
    const Moment before = session.moment();
    show();
    if (old.order == options.order) session.restart_at(before); // the steps are the same
}

// A trace brings its part and parameters when it arrives. One of another input is refused, and put away.
Result<void> EventFeed::follow_trace() {
    Session& session = *model_.session();
    const events::CheckedLog* log = session.playback.log();
    if (log == nullptr || !log->text.origin || session.mode() != Mode::watch || traced_input_ == session.input())
        return {};
    const bool is_new = std::exchange(traced_input_, session.input()) == nullptr;
    const auto traced = log->text.origin->task_on(session.question(), sha256(session.input()->text()));
    if (traced) return is_new ? session.set_task(*traced) : Result<void>();
    set_log(empty_log());
    return std::unexpected(traced.error());
}

void EventFeed::jump_to_first_false_claim() {
    Playback& playback = model_.session()->playback;
    const std::optional<Halt> first = playback.first_run()->halt();
    const events::CheckedLog* log = playback.log();
    if (!first && log != nullptr && log->next_doubted(0)) return playback.go_to(*log->next_doubted(0) + 1);
    if (first) playback.go_to(first->position);
    playback.pause(std::string(first ? first->remark : "No claim is false."));
}

void EventFeed::jump_to_next_false_claim() {
    Playback& playback = model_.session()->playback;
    const events::CheckedLog* log = playback.log();
    const auto next = log != nullptr ? log->next_doubted(playback.position()) : std::nullopt;
    next ? playback.go_to(*next + 1) : playback.pause("There is no false claim or observation after this step.");
}

} // namespace searchlight

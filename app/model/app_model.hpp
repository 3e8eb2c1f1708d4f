#pragma once

#include "app/model/lesson/lesson.hpp"
#include "app/model/own_solver/diagnoser.hpp"
#include "app/model/own_solver/event_feed.hpp"
#include "app/model/own_solver/solver_box.hpp"
#include "app/model/own_solver/source_walk.hpp"

namespace searchlight {

// The whole program without its window: a model with every feature. Features hear of a change in this order.
struct AppModel : Model {
    using Model::Model;

    ProgramTest test{*this};
    EventFeed feed{*this, test};
    SourceWalk walk{*this, test};
    Diagnoser diagnoser{*this};
    SolverBox box{*this, test, feed, diagnoser};
    Lesson lesson{*this};
};

} // namespace searchlight

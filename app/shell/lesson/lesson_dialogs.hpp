#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

Dialog bookmark_dialog(const Shell& shell);
Dialog workspace_dialog(const Shell& shell);
Dialog input_request_dialog(const InputRequest& request);

} // namespace searchlight::shell

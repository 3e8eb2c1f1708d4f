// This is the only file that includes CLI11, which is slow to compile.
#include "app/cli/cli.hpp"

#include <CLI/CLI.hpp>
#include <cerrno>

#include "app/cli/request.hpp"
#include "app/io/descriptor.hpp"
#include "solvers/text/encoding.hpp"

namespace searchlight::cli {
namespace {

constexpr const char* footer =
    "To step through your own program: searchlight [FILE] -- COMMAND [ARG...]\n"
    "FILE may be - for standard input. Only the window needs a display.\n"
    "Exit status: 0 done, 1 bad input or a failed read or write, 2 bad usage, 3 stopped at a limit,\n"
    "4 `test` or `check` found a fault.";

// A command and its options, as CLI11 knows them.
struct DeclaredCommand {
    const Command* command;
    CLI::App* parser;
    std::map<std::string, const CLI::Option*> options;

    void add(const Option& option, const std::string& group) {
        const bool positional = is_positional(option.name);
        std::string names = positional ? option.name : "--" + option.name;
        if (option.letter != 0) names = std::string{'-', option.letter, ','} + names;
        CLI::Option* added = nullptr;
        if (positional || !option.value.empty()) {
            added = parser->add_option(names)->type_name(option.value)->take_last();
        } else {
            added = parser->add_flag(names)->disable_flag_override();
        }
        options[option.name] = added->description(option.help)->required(option.required)->group(group);
    }
};

DeclaredCommand declare(const Command& command, CLI::App& program, const Puzzles& puzzles) {
    DeclaredCommand declared{&command, &program, {}};
    if (!command.name.empty()) {
        declared.parser = program.add_subcommand(command.name, command.summary)->group("Commands");
    }
    const std::string with_help = declared.parser->get_help_ptr()->get_group();
    if (command.file != TakesFile::no)
        declared.add({"FILE", "", "The puzzle's input", command.file == TakesFile::required}, with_help);
    for (const auto& option : command.options) declared.add(option, with_help);
    if (command.file == TakesFile::no) return declared;
    for (const auto& option : common_options(puzzles)) declared.add(option, "Options for the input");
    return declared;
}

Exit dispatch(std::vector<std::string> arguments, const std::vector<Command>& commands, Call call) {
    CLI::App program("Watch a search think. With no command, opens the window.", "searchlight");
    program.allow_windows_style_options(false); // a path may begin with a slash there too
    program.set_version_flag("--version", "searchlight " SEARCHLIGHT_VERSION, "Print the version and exit");
    program.require_subcommand(0, 1)->footer(footer);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    std::vector<DeclaredCommand> declared;
    declared.reserve(commands.size());
    for (const auto& command : commands) declared.push_back(declare(command, program, call.puzzles));

    auto first = arguments.empty() ? commands.end() : std::ranges::find(commands, arguments[0], &Command::name);
    if (first == commands.end()) first = std::ranges::find(commands, "", &Command::name);
    // For a command that runs no program, the dashes only end the options.
    if (const auto dashes = std::ranges::find(arguments, "--");
        first != commands.end() && first->takes_program && dashes != arguments.end()) {
        call.program.assign(dashes + 1, arguments.end());
        arguments.erase(dashes, arguments.end());
    }
    try {
        program.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
        program.exit(request, call.streams.out, call.streams.err);
        return Exit::done;
    } catch (const CLI::ParseError& error) {
        if (first != commands.end() && first->takes_program && !first->name.empty() && call.program.empty() &&
            dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr &&
            std::ranges::count(arguments, "--events") == 0) {
            bad_usage(printable(error.what()) + "; put `--` before your program's command");
        }
        const auto named = program.get_subcommands();
        bad_usage(printable(error.what()) + "; see `searchlight " + (named.empty() ? "" : named[0]->get_name() + " ") +
                  "--help`");
    }

    const auto named = program.get_subcommands();
    if (!named.empty() && arguments[0] != named[0]->get_name()) {
        bad_usage("the command comes first: `searchlight " + named[0]->get_name() + " ...`");
    }
    const auto chosen = std::ranges::find(declared, named.empty() ? &program : named[0], &DeclaredCommand::parser);
    if (chosen == declared.end()) bad_usage("name a command; see `searchlight --help`");
    for (const auto& [name, option] : chosen->options) {
        if (option->count() > 0) call.given[name] = option->results();
    }
    return chosen->command->run(call);
}

} // namespace

int run_cli(const std::vector<std::string>& arguments, const Puzzles& puzzles, const Streams& streams,
            const std::vector<Command>& extra, ForcedExit* forced_exit) {
    std::vector commands{solve_command(), trace_command(),    explain_command(), test_command(),
                         check_command(), generate_command(), list_command()};
    commands.insert(commands.begin() + 1, extra.begin(), extra.end());
    const Call call{puzzles, streams, forced_exit};
    Exit exit = Exit::done;
    try {
        exit = dispatch(arguments, commands, call);
    } catch (const Failure& failure) {
        streams.err << failure.what() << '\n';
        exit = failure.exit;
    } catch (const std::bad_alloc&) {
        call.note("out of memory; give the program more, or lower --memory-limit so that searches stop in time");
        exit = Exit::limit;
    } catch (const std::system_error& error) {
        const bool no_thread = error.code() == std::errc::resource_unavailable_try_again;
        call.note(no_thread ? "cannot start a thread; give the program more memory, or allow it more processes"
                            : error.what());
        exit = Exit::failed;
    } catch (const std::exception& error) {
        call.note(error.what());
        exit = Exit::failed;
    }
    // A reader that has seen enough, as `head` does, is no failure.
    if (!streams.out.flush() && errno != EPIPE) {
        call.note("cannot write to standard output: " + error_text(errno));
        exit = Exit::failed;
    }
    return static_cast<int>(exit);
}

} // namespace searchlight::cli

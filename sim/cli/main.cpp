// The only file that knows CLI11: each subcommand fills a plain struct and calls one function.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <new>

#include "model/arch/error.hpp"
#include "sim/cli/bundled_traces.hpp"
#include "sim/cli/trace_commands.hpp"
#include "sim/run/run.hpp"

namespace rastrum::sim {
namespace {

constexpr int kDisagreement = 1;
constexpr int kBadInput = 2;
constexpr const char* kTraceHelp = "A trace file, or a name from `rastrum trace list`";
constexpr const char* kFramesHelp = "A, A..B, A..last or last, counting from 0";

void add_trace(CLI::App& app, TraceOptions& options) {
  CLI::App& trace = *app.add_subcommand("trace", "List, inspect, convert and cut traces");
  trace.require_subcommand(1);
  const auto add = [&](const char* name, const char* help, const char* input, auto command) {
    CLI::App* subcommand = trace.add_subcommand(name, help);
    const bool is_trace = std::string_view(input) == "TRACE";
    subcommand->add_option(input, options.input, is_trace ? kTraceHelp : "The file to read")
        ->required();
    return subcommand->callback([&options, command, is_trace] {
      if (is_trace) options.input = find_trace(options.input);
      command(options);
    });
  };
  trace.add_subcommand("list", "Name the bundled traces")->callback(trace_list);
  add("info", "Check a trace and say what it holds", "TRACE", trace_info);

  CLI::App* dump = add("dump", "Write a trace as JSON", "TRACE", trace_dump);
  dump->add_option("-o,--output", options.output, "The JSON file (default: standard output)");
  dump->add_option("--frames", options.frames, kFramesHelp);

  CLI::App* pack = add("pack", "Make a trace from JSON", "JSON", trace_pack);
  pack->add_option("-o,--output", options.output, "The trace to write")->required();

  CLI::App* cut = add("cut", "Make a trace of some frames that stands alone", "TRACE", trace_cut);
  cut->add_option("-o,--output", options.output, "The trace to write")->required();
  cut->add_option("--frames", options.frames, kFramesHelp)->required();
}

void add_record(CLI::App& app, record::Options& options, int& status) {
  CLI::App& record = *app.add_subcommand("record", "Record an OpenGL program as a trace");
  record.add_option("-o,--output", options.output, "The trace to write")->required();
  record.add_option("--frames", options.frames, kFramesHelp);
  record.add_option("--fps", options.fps, "Give the program a clock that advances 1/N s a frame")
      ->check(CLI::Range(1, 1'000'000));
  record.add_option("PROGRAM", options.command, "The program and its arguments, after --")
      ->required();
  record.positionals_at_end();
  record.callback([&] { status = record_program(options); });
}

template <class T, class Target>
void add_choice(CLI::App& command, const char* name, Target& target,
                const std::map<std::string, T>& choices, const char* help) {
  const auto choose = [&target, choices](const std::string& word) { target = choices.at(word); };
  command.add_option_function<std::string>(name, choose, help)->check(CLI::IsMember(choices));
}

void add_model_options(CLI::App& command, importer::ModelOptions& model) {
  const auto set_size = [&model](const std::string& text) {
    char extra = 0;
    if (std::sscanf(text.c_str(), "%9u%*1[xX]%9u%c", &model.width, &model.height, &extra) != 2) {
      throw CLI::ValidationError("--size", text + " is not like 640x480");
    }
  };
  command
      .add_option_function<std::string>("--size", set_size, "A model's frames (default: 640x480)")
      ->type_name("WxH");
  command.add_option("--orbit", model.orbit_frames, "Go round a model in N frames (default: 1)")
      ->check(CLI::Range(1, 100'000));
  add_choice<importer::Filtering>(command, "--filter", model.filtering,
                                  {{"nearest", {.linear = false, .between_levels = false}},
                                   {"bilinear", {.between_levels = false}},
                                   {"trilinear", {}},
                                   {"aniso2", {.anisotropy = 2}},
                                   {"aniso4", {.anisotropy = 4}},
                                   {"aniso8", {.anisotropy = 8}},
                                   {"aniso16", {.anisotropy = 16}},
                                   {"anisotropic", {.anisotropy = 16}}},
                                  "Filter a model's textures so (default: as the file says)");
  add_choice<importer::Compression>(
      command, "--compress", model.compression,
      {{"bc", importer::Compression::kBc}, {"etc", importer::Compression::kEtc}},
      "Compress a model's textures");
  add_choice<bool>(command, "--up", model.z_up, {{"y", false}, {"z", true}},
                   "The model's upward axis (default: y)");
}

void add_import(CLI::App& app, importer::Options& options) {
  CLI::App& command =
      *app.add_subcommand("import", "Make a trace from a model, a texture or an apitrace file");
  command.add_option("FILE", options.input, "A glTF, GLB, OBJ, DDS, KTX, KTX2 or .trace file")
      ->required();
  command.add_option("-o,--output", options.output, "The trace to write")->required();
  add_model_options(command, options.model);
  command.add_option("--mip-level", options.mip_level, "A texture's level to show (default: 0)");
  command.add_option("--frames", options.frames, std::string("Of a .trace: ") + kFramesHelp);
  command.callback([&options] { import_trace(options); });
}

void add_run(CLI::App& app, RunOptions& options, bool cosim) {
  CLI::App& command =
      cosim ? *app.add_subcommand("cosim", "Check the TLM and the RTL against golden on a trace")
            : *app.add_subcommand("run", "Replay a trace, and write its frames and stats.json");
  command.add_option("TRACE", options.trace, kTraceHelp)->required();
  command
      .add_option(
          "--level", options.level,
          cosim ? "The last level to check (default: rtl)" : "The level to run (default: tlm)")
      ->check(CLI::IsMember({"golden", "tlm", "rtl"}));
  command.add_option("--rtl", options.rtl_units, "Units to run as RTL inside the TLM")
      ->type_name("UNIT,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--config", options.config, "\"default\", or a TOML file of config keys");
  command.add_option("--set", options.settings, "Change one config key")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--frames", options.frames, kFramesHelp);
  command.add_option("--out", options.out, "The folder for the results (default: out)");
  command.add_flag("--no-images", options.no_images, "Write no frames");
  command.callback([&options, cosim] {
    options.cosim = cosim;
    options.trace = find_trace(options.trace);
    fmt::print("{}", summarize(run(options)));
    fmt::print("Results are in {}\n", options.out);
  });
}

int dispatch(int argc, char** argv) {
  CLI::App app("A GPU in golden C++, SystemC and SystemVerilog, run on traces of OpenGL programs.",
               "rastrum");
  app.set_version_flag("--version", "rastrum " RASTRUM_VERSION);
  app.require_subcommand(1);
  int status = 0;

  record::Options record_options;
  add_record(app, record_options, status);
  importer::Options import_options;
  add_import(app, import_options);
  RunOptions run_options;
  add_run(app, run_options, /*cosim=*/false);
  add_run(app, run_options, /*cosim=*/true);
  TraceOptions trace_options;
  add_trace(app, trace_options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::RequiredError& error) {
    // CLI11 looks for what is missing first, which would hide a misspelt word.
    const std::vector<std::string> unknown = app.remaining(true);
    unknown.empty() ? app.exit(error) : app.exit(CLI::ExtrasError(unknown));
    return kBadInput;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadInput;
  }
  return status;
}

int fail(int status, const char* message) {
  std::fflush(stdout);
  fmt::print(stderr, "rastrum: {}\n", message);
  return status;
}

}  // namespace
}  // namespace rastrum::sim

int main(int argc, char** argv) {
  using namespace rastrum::sim;
  try {
    return dispatch(argc, argv);
  } catch (const rastrum::CheckError& error) {
    return fail(kDisagreement, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kBadInput, "out of memory");
  } catch (const std::exception& error) {
    return fail(kBadInput, error.what());
  }
}

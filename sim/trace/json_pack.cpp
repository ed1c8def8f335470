#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>

#include "firmware/api/format.hpp"
#include "model/arch/error.hpp"
#include "sim/trace/json.hpp"
#include "sim/trace/json_command.hpp"
#include "sim/trace/migration.hpp"
#include "sim/trace/writer.hpp"

namespace rastrum::trace {
namespace {

using nlohmann::json;

/// Reads a file while counting its lines, which the parser does not tell.
struct LineCounter : std::istreambuf_iterator<char> {
  std::uint64_t* line = nullptr;

  LineCounter& operator++() {
    if (**this == '\n') ++*line;
    std::istreambuf_iterator<char>::operator++();
    return *this;
  }
};

/// Takes each command from the parser as it ends, so that the document is never whole in memory.
class Packer {
 public:
  Packer(const std::string& json_path, const std::string& trace_path)
      : path_(json_path), writer_(trace_path) {}

  void pack(std::istream& file) {
    const auto callback = [&](int depth, json::parse_event_t event, json& value) {
      return keeps(depth, event, value);
    };
    try {
      const json root =
          json::parse(LineCounter{{file}, &line_}, LineCounter{}, callback, true, true);
      if (!root.is_object() || !root.contains("commands") || !root["commands"].is_array()) {
        throw error(1, R"(expected {"version": 2, "commands": [...]})");
      }
    } catch (const json::exception& failure) {
      // Drops the library's own prefix, "[json.exception...] parse error at line 1, column 2: ".
      std::string_view cause = failure.what();
      cause.remove_prefix(cause.find("] ") + 2);
      if (cause.starts_with("parse error")) cause.remove_prefix(cause.find(": ") + 2);
      throw error(line_, fmt::format("{:.200}", cause));
    }
    if (!frame_ended_) throw error(command_line_, "a trace must end with an EndFrame");
    writer_.finish();
  }

 private:
  static constexpr int kRootMember = 1, kCommand = 2;

  InputError error(std::uint64_t line, std::string_view cause) const {
    return InputError("{}:{}: {}", path_, line, cause);
  }

  bool keeps(int depth, json::parse_event_t event, const json& value) {
    using Event = json::parse_event_t;
    if (event == Event::key) {
      note_key(depth, value.get<std::string>());
    } else if (depth == kRootMember && root_key_ == "version") {
      check_version(value);
      version_ = value;
    } else if (depth == kCommand && (event == Event::object_start || event == Event::array_start)) {
      command_line_ = line_;
      key_lines_.clear();
    } else if (depth == kCommand) {
      if (event == Event::value) command_line_ = line_;
      write(value);
      return false;
    }
    return true;
  }

  void note_key(int depth, const std::string& name) {
    if (depth == kRootMember) {
      root_key_ = name;
      if (name != "version" && name != "commands") {
        throw error(line_, fmt::format("unknown key '{}': there are version, commands", name));
      }
    } else if (depth <= kCommand + 2 && !key_lines_.emplace(name, line_).second) {
      throw error(line_, fmt::format("'{}' is given twice", name));
    }
  }

  void check_version(const json& version) const {
    if (!version.is_number_unsigned() || version == 0)
      throw error(line_, "the version must be a number from 1");
    if (version > kVersion) {
      throw error(line_,
                  fmt::format("format version {} is newer than this program, which reads up to {}",
                              version.dump(), kVersion));
    }
  }

  void write(const json& value) {
    std::string field;
    try {
      api::Command command = command_from_json(value, field);
      migrate(command, version_);
      check_upload(command);
      frame_ended_ = std::holds_alternative<api::EndFrame>(command);
      writer_.write(command);
    } catch (const InputError& failure) {
      if (field.empty()) throw error(command_line_, failure.what());
      throw error(key_lines_[field],
                  fmt::format("{}.{}: {}", value.begin().key(), field, failure.what()));
    }
  }

  // The driver checks this too, but here the mistake still has a line.
  void check_upload(const api::Command& command) {
    if (const auto* create = std::get_if<api::CreateResource>(&command))
      resources_[create->id] = *create;
    if (const auto* destroy = std::get_if<api::DestroyResource>(&command))
      resources_.erase(destroy->id);
    const auto* upload = std::get_if<api::Upload>(&command);
    if (upload == nullptr) return;
    const auto resource = resources_.find(upload->resource);
    if (resource == resources_.end()) throw InputError("there is no resource {}", upload->resource);
    api::check_box(resource->second, upload->level, upload->box);
    const std::uint64_t size_bytes = api::packed_bytes(resource->second.format, upload->box);
    if (upload->data.size() != size_bytes) {
      throw InputError("the upload's box takes {} bytes, but its data has {}", size_bytes,
                       upload->data.size());
    }
  }

  std::string path_;
  Writer writer_;
  std::uint64_t version_ = kVersion;
  std::uint64_t line_ = 1;
  std::uint64_t command_line_ = 1;
  std::string root_key_;
  std::map<std::string, std::uint64_t> key_lines_;
  std::map<std::uint32_t, api::CreateResource> resources_;
  bool frame_ended_ = false;
};

}  // namespace

void pack_json(const std::string& json_path, const std::string& trace_path) {
  std::ifstream file(json_path, std::ios::binary);
  file.peek();  // A folder opens, and fails only when read.
  if (file.fail()) throw InputError("{}: cannot read: {}", json_path, std::strerror(errno));
  Packer(json_path, trace_path).pack(file);
}

}  // namespace rastrum::trace

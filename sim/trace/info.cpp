#include "sim/trace/info.hpp"

#include <fmt/format.h>

#include <map>
#include <vector>

#include "firmware/api/format.hpp"
#include "sim/trace/reader.hpp"

namespace rastrum::trace {
namespace {

using Counts = std::map<std::string, std::uint64_t>;

std::string listed(const Counts& counts) {
  std::vector<std::string> items;
  for (const auto& [name, count] : counts) items.push_back(fmt::format("{} ({})", name, count));
  return items.empty() ? "none" : fmt::format("{}", fmt::join(items, ", "));
}

struct Census {
  void operator()(const api::CreateResource& create) {
    resources[create.id] = create;
    const bool buffer = create.target == api::Target::Buffer;
    ++formats[buffer ? "buffer" : api::wire::EnumNameFormat(create.format)];
  }
  void operator()(const api::DestroyResource& destroy) { resources.erase(destroy.id); }
  void operator()(const api::Upload& upload) { upload_bytes += upload.data.size(); }
  void operator()(const api::Draw& draw) {
    ++draws;
    vertices += std::uint64_t{draw.count} * draw.instance_count;
  }
  void operator()(const api::EndFrame& end) {
    const auto resource = resources.find(end.resource);
    if (resource == resources.end()) throw InputError("there is no resource {}", end.resource);
    const api::Box box = api::level_box(resource->second, end.level);
    ++sizes[fmt::format("{}x{}", box.width, box.height)];
  }
  void operator()(const auto& /*other*/) {}

  std::map<std::uint32_t, api::CreateResource> resources;
  Counts formats, sizes;
  std::uint64_t draws = 0, vertices = 0, upload_bytes = 0;
};

}  // namespace

std::string describe(const std::string& path) {
  Reader reader(path);
  Census census;
  std::map<std::string_view, std::uint64_t> commands;
  while (const std::optional<api::Command> command = reader.next()) {
    reader.at_place([&] { std::visit(census, *command); });
    ++commands[api::name(*command)];
  }
  std::string text;
  const auto row = [&](std::string_view name, const auto& value) {
    text += fmt::format("{:<22}{}\n", name, value);
  };
  row("trace", path);
  row("version", reader.version());
  row("hash", fmt::format("{:016x}", reader.summary().hash));
  row("file bytes", reader.size_bytes());
  row("frames", reader.summary().frames);
  row("frame sizes", listed(census.sizes));
  row("draws", census.draws);
  row("vertices", census.vertices);
  row("uploaded bytes", census.upload_bytes);
  row("resources", listed(census.formats));
  row("commands", reader.summary().commands);
  for (const auto& [name, count] : commands) row(fmt::format("  {}", name), count);
  return text;
}

}  // namespace rastrum::trace

#include "sim/run/config.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <filesystem>

#include "model/arch/error.hpp"

namespace rastrum::sim {
namespace {

void parse(const arch::KeyInfo& key, std::string_view text, const std::string& place,
           std::uint32_t& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc() && end == text.end() && value >= key.minimum && value <= key.maximum &&
      (!key.power_of_two || std::popcount(value) <= 1)) {
    return;
  }
  throw InputError("{}: {} is {:?}, but must be {} from {} to {}", place, key.name, text,
                   key.power_of_two ? "a power of two" : "a whole number", key.minimum,
                   key.maximum);
}

template <class Enum>
void parse(const arch::KeyInfo& key, std::string_view text, const std::string& place, Enum& value) {
  const auto& names = arch::kNames<Enum>;
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) {
    throw InputError("{}: {} is {:?}, but must be one of {}", place, key.name, text,
                     fmt::join(names, ", "));
  }
  value = static_cast<Enum>(found - names.begin());
}

void set(arch::Config& config, std::string_view name, std::string_view text,
         const std::string& place) {
  const std::string_view group = name.substr(0, name.find('.'));
  std::vector<std::string_view> all;
  std::vector<std::string_view> in_group;
  arch::Config::for_each_key(
      [&](const arch::KeyInfo& key, auto& value) {
        if (key.name == name) parse(key, text, place, value);
        all.push_back(key.name);
        if (key.name.starts_with(group)) in_group.push_back(key.name);
      },
      config);
  if (std::ranges::find(all, name) != all.end()) return;
  throw InputError("{}: unknown config key {:?}; the keys include {}", place, name,
                   fmt::join(in_group.empty() ? all : in_group, ", "));
}

void set_from(arch::Config& config, const toml::table& table, const std::string& prefix,
              const std::string& path) {
  for (const auto& [key, node] : table) {
    const std::string name = prefix + std::string(key.str());
    if (node.is_table()) {
      set_from(config, *node.as_table(), name + ".", path);
      continue;
    }
    std::ostringstream text;
    if (node.is_string()) {
      text << node.as_string()->get();
    } else if (node.is_integer()) {
      text << node.as_integer()->get();
    } else {
      text << toml::node_view(node);
    }
    set(config, name, text.str(), fmt::format("{}:{}", path, node.source().begin.line));
  }
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

arch::Config load_config(const std::string& source, const std::vector<std::string>& settings) {
  arch::Config config;
  if (source != "default") {
    if (!std::filesystem::exists(source) || std::filesystem::is_directory(source)) {
      throw InputError("{}: no such config file, and the only named config is \"default\"", source);
    }
    try {
      set_from(config, toml::parse_file(source), "", source);
    } catch (const toml::parse_error& error) {
      throw InputError("{}:{}: {}", source, error.source().begin.line, error.description());
    }
  }
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) throw InputError("--set {}: expected KEY=VALUE", setting);
    set(config, trimmed(setting.substr(0, equals)), trimmed(setting.substr(equals + 1)), "--set");
  }
  arch::Config::for_each_rule(
      [&](const char* rule, bool holds) {
        if (!holds) throw InputError("config {}: keys clash; it must hold that {}", source, rule);
      },
      config);
  return config;
}

}  // namespace rastrum::sim

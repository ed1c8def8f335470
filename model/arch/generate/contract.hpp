// The contract as the generator sees it. docs/contract.md describes the TOML that it comes from.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace rastrum::generate {

struct Named {
  std::string name;
  std::string doc;
};

struct Constant : Named {
  std::string file;
  std::int64_t value = 0;
};

struct Field : Named {
  std::string type;
  std::vector<std::int64_t> extents;
};

/// An enum if it has values, else a struct.
struct Type : Named {
  std::string file;
  std::vector<Named> values;
  std::vector<Field> fields;
};

struct Key : Named {
  std::string type;  ///< An enum, or empty for a number.
  std::int64_t fallback = 0;
  std::int64_t minimum = 0;
  std::int64_t maximum = 0;
  bool power_of_two = false;
  bool in_rtl = true;
};

/// `role` is a value of arch::Role. `depth` may name config keys in braces.
struct Port {
  std::string name;
  std::string type;
  std::string role;
  std::string depth;
  bool is_input = false;
};

struct Counter : Named {
  std::string unit;
  bool timed = false;
};

struct Unit {
  std::string name;
  std::string file;
  std::vector<Port> ports;
  std::vector<Counter> counters;
};

struct Instance {
  std::string name;
  const Unit* unit = nullptr;
  std::vector<std::string> streams;  ///< One for each port of the unit.
};

/// An end is an instance, "host", "memory_port", or empty where nothing is attached.
struct Stream : Port {
  std::string producer;
  std::string consumer;
};

struct Contract {
  std::vector<std::string> files;
  std::vector<Constant> constants;
  std::vector<Type> types;  ///< Each after those that it contains.
  std::vector<Key> keys;
  std::vector<std::string> rules;
  std::map<std::string, Unit> units;
  std::vector<Instance> instances;
  std::vector<Stream> streams;

  const Type* find_type(const std::string& name) const;
  std::int64_t bits_of(const std::string& type) const;
  std::vector<Stream> streams_with_role(const std::string& role) const;
};

Contract read_contract(const std::string& folder);

/// "vertex_cache.entries" becomes "VertexCacheEntries".
std::string camel(const std::string& name);
/// "vertex_cache.entries" becomes "vertex_cache_entries".
std::string snake(std::string name);
/// Replaces each "{group.key}" with `spell("group.key")`.
std::string spell_keys(const std::string& expression, std::string (*spell)(const std::string&));
/// The name of a counter in stats.json. In a dotted one, a leading unit name becomes the
/// instance's.
std::string full_name(const Instance& instance, const Counter& counter);

std::string cpp_header(const Contract& contract, const std::string& file);
std::string cpp_config(const Contract& contract);
std::string cpp_pipeline(const Contract& contract);
std::string sv_package(const Contract& contract);
std::string sv_pipeline(const Contract& contract);
std::string markdown_reference(const Contract& contract);

}  // namespace rastrum::generate

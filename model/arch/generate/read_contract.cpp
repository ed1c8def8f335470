#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "model/arch/error.hpp"
#include "model/arch/generate/contract.hpp"

namespace rastrum::generate {
namespace {

using View = toml::node_view<const toml::node>;

/// A line of the form "word word ...: doc".
struct Entry {
  std::vector<std::string> words;
  std::string doc;

  std::string words_from(std::size_t first) const {
    std::string text;
    for (std::size_t i = first; i < words.size(); ++i) text += (i > first ? " " : "") + words[i];
    return text;
  }
};

std::vector<Entry> entries(View list) {
  std::vector<Entry> result;
  for (std::size_t i = 0; list[i]; ++i) {
    const std::string line = list[i].value_or("");
    const std::size_t colon = line.find(": ");
    std::istringstream head(line.substr(0, colon));
    result.push_back({{std::istream_iterator<std::string>(head), {}},
                      colon == std::string::npos ? "" : line.substr(colon + 2)});
  }
  return result;
}

class Reader {
 public:
  explicit Reader(const std::string& folder) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.path().extension() != ".toml") continue;
      files_[file.path().stem()] = toml::parse_file(file.path().string());
    }
  }

  Contract read() && {
    each("constant", &Reader::read_constant);
    each("enum", &Reader::read_enum);
    each("struct", &Reader::read_struct);
    each("config", &Reader::read_key);
    each("unit", &Reader::read_unit);
    while (!structs_.empty()) place_struct(structs_.begin()->first);
    for (const auto& [file, table] : files_) {
      if (file != "pipeline") contract_.files.push_back(file);
      for (const Entry& rule : entries(table["rules"]))
        contract_.rules.push_back(rule.words_from(0));
    }
    read_pipeline(files_.at("pipeline"));
    return std::move(contract_);
  }

 private:
  void each(const char* section,
            void (Reader::*read_one)(const std::string&, const std::string&, View)) {
    for (const auto& [file, table] : files_) {
      if (!table[section]) continue;
      for (const auto& [name, node] : *table[section].as_table()) {
        (this->*read_one)(file, std::string(name.str()), View(node));
      }
    }
  }

  void read_constant(const std::string& file, const std::string& name, View node) {
    contract_.constants.push_back(
        {{name, node[1].value_or("")}, file, node[0].value<std::int64_t>().value()});
  }

  void read_enum(const std::string& file, const std::string& name, View node) {
    Type type{{name, node["doc"].value_or("")}, file};
    for (const Entry& value : entries(node["values"])) {
      type.values.push_back({value.words.at(0), value.doc});
    }
    contract_.types.push_back(type);
  }

  std::int64_t number(const std::string& text) const {
    const auto found = std::ranges::find(contract_.constants, text, &Constant::name);
    return found == contract_.constants.end() ? std::stoll(text) : found->value;
  }

  void read_struct(const std::string& file, const std::string& name, View node) {
    Type type{{name, node["doc"].value_or("")}, file};
    for (const Entry& entry : entries(node["fields"])) {
      Field field{{entry.words.at(1), entry.doc}};
      std::istringstream spelling(entry.words.at(0));
      std::getline(spelling, field.type, '[');
      for (std::string extent; std::getline(spelling, extent, '[');) {
        field.extents.push_back(number(extent.substr(0, extent.size() - 1)));
      }
      type.fields.push_back(field);
    }
    structs_[name] = type;
  }

  void place_struct(const std::string& name) {
    auto node = structs_.extract(name);
    if (node.empty()) return;
    for (const Field& field : node.mapped().fields) place_struct(field.type);
    contract_.types.push_back(node.mapped());
  }

  void read_key(const std::string& /*file*/, const std::string& name, View node) {
    Key key{{name, node["doc"].value_or("")},
            node["type"].value_or(""),
            node["default"].value_or<std::int64_t>(0),
            node["range"][0].value_or<std::int64_t>(0),
            node["range"][1].value_or<std::int64_t>(0),
            node["power_of_two"].value_or(false),
            node["rtl"].value_or(true)};
    if (!key.type.empty()) {
      const auto type = std::ranges::find(contract_.types, key.type, &Type::name);
      if (type == contract_.types.end()) throw InputError("{}: unknown enum {}", name, key.type);
      type->file = "config";
      const std::string fallback = node["default"].value_or("");
      key.fallback = std::ranges::find(type->values, fallback, &Named::name) - type->values.begin();
    }
    contract_.keys.push_back(key);
  }

  void read_unit(const std::string& file, const std::string& name, View node) {
    Unit unit{name, file};
    for (const Entry& port : entries(node["inputs"])) {
      unit.ports.push_back({port.words.at(1), port.words.at(0), "payload", "0", true});
    }
    for (const Entry& port : entries(node["outputs"])) {
      unit.ports.push_back({port.words.at(1), port.words.at(0), "payload", port.words_from(2)});
    }
    for (Port& port : unit.ports) {
      if (port.type.ends_with("_state")) port.role = "state";
    }
    const auto add_clients = [&](View list, const std::string& verb, const std::string& reply) {
      for (const Entry& client : entries(list)) {
        const std::string prefix = client.words.at(0) + "_";
        unit.ports.push_back({prefix + verb, verb + "_request", verb + "_request", "4"});
        unit.ports.push_back(
            {prefix + reply, verb + "_reply", verb + "_reply", client.words_from(1), true});
      }
    };
    add_clients(node["readers"], "read", "data");
    add_clients(node["writers"], "write", "written");
    for (const Entry& counter : entries(node["counters"])) {
      unit.counters.push_back(
          {{counter.words.at(0), counter.doc}, counter.words.at(1), counter.words.size() > 2});
    }
    contract_.units[name] = unit;
  }

  Stream& stream_named(const std::string& name, const Port& port) {
    const auto found = std::ranges::find(contract_.streams, name, &Stream::name);
    if (found != contract_.streams.end()) return *found;
    Stream& stream = contract_.streams.emplace_back(Stream{port});
    stream.name = name;
    return stream;
  }

  void connect(Instance& instance, const Port& port, View inputs) {
    std::string name = instance.name + "." + port.name;
    if (port.is_input && port.role == "state") name = "command_processor." + instance.name;
    if (port.is_input) name = inputs[port.name].value_or(name);
    Stream& stream = stream_named(snake(name), port);
    if (stream.type != port.type) throw InputError("{} does not carry {}", name, port.type);
    (port.is_input ? stream.consumer : stream.producer) = instance.name;
    if (!port.is_input) stream.depth = port.depth;
    if (name.starts_with("host.")) stream.producer = "host";
    if (port.role.ends_with("_request")) stream.consumer = "memory_port";
    if (port.role.ends_with("_reply")) stream.producer = "memory_port";
    instance.streams.push_back(stream.name);
  }

  void read_pipeline(const toml::table& table) {
    for (std::size_t i = 0; const View node = table["instance"][i]; ++i) {
      Instance instance{node["name"].value_or("")};
      instance.unit = &contract_.units.at(node["unit"].value_or(instance.name));
      for (const Port& port : instance.unit->ports) connect(instance, port, node["inputs"]);
      contract_.instances.push_back(instance);
    }
    for (const Entry& output : entries(table["to_host"])) {
      stream_named(snake(output.words.at(0)), {}).consumer = "host";
    }
  }

  std::map<std::string, toml::table> files_;
  std::map<std::string, Type> structs_;
  Contract contract_;
};

}  // namespace

Contract read_contract(const std::string& folder) { return Reader(folder).read(); }

}  // namespace rastrum::generate

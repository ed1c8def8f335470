#include <fmt/format.h>

#include <algorithm>

#include "model/arch/generate/contract.hpp"

namespace rastrum::generate {
namespace {

using fmt::format;

constexpr const char* kBanner = "// Generated from model/arch/contract/.\n";

std::string comment(const std::string& doc) { return doc.empty() ? "" : "  // " + doc; }

std::string type_name(const Type& type) { return type.name + (type.values.empty() ? "_t" : "_e"); }

std::string packed_type(const Contract& contract, const Field& field) {
  std::string extents;
  for (const std::int64_t extent : field.extents) extents += format("[{}:0]", extent - 1);
  if (const Type* named = contract.find_type(field.type)) return type_name(*named) + " " + extents;
  if (field.type != "u1") extents += format("[{}:0]", contract.bits_of(field.type) - 1);
  return (field.type[0] == 's' && field.extents.empty() ? "logic signed " : "logic ") + extents;
}

std::string type_text(const Contract& contract, const Type& type) {
  std::string text = comment(type.doc) + "\n";
  if (type.values.empty()) {
    text += "  typedef struct packed {\n";
    // The contract lists fields from the lowest bit, and SystemVerilog from the highest.
    for (std::size_t i = type.fields.size(); i-- > 0;) {
      const Field& field = type.fields[i];
      text +=
          format("    {} {};{}\n", packed_type(contract, field), field.name, comment(field.doc));
    }
  } else {
    text += format("  typedef enum logic [{}:0] {{\n", contract.bits_of(type.name) - 1);
    for (const Named& value : type.values) {
      text += format("    {}{}{}{}\n", camel(type.name), camel(value.name),
                     &value == &type.values.back() ? "" : ",", comment(value.doc));
    }
  }
  return text + format("  }} {};\n", type_name(type));
}

std::string key_text(const Key& key) {
  const std::string type = key.type.empty() ? "int" : key.type + "_e";
  return format(
      "`ifndef RASTRUM_{4}\n  `define RASTRUM_{4} {1}\n`endif\n"
      "  localparam {2} {0} = {2}'(`RASTRUM_{4});{3}\n",
      camel(key.name), key.fallback, type, comment(key.doc), snake(key.name));
}

/// How many clients have streams of this role, and how many replies each may wait for.
std::string clients_text(const Contract& contract, const std::string& role, const char* name) {
  std::vector<std::string> depths;
  for (const Stream& stream : contract.streams_with_role(role)) {
    depths.push_back(spell_keys(stream.depth, camel));
  }
  return format("  localparam int {0}s = {1};\n  localparam int {0}Depths[{0}s] = '{{{2}}};\n",
                name, depths.size(), fmt::join(depths, ", "));
}

/// The three ports of a stream, or of an array of streams.
std::string stream_ports(const std::string& name, const std::string& type, bool is_input,
                         const std::string& extent = "") {
  return format(
      "    {2} logic {0}_valid_{3}{6},\n    {4} logic {0}_ready_{5}{6},\n"
      "    {2} {1}_t {0}_{3}{6},\n",
      name, type, is_input ? "input" : "output", is_input ? 'i' : 'o',
      is_input ? "output" : "input", is_input ? 'o' : 'i', extent);
}

/// Joins a stream to the ports `name` of the pipeline.
std::string export_stream(const Stream& stream, const std::string& name, const std::string& index) {
  return format(fmt::runtime(stream.is_input ? "  assign {0}_valid = {1}_valid_i{2};\n"
                                               "  assign {1}_ready_o{2} = {0}_ready;\n"
                                               "  assign {0} = {1}_i{2};\n"
                                             : "  assign {1}_valid_o{2} = {0}_valid;\n"
                                               "  assign {0}_ready = {1}_ready_i{2};\n"
                                               "  assign {1}_o{2} = {0};\n"),
                stream.name, name, index);
}

std::string instance_text(const Instance& instance, int& next_counter) {
  std::string text =
      format("\n  {} u_{} (\n      .clk_i,\n      .rst_ni", instance.unit->name, instance.name);
  for (std::size_t i = 0; i < instance.streams.size(); ++i) {
    const Port& port = instance.unit->ports[i];
    text += format(
        ",\n      .{0}_valid_{2}({1}_valid),\n      .{0}_ready_{3}({1}_ready),\n      "
        ".{0}_{2}({1})",
        port.name, instance.streams[i], port.is_input ? 'i' : 'o', port.is_input ? 'o' : 'i');
  }
  for (const Counter& counter : instance.unit->counters) {
    text += format(",\n      .{}_count_o(counters_o[{}])", snake(counter.name), next_counter++);
  }
  return text + "\n  );\n";
}

/// Each item is copied to its stream's tap in the first cycle in which it is offered.
std::string taps_text(const Contract& contract) {
  std::string taps;
  std::string copies;
  std::string valid;
  std::string ready;
  for (std::size_t i = contract.streams.size(); i-- > 0;) {
    const Stream& stream = contract.streams[i];
    taps += format("  {}_t tap_{} /*verilator public_flat_rd*/;\n", stream.type, stream.name);
    copies += format("      if (fresh[{1}]) tap_{0} <= {0};\n", stream.name, i);
    valid += format("{}_valid{}", stream.name, i > 0 ? ", " : "");
    ready += format("{}_ready{}", stream.name, i > 0 ? ", " : "");
  }
  return format(
      "\n`ifdef RASTRUM_taps\n{0}"
      "  logic [{1}:0] tap_enable /*verilator public_flat_rw*/;\n"
      "  logic [{1}:0] tap_fresh /*verilator public_flat_rd*/;\n"
      "  logic [{1}:0] tap_waiting /*verilator public_flat_rd*/;\n"
      "  always_ff @(posedge clk_i) begin\n"
      "    automatic logic [{1}:0] offered = rst_ni ? {{{2}}} : '0;\n"
      "    automatic logic [{1}:0] fresh = offered & ~tap_waiting & tap_enable;\n"
      "    if (fresh != 0) begin\n{4}    end\n"
      "    tap_fresh <= fresh;\n    tap_waiting <= offered & ~{{{3}}};\n"
      "  end\n`endif\n",
      taps, contract.streams.size() - 1, valid, ready, copies);
}

}  // namespace

std::string sv_package(const Contract& contract) {
  std::string text = std::string(kBanner) + "/* verilator lint_off UNUSEDPARAM */\n";
  text += "package rastrum_pkg;\n  typedef logic [47:0] counter_t;\n\n";
  for (const Constant& constant : contract.constants) {
    text += format("  localparam int {} = {};{}\n", camel(constant.name), constant.value,
                   comment(constant.doc));
  }
  for (const Type& type : contract.types) text += "\n" + type_text(contract, type);
  text += "\n";
  for (const Key& key : contract.keys) text += key.in_rtl ? key_text(key) : "";
  text += "\n";
  for (const auto& [name, unit] : contract.units) {
    for (const Port& port : unit.ports) {
      if (port.depth == "0") continue;
      text += format("  localparam int {}{}Depth = {};\n", camel(name), camel(port.name),
                     spell_keys(port.depth, camel));
    }
  }
  std::size_t counters = 0;
  for (const Instance& instance : contract.instances) counters += instance.unit->counters.size();
  return text + clients_text(contract, "read_reply", "Reader") +
         clients_text(contract, "write_reply", "Writer") +
         format("  localparam int Counters = {};\nendpackage\n", counters) +
         "/* verilator lint_on UNUSEDPARAM */\n";
}

std::string sv_pipeline(const Contract& contract) {
  std::string ports;
  std::string signals;
  std::string wiring;
  for (Stream stream : contract.streams) {
    const bool loose = stream.consumer.empty() || stream.producer.empty();
    if (loose) signals += "  /* verilator lint_off UNUSEDSIGNAL */\n";
    signals += format("  logic {0}_valid, {0}_ready;\n  {1}_t {0};\n", stream.name, stream.type);
    if (loose) signals += "  /* verilator lint_on UNUSEDSIGNAL */\n";
    if (stream.consumer.empty()) wiring += format("  assign {}_ready = 1'b1;\n", stream.name);
    if (stream.producer.empty()) {
      wiring += format("  assign {0}_valid = 1'b0;\n  assign {0} = '0;\n", stream.name);
    }
    if (stream.producer == "host" || stream.consumer == "host") {
      stream.is_input = stream.producer == "host";
      ports += stream_ports(stream.type, stream.type, stream.is_input);
      wiring += export_stream(stream, stream.type, "");
    }
  }
  for (const std::string role : {"read_request", "read_reply", "write_request", "write_reply"}) {
    const std::vector<Stream> clients = contract.streams_with_role(role);
    ports += stream_ports(role, role, clients[0].is_input,
                          role.starts_with("read") ? "[Readers]" : "[Writers]");
    for (std::size_t i = 0; i < clients.size(); ++i) {
      wiring += export_stream(clients[i], role, format("[{}]", i));
    }
  }
  int next_counter = 0;
  for (const Instance& instance : contract.instances)
    wiring += instance_text(instance, next_counter);
  return format(
      "{}module pipeline\n  import rastrum_pkg::*;\n(\n    input logic clk_i,\n"
      "    input logic rst_ni,\n{}    output counter_t "
      "counters_o[Counters]\n);\n{}\n{}{}endmodule\n",
      kBanner, ports, signals, wiring, taps_text(contract));
}

}  // namespace rastrum::generate

// Turns the contract into C++, SystemVerilog and the reference tables.
#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "model/arch/generate/contract.hpp"

namespace {

/// An unchanged file keeps its time, so that nothing is compiled again for it.
void update(const std::filesystem::path& path, const std::string& text) {
  std::ifstream old(path);
  if (std::string(std::istreambuf_iterator<char>(old), {}) == text) return;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path) << text;
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace rastrum::generate;
  if (argc != 3) throw std::runtime_error("usage: generate_contract CONTRACT_DIR OUTPUT_DIR");
  const Contract contract = read_contract(argv[1]);
  const std::filesystem::path output = argv[2];
  const std::filesystem::path headers = output / "model/arch/contract";
  for (const std::string& file : contract.files) {
    update(headers / (file + ".hpp"), cpp_header(contract, file));
  }
  update(headers / "config.hpp", cpp_config(contract));
  update(headers / "pipeline.hpp", cpp_pipeline(contract));
  update(output / "rtl/rastrum_pkg.sv", sv_package(contract));
  update(output / "rtl/pipeline.sv", sv_pipeline(contract));
  update(output / "docs/reference.md", markdown_reference(contract));
} catch (const std::exception& error) {
  fmt::print(stderr, "contract: {}\n", error.what());
  return 2;
}

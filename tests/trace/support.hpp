#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "model/arch/error.hpp"
#include "sim/trace/reader.hpp"
#include "sim/trace/writer.hpp"

namespace rastrum::trace {

using Commands = std::vector<api::Command>;

/// A test with a folder of its own.
class InFolder : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(::mkdtemp(folder_.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name) const { return folder_ + "/" + name; }
  std::ptrdiff_t file_count() const {
    return std::distance(std::filesystem::directory_iterator(folder_), {});
  }

 private:
  std::string folder_ = testing::TempDir() + "rastrum-test-XXXXXX";
};

inline std::string read_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline void write_trace(const std::string& path, const Commands& commands) {
  Writer writer(path);
  for (const api::Command& command : commands) writer.write(command);
  writer.finish();
}

inline Commands read_trace(const std::string& path) {
  Commands commands;
  for (Reader reader(path); auto command = reader.next();) commands.push_back(std::move(*command));
  return commands;
}

template <class T>
std::vector<T> all_of(const Commands& commands) {
  std::vector<T> found;
  for (const api::Command& command : commands) {
    if (const T* one = std::get_if<T>(&command)) found.push_back(*one);
  }
  return found;
}

/// The message of the InputError that `work` throws.
template <class Work>
std::string refusal(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(not refused)";
}

}  // namespace rastrum::trace

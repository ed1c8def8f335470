#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace rastrum::test {

/// A test that runs in an empty folder of its own.
class Workspace : public testing::Test {
 protected:
  Workspace() {
    std::string pattern = std::filesystem::temp_directory_path() / "rastrum-test-XXXXXX";
    folder_ = mkdtemp(pattern.data());
    std::filesystem::current_path(folder_);
  }
  ~Workspace() override {
    std::filesystem::current_path(previous_);
    std::filesystem::remove_all(folder_);
  }

  static std::string read(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
  }
  static void write(const std::string& path, const std::string& text) {
    std::ofstream(path) << text;
  }

 private:
  std::filesystem::path previous_ = std::filesystem::current_path();
  std::filesystem::path folder_;
};

}  // namespace rastrum::test

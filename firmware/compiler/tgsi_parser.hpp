#pragma once

#include <algorithm>
#include <map>
#include <utility>

#include "firmware/compiler/error.hpp"
#include "firmware/compiler/scanner.hpp"
#include "firmware/compiler/tgsi.hpp"
#include "firmware/compiler/tgsi_names.hpp"

namespace rastrum::compiler::tgsi {

class Parser {
 public:
  Parser(std::string_view text, Stage stage) : text_(text), shader_{.stage = stage} {}

  Shader parse();

 private:
  static constexpr int kMaxIndex = 1 << 20;

  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> cause, Args&&... args) const {
    refuse(text_.line(), cause, std::forward<Args>(args)...);
  }

  template <class Entry, std::size_t kSize>
  const Entry& look_up(const std::array<Entry, kSize>& table, std::string_view word,
                       std::string_view what) const {
    const Entry* entry = find_name(table, word);
    if (entry == nullptr) fail("the {} {} is not supported", what, word);
    return *entry;
  }

  const FileName& file() { return look_up(kFiles, text_.word("a register"), "register file"); }
  int& size_of(File file) { return shader_.file_sizes[static_cast<int>(file)]; }
  TextureTarget texture_target() {
    return look_up(kTargets, text_.word("a texture target"), "texture target").value;
  }
  int number_before(std::string_view closer, int highest) {
    const int number = text_.integer(0, highest);
    text_.expect(closer);
    return number;
  }

  // tgsi_declarations.cpp
  void grow(const FileName& name, int index);
  void grow_block(int block, int index);
  Range range();
  void sampler_view(Range views);
  void system_value(Range registers);
  void declaration();
  void immediate();
  void property();

  // tgsi.cpp
  void check_declared(const FileName& name, int index);
  Range sampler_array(const FileName& name, int first);
  Subscript subscript();
  Register register_name();
  Source source();
  std::array<int, 3> texel_offset();
  void instruction(std::string_view name);

  Scanner text_;
  Shader shader_;
  std::map<std::pair<File, int>, Range> arrays_;
  std::array<std::optional<TextureTarget>, kMaxSamplers> view_targets_;
};

}  // namespace rastrum::compiler::tgsi

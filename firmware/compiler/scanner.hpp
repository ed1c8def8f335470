#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rastrum::compiler {

/// Cuts TGSI text into words, numbers and punctuation. Case and white space do not matter.
class Scanner {
 public:
  explicit Scanner(std::string_view text);

  /// The line of the last token that was taken.
  unsigned line() const { return token_line_; }
  bool at_end() const { return position_ == text_.size(); }
  bool at_digit() const;

  bool accept(std::string_view punctuation);
  void expect(std::string_view punctuation);
  /// Letters, digits and underscores, in upper case. `what` names it if it is missing.
  std::string_view word(std::string_view what);
  std::int64_t integer(std::int64_t lowest, std::int64_t highest);
  /// The bits of a decimal number, or the bits themselves after `0x`.
  std::uint32_t float_bits();

 private:
  std::string_view rest() const { return std::string_view(text_).substr(position_); }
  void advance(std::size_t characters);
  [[noreturn]] void missing(std::string_view what) const;

  std::string text_;
  std::size_t position_ = 0;
  unsigned next_line_ = 1;
  unsigned token_line_ = 1;
};

}  // namespace rastrum::compiler

#include "firmware/compiler/scanner.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "firmware/compiler/error.hpp"

namespace rastrum::compiler {
namespace {

constexpr std::size_t kMaxTextBytes = 4 << 20;
constexpr std::size_t kMaxWordLength = 40;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word(char c) { return is_digit(c) || (c >= 'A' && c <= 'Z') || c == '_'; }
// Mesa sends the terminating zero with the text.
bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0'; }

std::string_view leading_word(std::string_view text) {
  text = text.substr(0, kMaxWordLength);
  return text.substr(0, std::ranges::find_if_not(text, is_word) - text.begin());
}

}  // namespace

Scanner::Scanner(std::string_view text) {
  if (text.size() > kMaxTextBytes) refuse(1, "the text is longer than {} bytes", kMaxTextBytes);
  text_ = text;
  for (char& c : text_) {
    if (c >= 'a' && c <= 'z') c -= 'a' - 'A';
  }
  advance(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

void Scanner::advance(std::size_t characters) {
  token_line_ = next_line_;
  for (position_ += characters; !at_end() && is_space(text_[position_]); ++position_) {
    if (text_[position_] == '\n') ++next_line_;
  }
}

void Scanner::missing(std::string_view what) const {
  if (at_end()) refuse(token_line_, "expected {}, but the text ends", what);
  const std::string_view found = leading_word(rest());
  if (!found.empty()) refuse(next_line_, "expected {}, found '{}'", what, found);
  const char c = text_[position_];
  if (c > ' ' && c <= '~') refuse(next_line_, "expected {}, found '{}'", what, c);
  refuse(next_line_, "expected {}, found the byte {:#04x}", what, static_cast<std::uint8_t>(c));
}

bool Scanner::at_digit() const { return !at_end() && is_digit(text_[position_]); }

bool Scanner::accept(std::string_view punctuation) {
  if (!rest().starts_with(punctuation)) return false;
  advance(punctuation.size());
  return true;
}

void Scanner::expect(std::string_view punctuation) {
  if (accept(punctuation)) return;
  if (next_line_ != token_line_)
    refuse(token_line_, "expected '{}', but the line ends", punctuation);
  missing(fmt::format("'{}'", punctuation));
}

std::string_view Scanner::word(std::string_view what) {
  const std::string_view found = leading_word(rest());
  if (found.empty()) missing(what);
  advance(found.size());
  return found;
}

std::int64_t Scanner::integer(std::int64_t lowest, std::int64_t highest) {
  accept("+");
  const int base = accept("0X") ? 16 : 10;
  const std::string_view text = rest();
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error == std::errc::invalid_argument) missing("an integer");
  advance(end - text.begin());
  if (error != std::errc{} || value < lowest || value > highest) {
    refuse(token_line_, "the number is not between {} and {}", lowest, highest);
  }
  return value;
}

std::uint32_t Scanner::float_bits() {
  if (rest().starts_with("0X")) return integer(0, std::numeric_limits<std::uint32_t>::max());
  accept("+");
  const std::string_view text = rest();
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc::invalid_argument) missing("a number");
  advance(end - text.begin());
  if (error != std::errc{}) refuse(token_line_, "the number does not fit a float");
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

}  // namespace rastrum::compiler

// Where each format keeps its channels, and what they mean. See docs/formats.md.
package texel_format_pkg;
  import rastrum_pkg::*;

  typedef logic [3:0][31:0] element_t;  // Or a block; from the lowest bit.

  typedef struct packed {
    logic [7:0] start;
    logic [7:0] width;  // Zero if the format lacks the channel.
  } texel_field_t;

  // The format of the elements that texel_decompress gives. An uncompressed format is its own.
  function automatic format_e decompressed_format(format_e format);
    case (format)
      FormatBc4, FormatBc5, FormatEacR11, FormatEacRg11: return FormatR16g16;
      FormatBc6h: return FormatR16g16b16a16;
      default: return surface_pkg::is_compressed(format) ? FormatR8g8b8a8 : format;
    endcase
  endfunction

  // How the channels are read: as `number` if the format has it, and otherwise as its usual one.
  // UNORM channels unpack to fixed point, integers to their value, and the rest to binary32.
  function automatic number_e effective_number(format_e format, number_e number);
    /*verilator no_inline_task*/
    format_e plain;
    plain = decompressed_format(format);
    case (plain)
      FormatR8, FormatR8g8, FormatR8g8b8a8, FormatB8g8r8a8, FormatR10g10b10a2:
      return number >= NumberFloat ? NumberUnorm : number;
      FormatR16, FormatR16g16, FormatR16g16b16a16:
      return number >= NumberFloat || format == FormatBc6h ? NumberFloat : number;
      FormatR32, FormatR32g32, FormatR32g32b32a32:
      return number == NumberUint || number == NumberSint ? number : NumberFloat;
      FormatR11g11b10, FormatR9g9b9e5: return NumberFloat;
      default: return NumberUnorm;
    endcase
  endfunction

  // A compressed format has the channels of its decompressed one.
  function automatic texel_field_t texel_field(format_e format, logic [1:0] channel);
    /*verilator no_inline_task*/
    texel_field_t [3:0] fields;  // Red is on the left.
    format_e plain;
    plain = decompressed_format(format);
    case (plain)
      FormatR8g8b8a8: fields = {8'd0, 8'd8, 8'd8, 8'd8, 8'd16, 8'd8, 8'd24, 8'd8};
      FormatB8g8r8a8: fields = {8'd16, 8'd8, 8'd8, 8'd8, 8'd0, 8'd8, 8'd24, 8'd8};
      FormatR8: fields = {8'd0, 8'd8, 48'b0};
      FormatR8g8: fields = {8'd0, 8'd8, 8'd8, 8'd8, 32'b0};
      FormatB5g6r5: fields = {8'd11, 8'd5, 8'd5, 8'd6, 8'd0, 8'd5, 16'b0};
      FormatB5g5r5a1: fields = {8'd10, 8'd5, 8'd5, 8'd5, 8'd0, 8'd5, 8'd15, 8'd1};
      FormatB4g4r4a4: fields = {8'd8, 8'd4, 8'd4, 8'd4, 8'd0, 8'd4, 8'd12, 8'd4};
      FormatZ24s8: fields = {8'd0, 8'd24, 48'b0};
      FormatR10g10b10a2: fields = {8'd0, 8'd10, 8'd10, 8'd10, 8'd20, 8'd10, 8'd30, 8'd2};
      FormatR11g11b10: fields = {8'd0, 8'd11, 8'd11, 8'd11, 8'd22, 8'd10, 16'b0};
      FormatR9g9b9e5: fields = {8'd0, 8'd9, 8'd9, 8'd9, 8'd18, 8'd9, 16'b0};
      FormatZ16, FormatR16: fields = {8'd0, 8'd16, 48'b0};
      FormatR16g16: fields = {8'd0, 8'd16, 8'd16, 8'd16, 32'b0};
      FormatR16g16b16a16: fields = {8'd0, 8'd16, 8'd16, 8'd16, 8'd32, 8'd16, 8'd48, 8'd16};
      FormatR32: fields = {8'd0, 8'd32, 48'b0};
      FormatR32g32: fields = {8'd0, 8'd32, 8'd32, 8'd32, 32'b0};
      FormatR32g32b32a32: fields = {8'd0, 8'd32, 8'd32, 8'd32, 8'd64, 8'd32, 8'd96, 8'd32};
      default: fields = '0;
    endcase
    return fields[3-32'(channel)];
  endfunction

  function automatic logic is_srgb_field(logic srgb, logic [7:0] width, logic [1:0] channel);
    return srgb && width == 8 && channel != 3;
  endfunction

  // The bits of a UNORM channel, which lie at the top of 24. Narrow fields are repeated up to 8
  // bits or more, which keeps their value.
  function automatic logic [4:0] fixed_precision(format_e format, logic srgb, logic [1:0] channel);
    /*verilator no_inline_task*/
    logic [7:0] width;
    width = 8'(texel_field(format, channel));
    if (is_srgb_field(srgb, width, channel)) return 16;
    return width < 4 ? 8 : 5'(width < 8 ? 8'(2 * width) : width);
  endfunction
endpackage

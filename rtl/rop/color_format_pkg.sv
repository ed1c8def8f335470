// Where a colour target keeps red, green, blue and alpha, and how they are coded.
package color_format_pkg;
  import rastrum_pkg::*;
  import float_pkg::*;
  import texel_format_pkg::*;

  // Indexed by red, green, blue and alpha. A channel that is not stored has no width.
  typedef texel_field_t [3:0] color_fields_t;

  // The least linear value of 16 bits that is nearest to each sRGB code.
  function automatic logic [15:0] srgb_threshold(int code);
    return 16'($rtoi(65535.0 * (code <= 10 ? (code - 0.5) / 255.0 / 12.92
                                           : (((code - 0.5) / 255.0 + 0.055) / 1.055) ** 2.4)) + 1);
  endfunction

  function automatic logic [255:0][15:0] srgb_thresholds();
    srgb_thresholds[0] = 0;
    for (int code = 1; code < 256; code++) srgb_thresholds[code] = srgb_threshold(code);
  endfunction

  localparam logic [255:0][15:0] SrgbThresholds = srgb_thresholds();

  function automatic logic is_integer(number_e number);
    return number == NumberUint || number == NumberSint;
  endfunction

  function automatic color_fields_t color_fields(format_e format, channel_order_e order);
    /*verilator no_inline_task*/
    color_fields_t stored;
    if (format == FormatR9g9b9e5 || surface_pkg::is_compressed(format)) return '0;
    for (int i = 0; i < 4; i++) stored[i] = texel_field(format, 2'(i));
    case (order)
      ChannelOrderBgra: return {stored[3], stored[0], stored[1], stored[2]};
      ChannelOrderAlpha: return {stored[0], 48'b0};
      ChannelOrderLuminanceAlpha: return {stored[1], 32'b0, stored[0]};
      ChannelOrderIntensity: return {stored[0], 32'b0, stored[0]};
      default: return stored;
    endcase
  endfunction

  // Each function needs only some bits of a field.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic [3:0] written_channels(color_fields_t fields, channel_order_e order,
                                                  logic [3:0] mask);
    /*verilator no_inline_task*/
    for (int i = 0; i < 4; i++) written_channels[i] = mask[i] && fields[i].width != 0;
    if (order == ChannelOrderIntensity) written_channels[3] = 1'b0;
  endfunction

  function automatic logic [31:0] largest_code(logic [7:0] width);
    return 32'(~(~64'b0 << width[5:0]));
  endfunction

  // One word of an element, from the codes of the channels that are written.
  function automatic logic [31:0] packed_word(color_fields_t fields, logic [3:0] written,
                                              logic [1:0] word, logic [31:0] red,
                                              logic [31:0] green, logic [31:0] blue,
                                              logic [31:0] alpha);
    /*verilator no_inline_task*/
    packed_word = 0;
    for (int i = 0; i < 4; i++) begin
      logic [31:0] code;
      code = i == 0 ? red : i == 1 ? green : i == 2 ? blue : alpha;
      if (written[i] && fields[i].start[6:5] == word) begin
        packed_word |= (code & largest_code(fields[i].width)) << fields[i].start[4:0];
      end
    end
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic logic [31:0] write_bits(color_fields_t fields, logic [3:0] written,
                                             logic [1:0] word);
    return packed_word(fields, written, word, '1, '1, '1, '1);
  endfunction

  function automatic logic [7:0] to_srgb(float_t x);
    /*verilator no_inline_task*/
    logic [15:0] linear;
    linear  = 16'(float_to_unorm(x, 16));
    to_srgb = 0;
    for (int i = 7; i >= 0; i--) to_srgb[i] = linear >= SrgbThresholds[to_srgb|8'(1<<i)];
  endfunction

  // To nearest even. Of 11 and 10 bits there is no sign, and a finite value stays finite.
  function automatic logic [31:0] to_small_float(float_t x, logic [7:0] width);
    /*verilator no_inline_task*/
    logic [31:0] size, fraction, dropped, infinity, limit, code;
    size = float_absolute(x);
    fraction = width == 16 ? 10 : 32'(width) - 5;
    dropped = 23 - fraction;
    infinity = 31 << fraction;
    limit = infinity - 32'(width != 16);
    if (size > FloatInfinity) return 63 << (fraction - 1);
    if (size == FloatInfinity) begin
      code = infinity;
    end else if (size < (127 - 14) << 23) begin
      code = float_to_fixed(size, 14 + fraction);
    end else begin
      code = size - ((127 - 15) << 23);
      code = (code + (1 << (dropped - 1)) - 1 + (code >> dropped & 1)) >> dropped;
      if (code > limit) code = limit;
    end
    return !x[31] ? code : width == 16 ? code | 32'h8000 : 0;
  endfunction

  // From a float, or from the integer of an integer target. Bits past the width mean nothing.
  function automatic logic [31:0] encode_channel(number_e number, logic [7:0] width, logic srgb,
                                                 logic [31:0] value);
    /*verilator no_inline_task*/
    logic [31:0] largest, size;
    if (number == NumberUnorm) begin
      if (srgb) return 32'(to_srgb(value));
      return 32'(float_to_unorm(value, 32'(width)));
    end
    largest = largest_code(width);
    if (number == NumberUint) return value < largest ? value : largest;
    if (number == NumberSint) begin
      size = value[31] ? ~value : value;
      if (size > largest >> 1) size = largest >> 1;
      return value[31] ? ~size : size;
    end
    if (width == 32) return value;
    if (number != NumberSnorm) return to_small_float(value, width);
    size = 32'(float_to_unorm(float_absolute(value), 32'(width) - 1));
    return value[31] ? -size : size;
  endfunction

  // To a float, from the word that holds a channel which is not an integer.
  function automatic float_t decode_channel(number_e number, texel_field_t field, logic srgb,
                                            logic [31:0] word);
    /*verilator no_inline_task*/
    logic [23:0] code;
    if (number != NumberUnorm) begin
      return texel_channel_pkg::convert_field(number, field, 1'b0, {word, word}, word);
    end
    code = 24'(word >> field.start[4:0] & largest_code(field.width));
    if (srgb) code = 24'(texel_channel_pkg::SrgbToLinear[code[7:0]]);
    return float_from_unorm(code, srgb ? 16 : 32'(field.width));
  endfunction
endpackage

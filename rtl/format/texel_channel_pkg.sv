// From a field of an element to its channel.
package texel_channel_pkg;
  import rastrum_pkg::*;
  import float_pkg::*;
  import texel_format_pkg::texel_field_t;

  function automatic logic [15:0] srgb_curve(int code);
    return 16'($rtoi(65535.0 * (code <= 10 ? code / 255.0 / 12.92
                                           : ((code / 255.0 + 0.055) / 1.055) ** 2.4) + 0.5));
  endfunction

  function automatic logic [255:0][15:0] srgb_table();
    for (int code = 0; code < 256; code++) srgb_table[code] = srgb_curve(code);
  endfunction

  localparam logic [255:0][15:0] SrgbToLinear = srgb_table();

  function automatic logic [31:0] channel_one(number_e number);
    if (number == NumberUnorm) return 32'hff_0000;
    return number == NumberUint || number == NumberSint ? 1 : FloatOne;
  endfunction

  function automatic float_t float_from_snorm(int value, logic [4:0] size_bits);
    logic [23:0] size, one;
    one  = ~(24'hff_ffff << size_bits);
    size = 24'(value < 0 ? -value : value);
    return {value < 0, 31'b0} | float_from_unorm(size > one ? one : size, 32'(size_bits));
  endfunction

  // UNORM fields have 1, 2 or 16 bits here, unless they are sRGB.
  function automatic logic [31:0] convert_field(number_e number, texel_field_t field, logic srgb,
                                                logic [63:0] low, logic [31:0] high);
    /*verilator no_inline_task*/
    logic [31:0] word, top, stored;
    logic [4:0] spare;
    int extended;
    word = field.start >= 64 ? high : field.start >= 32 ? low[63:32] : low[31:0];
    top = word << 5'(-field.start - field.width);
    spare = 5'(-field.width);
    stored = top >> spare;
    extended = signed'(top) >>> spare;
    if (number == NumberUnorm) begin
      if (srgb) return {8'b0, SrgbToLinear[stored[7:0]], 8'b0};
      if (field.width == 16) return stored << 8;
      return {8'b0, field.width == 1 ? {8{stored[0]}} : {4{stored[1:0]}}, 16'b0};
    end
    if (field.width == 32 || number == NumberUint) return stored;
    if (number == NumberSint) return extended;
    if (number == NumberSnorm) return float_from_snorm(extended, ~spare);
    // The shared exponent's bias is 15, and its mantissas have 9 fraction bits.
    if (field.width == 9) return float_from_magnitude(1'b0, stored, 15 + 9 - 32'(word[31:27]));
    // Floats of 11 and 10 bits are the top of a half without its sign.
    return float_from_half(16'(field.width == 16 ? stored : stored << spare >> 17));
  endfunction
endpackage

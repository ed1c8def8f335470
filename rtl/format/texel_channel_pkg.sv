// From a field of an element to its channel.
package texel_channel_pkg;
  import rastrum_pkg::*;
  import float_pkg::*;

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

  // The field lies `raise` bits below the top of `word`, and has `spare` bits fewer than a word.
  // Of the UNORM fields, those of 8 bits come here only as sRGB, and others only below 4 bits.
  function automatic logic [31:0] convert_field(number_e number, logic [31:0] word,
                                                logic [4:0] raise, logic [4:0] spare);
    /*verilator no_inline_task*/
    logic [31:0] stored;
    int extended;
    stored   = word << raise >> spare;
    extended = signed'(word << raise) >>> spare;
    if (number == NumberUnorm) begin
      if (spare == 5'(32 - 8)) return {8'b0, SrgbToLinear[stored[7:0]], 8'b0};
      return {8'b0, spare == 5'(32 - 1) ? {8{stored[0]}} : {4{stored[1:0]}}, 16'b0};
    end
    if (spare == 0 || number == NumberUint) return stored;
    if (number == NumberSint) return extended;
    if (number == NumberSnorm) return float_from_snorm(extended, ~spare);
    // The shared exponent's bias is 15, and its mantissas have 9 fraction bits.
    if (spare == 5'(32 - 9)) return float_from_magnitude(1'b0, stored, 15 + 9 - 32'(word[31:27]));
    // Floats of 11 and 10 bits are the top of a half without its sign.
    return float_from_half(16'(spare == 16 ? stored : stored << spare >> 17));
  endfunction
endpackage

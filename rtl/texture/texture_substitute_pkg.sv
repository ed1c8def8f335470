// What stands in for a texel before the filter: the border, a size, or the result of a comparison.
package texture_substitute_pkg;
  import rastrum_pkg::*;
  import float_pkg::*;
  import texel_format_pkg::*;
  import texture_pkg::*;

  function automatic logic [31:0] to_channel(float_t value, logic [4:0] precision);
    /*verilator no_inline_task*/
    return 32'(float_to_unorm(value, 32'(precision))) << 5'd24 - precision;
  endfunction

  // The border, clamped to the channel's range. A NaN counts as a large number there.
  function automatic logic [31:0] border_channel(format_e format, number_e number, logic srgb,
                                                 logic unsigned_float, logic [1:0] channel,
                                                 logic [31:0] border);
    /*verilator no_inline_task*/
    logic [ 4:0] width;
    logic [31:0] limit;
    if (number == NumberUnorm) return to_channel(border, fixed_precision(format, srgb, channel));
    width = 5'(texel_field(format, channel));
    if (number != NumberSnorm && width == 0) return border;
    limit = ~(32'hffff_ffff << width);
    if (number == NumberUint) return border < limit ? border : limit;
    if (number == NumberSint) return clamp_int(border, ~(limit >> 1), limit >> 1);
    if (number == NumberFloat && border[31] && (width < 16 || unsigned_float)) return 0;
    // Each narrow float ends one step below 2^16.
    limit = 32'h4780_0000 - (32'h0080_0000 >> (width == 16 ? 10 : width == 9 ? 8 : width - 5));
    if (number == NumberSnorm) limit = FloatOne;
    return float_absolute(border) < limit ? border : border & FloatSign | limit;
  endfunction

  // 1 if the reference passes against the texel. Only not_equal and always pass a NaN.
  function automatic logic [31:0] compare_texel(compare_e compare, logic fixed, logic [31:0] one,
                                                logic [31:0] left_side, logic [31:0] texel);
    /*verilator no_inline_task*/
    int left, right;
    logic [2:0] needs;
    left  = fixed ? left_side : float_rank(left_side);
    right = fixed ? texel : float_rank(texel);
    needs = {left > right, left == right, left < right};
    if (float_is_nan(left_side) || float_is_nan(texel)) needs = 3'b101;
    return (compare & needs) == needs ? one : 0;
  endfunction
endpackage

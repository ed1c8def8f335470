// The two stages of texel_decompress, for one texel. Between them, each channel has a word of
// operands: red and green in one half, blue and alpha in the other.
package texel_decompress_pkg;
  import rastrum_pkg::*;
  import texel_bptc_pkg::*;
  import texel_etc_pkg::*;
  import texel_s3tc_pkg::*;

  function automatic logic is_wide_element(format_e format);
    return format == FormatR16g16b16a16 || format == FormatR32g32 || format == FormatR32g32b32a32;
  endfunction

  function automatic void select_operands(format_e format, logic is_signed, logic [63:0] low,
                                          logic [63:0] high, logic [3:0] texel,
                                          output logic [63:0] red_green,
                                          output logic [63:0] blue_alpha);
    /*verilator no_inline_task*/
    logic [31:0] red, green, blue, alpha;
    logic is_hole;
    {red, green} = 0;
    {blue, alpha} = 0;
    if (format <= FormatBc3) begin
      select_bc_color(format <= FormatBc1Rgba ? low : high, texel, format <= FormatBc1Rgba, red,
                      green, blue, is_hole);
      alpha = constant_ramp({8{!is_hole || format == FormatBc1Rgb}});
      if (format == FormatBc2) alpha = select_bc2_alpha(low, texel);
      if (format == FormatBc3) alpha = select_bc4(low, texel, 1'b0);
    end else if (format <= FormatBc5) begin
      red = select_bc4(low, texel, is_signed);
      if (format == FormatBc5) green = select_bc4(high, texel, is_signed);
    end else if (format >= FormatEacR11) begin
      red = select_eac(low, texel, 1'b1, is_signed);
      if (format == FormatEacRg11) green = select_eac(high, texel, 1'b1, is_signed);
    end else if (format >= FormatEtc1) begin
      select_etc2_color(format == FormatEtc2Rgba ? high : low, texel, format == FormatEtc2Rgba1,
                        red, green, blue, is_hole);
      alpha = is_hole ? 0 : 255;
      if (format == FormatEtc2Rgba) alpha = select_eac(low, texel, 1'b0, 1'b0);
    end
    red_green  = {green, red};
    blue_alpha = {alpha, blue};
    if (format == FormatBc6h) select_bc6h(low, high, texel, red_green, blue_alpha);
    if (format == FormatBc7) select_bc7(low, high, texel, red_green, blue_alpha);
  endfunction

  function automatic logic [63:0] combine_operands(format_e format, logic is_signed,
                                                   logic [63:0] red_green, logic [63:0] blue_alpha);
    /*verilator no_inline_task*/
    localparam logic [15:0] HalfOne = 16'h3c00;
    logic [31:0] red, green, blue, alpha;
    {green, red}  = red_green;
    {alpha, blue} = blue_alpha;
    if (format <= FormatBc3 || format == FormatBc7) begin
      return 64'({
        ramp_to_8_bits(alpha), ramp_to_8_bits(blue), ramp_to_8_bits(green), ramp_to_8_bits(red)
      });
    end
    if (format <= FormatBc5) begin
      return 64'({ramp_to_16_bits(green, is_signed), ramp_to_16_bits(red, is_signed)});
    end
    if (format >= FormatEacR11) begin
      return 64'({sum_to_16_bits(green, is_signed), sum_to_16_bits(red, is_signed)});
    end
    if (format >= FormatEtc1) begin
      return 64'({
        sum_to_8_bits(alpha), sum_to_8_bits(blue), sum_to_8_bits(green), sum_to_8_bits(red)
      });
    end
    return {
      HalfOne,
      bc6h_half(blue, bc6h_blend_t'(alpha), is_signed),
      bc6h_half(green, bc6h_blend_t'(alpha), is_signed),
      bc6h_half(red, bc6h_blend_t'(alpha), is_signed)
    };
  endfunction
endpackage

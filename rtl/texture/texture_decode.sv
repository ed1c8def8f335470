// From the elements of a probe to channels. Two stages that never stall: decompress, and unpack.
module texture_decode
  import rastrum_pkg::*;
  import texture_pkg::*;
  import texture_block_pkg::*;
  import texture_format_pkg::*;
(
    input  logic                               clk_i,
    input  logic                               rst_ni,
    input  logic                               valid_i,
    input  blend_t                             blend_i,
    input  logic        [ProbeTexels-1:0][3:0] in_block_i,
    input  lane_words_t [ProbeTexels-1:0]      elements_i,
    output logic                               valid_o,
    output probe_mode_t                        mode_o,
    output weights_t    [3:0]                  weights_o,
    output channels_t                          channels_o
);
  function automatic logic [31:0] decode(format_e format, logic [63:0] low, logic [63:0] high,
                                         logic [3:0] texel);
    /*verilator no_inline_task*/
    logic [23:0] color;
    if (format == FormatB5g5r5a1) return {{16{low[15]}}, low[15:0]};
    if (format == FormatEtc1) return decode_etc1(low, texel);
    if (format == FormatBc1Rgb || format == FormatBc1Rgba) return decode_bc_color(low, texel, 1'b1);
    color = 24'(decode_bc_color(high, texel, 1'b0));
    if (format == FormatBc2) return {decode_bc2_alpha(low, texel), color};
    return {decode_bc3_alpha(low, texel), color};
  endfunction

  logic valid_q;
  blend_t blend_q;
  logic [ProbeTexels-1:0][31:0] words_q;

  always_ff @(posedge clk_i) begin
    if (valid_q) begin
      mode_o <= blend_q.mode;
      weights_o <= blend_q.weights;
      for (int channel = 0; channel < 4; channel++) begin
        automatic channel_field_t field = channel_field(blend_q.mode.format, 2'(channel));
        automatic logic [4:0] raise = 5'(8'd32 - field.shift - field.width);
        automatic logic [31:0] mask = 32'hff_ffff & ~(32'hff_ffff >> field.width);
        automatic logic [4:0] again = field.width < 8 ? 5'(field.width) : 24;
        automatic logic [31:0] missing = channel == 3 && field.width == 0 ? 32'hff_0000 : 0;
        for (int texel = 0; texel < ProbeTexels; texel++) begin
          automatic logic [31:0] top = words_q[texel] << raise >> 8 & mask;
          channels_o[channel][texel] <= top | top >> again | missing;
        end
        if (is_srgb(blend_q.mode.srgb, field.width, 2'(channel))) begin
          for (int texel = 0; texel < ProbeTexels; texel++) begin
            channels_o[channel][texel] <=
                32'(srgb_to_linear(8'(words_q[texel] << raise >> 24))) << 8;
          end
        end
        if (blend_q.on_border != 0) begin
          for (int texel = 0; texel < ProbeTexels; texel++) begin
            if (blend_q.on_border[texel]) channels_o[channel][texel] <= blend_q.border[channel];
          end
        end
      end
    end
    valid_o <= rst_ni && valid_q;

    if (valid_i) begin
      automatic format_e format = blend_i.mode.format;
      blend_q <= blend_i;
      for (int texel = 0; texel < ProbeTexels; texel++) words_q[texel] <= elements_i[texel][0];
      if (surface_pkg::is_compressed(format) || format == FormatB5g5r5a1) begin
        for (int texel = 0; texel < ProbeTexels; texel++) begin
          words_q[texel] <=
              decode(format, elements_i[texel][1:0], elements_i[texel][3:2], in_block_i[texel]);
        end
      end
    end
    valid_q <= rst_ni && valid_i;
  end
endmodule

// From the elements of a probe to channels. Two stages that never stall: widen, and unpack.
module texture_decode
  import rastrum_pkg::*;
  import texture_pkg::*;
  import texture_cache_pkg::*;
  import texture_format_pkg::*;
(
    input  logic                               clk_i,
    input  logic                               rst_ni,
    input  logic                               valid_i,
    input  blend_t                             blend_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  lane_words_t [ProbeTexels-1:0]      elements_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic                               valid_o,
    output probe_mode_t                        mode_o,
    output weights_t    [3:0]                  weights_o,
    output channels_t                          channels_o
);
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
      if (format == FormatB5g5r5a1) begin
        for (int texel = 0; texel < ProbeTexels; texel++) begin
          words_q[texel] <= {{16{elements_i[texel][0][15]}}, elements_i[texel][0][15:0]};
        end
      end
    end
    valid_q <= rst_ni && valid_i;
  end
endmodule

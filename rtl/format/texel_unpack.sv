// From uncompressed elements to channels: UNORM at the top of 24 bits, integers as their value, and
// the rest as binary32. TexelUnpackCycles of latency; never stalls. A compressed format stands for
// its decompressed one.
module texel_unpack
  import rastrum_pkg::*;
  import texel_format_pkg::*;
  import texel_channel_pkg::*;
#(
    parameter int Texels = 16
) (
    input  logic                              clk_i,
    input  logic                              rst_ni,
    input  logic                              valid_i,
    input  format_e                           format_i,
    input  number_e                           number_i,
    input  logic                              srgb_i,
    input  element_t [Texels-1:0]             elements_i,
    output logic                              valid_o,
    output logic     [3:0][Texels-1:0][31:0] channels_o   // By channel, then texel.
);
  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic number_e number = effective_number(format_i, number_i);
      for (int channel = 0; channel < 4; channel++) begin
        automatic texel_field_t field = texel_field(format_i, 2'(channel));
        automatic logic srgb = is_srgb_field(srgb_i, field.width, 2'(channel));
        automatic logic is_plain = number == NumberUnorm && field.width >= 4 && !srgb;
        if (field.width == 0 || is_plain && field.start < 32) begin
          automatic logic [4:0] raise = 5'(-field.start - field.width);
          automatic logic [31:0] mask = 32'hff_ffff & ~(32'hff_ffff >> field.width);
          automatic logic [4:0] again = field.width < 8 ? 5'(field.width) : 24;
          automatic logic [31:0] missing = channel == 3 && mask == 0 ? channel_one(number) : 0;
          for (int texel = 0; texel < Texels; texel++) begin
            automatic logic [31:0] top = elements_i[texel][0] << raise >> 8 & mask;
            channels_o[channel][texel] <= top | top >> again | missing;
          end
        end else begin
          // A channel lies in one of the first two words, or in the word of its own number.
          for (int texel = 0; texel < Texels; texel++) begin
            channels_o[channel][texel] <= convert_field(number, field, srgb, elements_i[texel][1:0],
                                                        elements_i[texel][channel]);
          end
        end
      end
    end
    valid_o <= rst_ni && valid_i;
  end
endmodule

// From blocks to elements of decompressed_format(format_i). Uncompressed elements pass through.
// TexelDecompressCycles of latency; never stalls. Words beyond an element's size keep old values.
module texel_decompress
  import rastrum_pkg::*;
  import texel_format_pkg::*;
  import texel_block_pkg::*;
#(
    parameter int Texels = 16
) (
    input  logic                       clk_i,
    input  logic                       rst_ni,
    input  logic                       valid_i,
    input  format_e                    format_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  number_e                    number_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  element_t [Texels-1:0]      blocks_i,
    input  logic     [Texels-1:0][3:0] in_block_i,  // 4 y + x.
    output logic                       valid_o,
    output element_t [Texels-1:0]      elements_o
);
  function automatic logic [31:0] decode(format_e format, logic [63:0] low, logic [63:0] high,
                                         logic [3:0] texel);
    /*verilator no_inline_task*/
    logic [23:0] color;
    if (format == FormatEtc1) return decode_etc1(low, texel);
    if (format == FormatBc1Rgb) return decode_bc_color(low, texel, 1'b1) | 32'hff00_0000;
    if (format == FormatBc1Rgba) return decode_bc_color(low, texel, 1'b1);
    color = 24'(decode_bc_color(high, texel, 1'b0));
    if (format == FormatBc2) return {decode_bc2_alpha(low, texel), color};
    return format == FormatBc3 ? {decode_bc3_alpha(low, texel), color} : 0;
  endfunction

  logic valid_q;
  element_t [Texels-1:0] elements_q;

  always_ff @(posedge clk_i) begin
    if (valid_q) elements_o <= elements_q;
    valid_o <= rst_ni && valid_q;
    if (valid_i) begin
      elements_q <= blocks_i;
      if (surface_pkg::is_compressed(format_i)) begin
        for (int i = 0; i < Texels; i++) begin
          elements_q[i] <= 128'(decode(format_i, blocks_i[i][1:0], blocks_i[i][3:2], in_block_i[i]));
        end
      end
    end
    valid_q <= rst_ni && valid_i;
  end
endmodule

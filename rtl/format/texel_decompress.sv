// From blocks to elements of decompressed_format(format_i). Uncompressed elements pass through.
// TexelDecompressCycles stages that never stall: select each channel's operands from the block, and
// combine them. Words beyond an element's size keep old values.
module texel_decompress
  import rastrum_pkg::*;
  import texel_format_pkg::*;
  import texel_decompress_pkg::*;
#(
    parameter int Texels = 16
) (
    input  logic                       clk_i,
    input  logic                       rst_ni,
    input  logic                       valid_i,
    input  format_e                    format_i,
    input  number_e                    number_i,
    input  element_t [Texels-1:0]      blocks_i,
    input  logic     [Texels-1:0][3:0] in_block_i,  // 4 y + x.
    output logic                       valid_o,
    output element_t [Texels-1:0]      elements_o
);
  logic valid_q, is_signed_q;
  format_e format_q;
  element_t [Texels-1:0] operands_q;

  always_ff @(posedge clk_i) begin
    if (valid_q) begin
      for (int i = 0; i < Texels; i++) elements_o[i][0] <= operands_q[i][0];
      if (surface_pkg::is_compressed(format_q)) begin
        for (int i = 0; i < Texels; i++) begin
          elements_o[i][1:0] <=
              combine_operands(format_q, is_signed_q, operands_q[i][1:0], operands_q[i][3:2]);
        end
      end else if (is_wide_element(format_q)) elements_o <= operands_q;
    end
    valid_o <= rst_ni && valid_q;

    if (valid_i) begin
      automatic logic is_signed =
          format_i == FormatBc6h ? number_i != NumberUnsignedFloat : number_i == NumberSnorm;
      format_q <= format_i;
      is_signed_q <= is_signed;
      for (int i = 0; i < Texels; i++) operands_q[i][0] <= blocks_i[i][0];
      if (surface_pkg::is_compressed(format_i)) begin
        for (int i = 0; i < Texels; i++) begin
          automatic logic [63:0] low, high;
          select_operands(format_i, is_signed, blocks_i[i][1:0], blocks_i[i][3:2], in_block_i[i],
                          low, high);
          operands_q[i][1:0] <= low;
          operands_q[i][3:2] <= high;
        end
      end else if (is_wide_element(format_i)) operands_q <= blocks_i;
    end
    valid_q <= rst_ni && valid_i;
  end
endmodule

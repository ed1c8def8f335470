// Knows which blocks of memory a store holds, one to a bank. A miss replaces the least recently
// used bank, which no draw in flight can need, as there are no more draws than banks. A block
// larger than a bank has the store to itself.
// needs_flush_o is combinational; the answer to a look-up comes in the next cycle.
module store_banks
  import rastrum_pkg::*;
  import shader_pkg::*;
#(
    parameter int Lines = 4
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic        [25:0] line_i,
    input  line_count_t        count_i,
    output logic               needs_flush_o,
    input  logic               flush_i,
    input  logic               look_up_i,
    input  logic               answer_i,
    output bank_t              bank_o,
    output logic               held_o
);
  /*verilator inline_module*/
  line_count_t counts_q[ShaderDraws];
  logic [25:0] last_line_q, unused_tag;
  logic exclusive_q, hit, unused_evicts, oversized;

  cache_tags #(
      .Ways(ShaderDraws)
  ) u_tags (
      .clk_i,
      .rst_ni,
      .invalidate_i(flush_i),
      .look_up_i(look_up_i && count_i != 0),
      .set_i(1'b0),
      .tag_i(line_i),
      .hit_o(hit),
      .way_o(bank_o),
      .evicts_o(unused_evicts),
      .evicted_tag_o(unused_tag)
  );

  assign oversized = count_i > line_count_t'(Lines / ShaderDraws);
  assign needs_flush_o = count_i != 0 && (exclusive_q ? line_i != last_line_q : oversized);
  assign held_o = count_i == 0 || hit && counts_q[bank_o] >= count_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || flush_i) begin
      exclusive_q <= 1'b0;
    end else if (answer_i) begin
      if (!held_o) begin
        FitsTheStore_A : assert (count_i <= line_count_t'(Lines));
        counts_q[bank_o] <= count_i;
        last_line_q <= line_i;
        if (oversized) exclusive_q <= 1'b1;
      end
    end
  end
endmodule

// The lines of the L2 cache: an SRAM with two ports, each of which reads a line into its register
// or writes part of one. The ports never use the same line in one cycle.
module l2_data
  import rastrum_pkg::*;
  import axi_pkg::*;
  import l2_pkg::*;
(
    input  logic           clk_i,
    input  l2_slot_t       front_slot_i,
    input  logic           front_read_i,
    output read_reply_t    front_line_o,
    input  logic           update_i,
    /* verilator lint_off UNUSEDSIGNAL */  // The slot stands for its address.
    input  write_request_t update_line_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  l2_slot_t       back_slot_i,
    input  logic           back_read_i,
    output read_reply_t    back_line_o,
    input  logic           fill_i,
    input  axi_beat_t      fill_beat_i,
    input  axi_data_t      fill_data_i
);
  /*verilator inline_module*/
  localparam int BeatBytes = DataBits / 8;

  logic [LineBytes-1:0][7:0] lines[2**$bits(l2_slot_t)];

  always_ff @(posedge clk_i) begin
    if (front_read_i) front_line_o <= lines[front_slot_i];
    if (back_read_i) back_line_o <= lines[back_slot_i];
    if (fill_i) begin
      for (int beat = 0; beat < LineBeats; beat++) begin
        if (int'(fill_beat_i) == beat) lines[back_slot_i][BeatBytes*beat+:BeatBytes] <= fill_data_i;
      end
    end
    if (update_i) begin
      // Synthesis turns this merge into byte enables. A write for each byte would simulate slowly.
      automatic logic [LineBytes-1:0][7:0] line = lines[front_slot_i];
      for (int i = 0; i < LineBytes; i++) begin
        if (update_line_i.byte_mask[i]) line[i] = update_line_i[8*i+:8];
      end
      lines[front_slot_i] <= line;
    end
  end
endmodule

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

  for (genvar beat = 0; beat < LineBeats; beat++) begin : g_beat
    logic [BeatBytes-1:0][7:0] words[2**$bits(l2_slot_t)];

    always_ff @(posedge clk_i) begin
      if (front_read_i) front_line_o[DataBits*beat+:DataBits] <= words[front_slot_i];
      if (back_read_i) back_line_o[DataBits*beat+:DataBits] <= words[back_slot_i];
      if (fill_i && fill_beat_i == beat) words[back_slot_i] <= fill_data_i;
      if (update_i) begin
        for (int i = 0; i < BeatBytes; i++) begin
          if (update_line_i.byte_mask[BeatBytes*beat+i]) begin
            words[front_slot_i][i] <= update_line_i[DataBits*beat+8*i+:8];
          end
        end
      end
    end
  end
endmodule

// The queue behind every stream. A producer claims a place when it starts an item, and pushes the
// item in that cycle or any later one, so the stages between never stall. A pushed item is offered
// in the next cycle; a place that is popped can be claimed in the next cycle.
// Every output comes straight from registers.
module stream_queue #(
    parameter type item_t = logic,
    parameter int  Depth  = 2
) (
    input  logic  clk_i,
    input  logic  rst_ni,
    output logic  room_o,
    input  logic  claim_i,
    input  logic  push_i,
    input  item_t item_i,
    output logic  valid_o,
    input  logic  ready_i,
    output item_t item_o
);
  /*verilator inline_module*/
  localparam int CountBits = $clog2(Depth + 1);
  localparam int IndexBits = Depth > 1 ? $clog2(Depth) : 1;
  localparam logic [IndexBits-1:0] LastIndex = IndexBits'(Depth - 1);

  // item_o is the memory's read register, with a bypass for when the memory is empty.
  item_t items[Depth];
  logic [IndexBits-1:0] read_q, write_q;
  logic [CountBits-1:0] stored_q, claimed_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {valid_o, read_q, write_q, stored_q, claimed_q} <= '0;
      room_o <= 1'b1;
    end else if (claim_i || push_i || (valid_o && ready_i)) begin
      automatic logic pops = valid_o && ready_i;
      automatic logic advances = pops || !valid_o;
      automatic logic loads = advances && stored_q != 0;
      automatic logic stores = push_i && (loads || !advances);
      automatic logic [CountBits-1:0] claimed = claimed_q + CountBits'(claim_i) - CountBits'(pops);
      NeverOverflows_A : assert (!claim_i || room_o);
      if (loads) begin
        item_o <= items[read_q];
        read_q <= read_q == LastIndex ? '0 : read_q + 1'b1;
      end else if (advances && push_i) begin
        item_o <= item_i;
      end
      if (stores) begin
        items[write_q] <= item_i;
        write_q <= write_q == LastIndex ? '0 : write_q + 1'b1;
      end
      if (advances) valid_o <= loads || push_i;
      stored_q <= stored_q + CountBits'(stores) - CountBits'(loads);
      claimed_q <= claimed;
      room_o <= claimed != CountBits'(Depth);
    end
  end
endmodule

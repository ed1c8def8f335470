// Writes input beats into the next free slot, one a cycle, and offers each warp as it closes. A
// token or an empty warp takes a slot too. inputs_ready_o depends combinationally on inputs_i.
// Each slot that closes takes its share of local memory, so there must be room for that too.
module warp_loader
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                layout_valid_i,
    output logic                layout_ready_o,
    input  logic          [7:0] input_count_i,
    input  logic                local_room_i,
    output logic                closes_o,
    input  logic                inputs_valid_i,
    output logic                inputs_ready_o,
    input  token_e              token_i,
    input  logic          [3:0] lanes_i,
    input  logic                closes_warp_i,
    output logic                write_o,
    output slot_place_t         place_o,
    input  logic                slot_freed_i,
    output logic                warp_valid_o,
    input  logic                warp_ready_i,
    output warp_t               warp_o
);
  /*verilator inline_module*/
  localparam int CountBits = $clog2(ShaderWarps + 1);

  logic [CountBits-1:0] free_q;
  slot_t slot_q;
  logic [3:0] quads_q;
  logic [7:0] input_q;
  threads_t lanes_q;
  warp_t closed_q;
  logic push_q, offered, completes, unused_room;

  assign offered = inputs_valid_i && layout_valid_i && free_q != 0 && local_room_i;
  // A token waits a cycle for the warp that it closes.
  assign inputs_ready_o = offered && (token_i == TokenData || quads_q == 0);
  assign layout_ready_o = inputs_ready_o && token_i != TokenData;
  assign write_o = offered && token_i == TokenData && !closes_warp_i;
  assign place_o = '{slot_q, quads_q, local_word_t'({input_q, 2'b0})};
  assign completes = input_q + 1'b1 >= input_count_i;
  assign closes_o = offered && (!write_o || completes && quads_q == 4'(WarpQuads - 1));

  always_ff @(posedge clk_i) begin
    if (offered) begin
      automatic threads_t lanes = lanes_q;
      automatic logic [4:0] quads = 5'(quads_q);
      if (write_o) begin
        if (input_q == 0) lanes |= threads_t'(lanes_i) << {quads_q, 2'b0};
        quads += 5'(completes);
        input_q <= completes ? '0 : input_q + 1'b1;
      end else begin
        ClosesBetweenQuads_A : assert (input_q == 0 || !rst_ni);
      end
      if (closes_o) begin
        closed_q <= '{quads == 0 ? token_i : TokenData, slot_q, quads, lanes};
        slot_q   <= next_slot(slot_q);
      end
      lanes_q <= closes_o ? '0 : lanes;
      quads_q <= closes_o ? '0 : quads[3:0];
    end
    push_q <= closes_o;
    free_q <= free_q + CountBits'(slot_freed_i) - CountBits'(closes_o);
    if (!rst_ni) begin
      free_q <= CountBits'(ShaderWarps);
      lanes_q <= '0;
      {slot_q, quads_q, input_q, push_q} <= '0;
    end
  end

  fifo #(
      .item_t(warp_t),
      .Depth (ShaderWarps)
  ) u_closed (
      .clk_i,
      .rst_ni,
      .room_o (unused_room),
      .push_i (push_q),
      .item_i (closed_q),
      .valid_o(warp_valid_o),
      .ready_i(warp_ready_i),
      .item_o (warp_o)
  );
endmodule

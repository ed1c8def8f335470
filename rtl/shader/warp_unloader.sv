// Reads the outputs of finished warps, a beat a cycle, and frees their slots.
module warp_unloader
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           finished_valid_i,
    input  finished_warp_t finished_i,
    output logic           read_o,
    output column_place_t  place_o,
    input  column_t        column_i,
    output logic           slot_freed_o,
    output logic           outputs_valid_o,
    input  logic           outputs_ready_i,
    output quad_beat_t     outputs_o
);
  /*verilator inline_module*/
  finished_warp_t head;
  logic head_valid, room, unused_room, is_empty, ends_quad, masks_q, push_q;
  logic [3:0] quad_q, lanes_q, components_q;
  logic [4:0] output_q;
  token_e token_q;
  quad_beat_t beat_q;

  fifo #(
      .item_t(finished_warp_t),
      .Depth (ShaderWarps)
  ) u_finished (
      .clk_i,
      .rst_ni,
      .room_o (unused_room),
      .push_i (finished_valid_i),
      .item_i (finished_i),
      .valid_o(head_valid),
      .ready_i(slot_freed_o),
      .item_o (head)
  );

  assign is_empty = head.warp.token == TokenData && head.warp.quads == 0;
  assign read_o = head_valid && room && !is_empty;
  assign place_o = '{head.warp.slot, quad_q, head.outputs.base + {output_q, 2'b0}};
  assign ends_quad = output_q + 1'b1 == head.outputs.count;
  assign slot_freed_o = head_valid && is_empty || read_o
      && (head.warp.token != TokenData || ends_quad && 5'(quad_q) + 1'b1 == head.warp.quads);

  always_ff @(posedge clk_i) begin
    if (masks_q) begin
      for (int component = 0; component < 4; component++) begin
        for (int lane = 0; lane < 4; lane++) begin
          beat_q.value[component][lane] <= column_i[component][lane]
              & {32{components_q[component] && lanes_q[lane]}};
        end
      end
      {beat_q.closes_warp, beat_q.lanes, beat_q.token} <= {1'b0, lanes_q, token_q};
    end
    if (read_o) begin
      token_q <= head.warp.token;
      lanes_q <= head.warp.lanes[{quad_q, 2'b0}+:4];
      components_q <= head.outputs.components[output_q];
      quad_q <= slot_freed_o ? '0 : quad_q + 4'(ends_quad);
      output_q <= slot_freed_o || ends_quad ? '0 : output_q + 1'b1;
    end
    push_q  <= masks_q;
    masks_q <= read_o;
    if (!rst_ni) {quad_q, output_q, masks_q, push_q} <= '0;
  end

  stream_queue #(
      .item_t(quad_beat_t),
      .Depth (ShaderCoreOutputsDepth)
  ) u_outputs (
      .clk_i,
      .rst_ni,
      .room_o (room),
      .claim_i(read_o),
      .push_i (push_q),
      .item_i (beat_q),
      .valid_o(outputs_valid_o),
      .ready_i(outputs_ready_i),
      .item_o (outputs_o)
  );
endmodule

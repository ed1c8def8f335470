// Reads the outputs of finished warps, a beat a cycle, and frees their slots. With counted outputs
// it pauses after the first beat of a quad, whose counts say how many more there are.
module warp_unloader
  import rastrum_pkg::*;
  import shader_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           finished_valid_i,
    input  finished_warp_t finished_i,
    output logic           read_o,
    output logic           local_read_o,
    output slot_place_t    place_o,
    input  column_t        column_i,
    input  column_t        local_column_i,
    output logic           slot_freed_o,
    output logic           outputs_valid_o,
    input  logic           outputs_ready_i,
    output quad_beat_t     outputs_o
);
  /*verilator inline_module*/
  finished_warp_t head;
  logic head_valid, room, unused_room, reads, ends_quad, masks_q, push_q;
  logic counted, counting_q, is_local_q;
  logic [3:0] quad_q, lanes_q, kept_lanes_q, components_q;
  logic [10:0] output_q, most_q;
  logic [10:0] counts_q[4];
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

  always_comb begin
    logic skips;
    {reads, skips, counted, ends_quad, slot_freed_o, read_o, local_read_o} = '0;
    if (head_valid && !counting_q) begin
      if (head.warp.token != TokenData) begin
        {reads, slot_freed_o} = {2{room}};
      end else if (head.warp.quads == 0) begin
        slot_freed_o = 1'b1;
      end else begin
        counted = head.outputs.counted;
        skips = counted && output_q != 0 && most_q == 0;
        reads = room && !skips;
        ends_quad = skips || reads && (counted ? output_q != 0 && output_q == most_q
                                               : output_q + 1'b1 == head.outputs.count);
        slot_freed_o = ends_quad && 5'(quad_q) + 1'b1 == head.warp.quads;
        local_read_o = reads && head.outputs.is_local;
        read_o = reads && !head.outputs.is_local;
      end
    end
  end
  assign place_o = '{head.warp.slot, quad_q, head.outputs.base + {output_q[9:0], 2'b0}};

  function automatic logic [31:0] word_read(logic [1:0] component, logic [1:0] lane);
    return is_local_q ? local_column_i[component][lane] : column_i[component][lane];
  endfunction

  always_ff @(posedge clk_i) begin
    if (masks_q) begin
      for (int component = 0; component < 4; component++) begin
        for (int lane = 0; lane < 4; lane++) begin
          beat_q.value[component][lane] <= word_read(2'(component), 2'(lane))
              & {32{components_q[component] && kept_lanes_q[lane]}};
        end
      end
      {beat_q.closes_warp, beat_q.lanes, beat_q.token} <= {1'b0, lanes_q, token_q};
    end
    if (counting_q) begin
      automatic logic [10:0] most = '0;
      for (int lane = 0; lane < 4; lane++) begin
        automatic logic [31:0] count = word_read(0, 2'(lane));
        if (count >= 32'(head.outputs.count)) count = 32'(head.outputs.count) - 1;
        if (!lanes_q[lane]) count = 0;
        if (11'(count) > most) most = 11'(count);
        counts_q[lane] <= 11'(count);
        beat_q.value[0][lane] <= count;
      end
      most_q <= most;
    end
    counting_q <= 1'b0;
    if (reads) begin
      token_q <= head.warp.token;
      is_local_q <= local_read_o;
      {lanes_q, kept_lanes_q} <= {2{head.warp.lanes[{quad_q, 2'b0}+:4]}};
      components_q <= head.outputs.components[6'(output_q)];
      if (counted) begin
        for (int lane = 0; lane < 4; lane++) kept_lanes_q[lane] <= counts_q[lane] >= output_q;
        components_q <= {4{output_q != 0}};
        counting_q   <= output_q == 0;
      end
      output_q <= output_q + 1'b1;
    end
    if (ends_quad || slot_freed_o) begin
      quad_q   <= slot_freed_o ? '0 : quad_q + 1'b1;
      output_q <= '0;
    end
    push_q  <= masks_q;
    masks_q <= reads;
    if (!rst_ni) {quad_q, output_q, masks_q, push_q, counting_q} <= '0;
  end

  stream_queue #(
      .item_t(quad_beat_t),
      .Depth (ShaderCoreOutputsDepth)
  ) u_outputs (
      .clk_i,
      .rst_ni,
      .room_o (room),
      .claim_i(reads),
      .push_i (push_q),
      .item_i (beat_q),
      .valid_o(outputs_valid_o),
      .ready_i(outputs_ready_i),
      .item_o (outputs_o)
  );
endmodule

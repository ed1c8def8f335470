// Turns one reference a cycle into points, lines and triangles. A miss or a token takes an item
// of `loaded`, whose state also serves the hits after it. Closing a loop takes one more cycle.
// The ready outputs depend combinationally on the reference and on `loaded`.
module primitive_builder
  import rastrum_pkg::*;
  import assembly_pkg::*;
(
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  logic                      references_valid_i,
    output logic                      references_ready_o,
    input  token_e                    token_i,
    input  logic                      miss_i,
    input  vertex_handle_t            vertex_i,
    input  logic                      loaded_valid_i,
    output logic                      loaded_ready_o,
    input  primitive_assembly_state_t loaded_i,
    output vertex_handle_t            anchor_o,
    output logic                      assembled_valid_o,
    input  logic                      assembled_ready_i,
    output assembled_t                assembled_o,
    output counter_t                  primitives_count_o
);
  primitive_assembly_state_t state, state_q;
  vertex_handle_t oldest_q, previous_q;
  logic [1:0] held_q, vertex_count;  // held_q stops at 2.
  logic odd_q, room, is_token, takes_loaded, steps, closes_loop, completes, completed_q;
  assembled_t primitive_q;

  assign is_token = token_i != TokenData;
  assign takes_loaded = is_token || miss_i;
  assign steps = references_valid_i && room && (loaded_valid_i || !takes_loaded);

  always_comb begin
    {state, vertex_count, closes_loop, completes, references_ready_o, loaded_ready_o} = '0;
    if (steps) begin
      state = takes_loaded ? loaded_i : state_q;
      case (state.topology)
        TopologyPoints: vertex_count = 1;
        TopologyLines, TopologyLineLoop, TopologyLineStrip: vertex_count = 2;
        default: vertex_count = 3;
      endcase
      closes_loop = is_token && state.topology == TopologyLineLoop && held_q == 2;
      completes = is_token || held_q + 1'b1 >= vertex_count;
      references_ready_o = !closes_loop;
      loaded_ready_o = takes_loaded && !closes_loop;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {held_q, odd_q, anchor_o, primitives_count_o} <= '0;
    end else if (steps) begin
      automatic logic is_fan = state.topology == TopologyTriangleFan;
      automatic logic is_list = state.topology inside {TopologyLines, TopologyTriangles};
      automatic assembled_t built = '{
          token: closes_loop ? TokenData : token_i,
          position_slots: state.position_slots,
          varying_count: state.varying_count,
          provoking: state.provoking_first ? 2'(odd_q || is_fan) : vertex_count - 1'b1,
          vertex_count: vertex_count,
          vertices: {3{vertex_i}}
      };
      if (vertex_count == 2) built.vertices[1:0] = {closes_loop ? anchor_o : vertex_i, previous_q};
      if (vertex_count == 3) begin
        built.vertices[1:0] = odd_q ? {oldest_q, previous_q} :
            {previous_q, is_fan ? anchor_o : oldest_q};
      end
      if (built.token != TokenData) {built.provoking, built.vertex_count} = '0;
      else if (completes) primitives_count_o <= primitives_count_o + 1'b1;
      primitive_q <= built;

      if (is_token) begin
        {held_q, odd_q} <= '0;
      end else begin
        if (held_q == 0) anchor_o <= vertex_i;
        held_q <= is_list && completes ? '0 : held_q + 2'(held_q != 2);
        odd_q <= completes && !odd_q && state.topology == TopologyTriangleStrip;
        {oldest_q, previous_q} <= {previous_q, vertex_i};
        state_q <= state;
      end
    end
    completed_q <= rst_ni && completes;
  end

  stream_queue #(
      .item_t(assembled_t),
      .Depth (AssembledDepth)
  ) u_assembled (
      .clk_i,
      .rst_ni,
      .room_o (room),
      .claim_i(completes),
      .push_i (completed_q),
      .item_i (primitive_q),
      .valid_o(assembled_valid_o),
      .ready_i(assembled_ready_i),
      .item_o (assembled_o)
  );
endmodule

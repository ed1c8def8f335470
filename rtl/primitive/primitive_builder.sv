// Turns one reference a cycle into primitives. A miss or a token takes an item of `loaded`, whose
// state also serves the hits after it. A token that completes a primitive takes one more cycle.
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
    input  logic                      cut_i,
    input  logic                      next_instance_i,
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
  vertex_handle_t [8:0] recent_q;  // The latest vertex is number 0.
  logic [3:0] held, held_q;  // Vertices of this strip. After 15 comes 12, which keeps the winding.
  logic [31:0] id_q;
  logic room, is_token, ends, takes_loaded, steps, completes, queues, queued_q;
  assembled_t built_q;

  assign is_token = token_i != TokenData;
  assign ends = is_token || cut_i;
  assign takes_loaded = is_token || miss_i;
  assign steps = references_valid_i && room && (loaded_valid_i || !takes_loaded);

  always_comb begin
    {state, held, completes, queues, references_ready_o, loaded_ready_o} = '0;
    if (steps) begin
      state = takes_loaded ? loaded_i : state_q;
      held  = ends ? held_q : held_q == 15 ? 4'd12 : held_q + 1'b1;
      // The pieces of a polygon, and of a strip with adjacency, wait to learn which is the last.
      case (state.topology)
        TopologyPoints: completes = !ends;
        TopologyLines, TopologyLineStrip: completes = !ends && held >= 2;
        TopologyLineLoop: completes = held >= 2;
        // A quad's second half leaves with the reference after its first.
        TopologyQuads: completes = held >= 4 && held[1:0] <= (ends ? 0 : 1);
        TopologyQuadStrip: completes = held >= 4 && !(ends && held[0]);
        TopologyPolygon: completes = held >= (ends ? 3 : 4);
        TopologyLinesAdjacency, TopologyLineStripAdjacency: completes = !ends && held >= 4;
        TopologyTrianglesAdjacency: completes = !ends && held >= 6;
        TopologyTriangleStripAdjacency: completes = ends ? held >= 6 : held >= 8 && !held[0];
        default: completes = !ends && held >= 3;
      endcase
      queues = ends || completes;
      references_ready_o = !(is_token && completes);
      loaded_ready_o = takes_loaded && references_ready_o;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {held_q, id_q, anchor_o, primitives_count_o} <= '0;
    end else if (steps) begin
      automatic vertex_handle_t [9:0] back = ends ? {8'd0, recent_q} : {recent_q, vertex_i};
      automatic vertex_handle_t [5:0] v = '0;
      automatic heading_t heading = '0;
      automatic logic [1:0] first_provoking = '0;  // The corner, by the first-vertex convention.
      automatic logic is_whole = 1'b1;  // No more triangles share this id.
      automatic logic is_list = state.topology inside {
        TopologyLines, TopologyTriangles, TopologyLinesAdjacency, TopologyTrianglesAdjacency
      };
      if (completes) begin
        heading.vertex_count = 3;
        case (state.topology)
          TopologyPoints: {heading.vertex_count, v[0]} = {3'd1, back[0]};
          TopologyLines, TopologyLineStrip, TopologyLineLoop: begin
            v[1:0] = ends ? {anchor_o, back[0]} : {back[0], back[1]};
            {heading.vertex_count, heading.continues} = {3'd2, ends || held > 2};
          end
          TopologyTriangleFan: {first_provoking, v[2:0]} = {2'd1, back[0], back[1], anchor_o};
          TopologyQuads, TopologyQuadStrip: begin
            // The diagonal meets the provoking vertex, so that both halves have it.
            automatic vertex_handle_t a, b, c, d;
            {a, b, c, d} = held[0] ? back[4:1] : back[3:0];
            is_whole = ends || held[0];
            heading.inner_edges = is_whole ? 3'b100 : 3'b010;
            if (state.topology == TopologyQuadStrip) begin
              {first_provoking, v[2:0]} = is_whole ? {2'd0, d, b, a} : {2'd1, d, a, c};
            end else if (state.provoking_first) begin
              {heading.inner_edges, v[2:0]} = is_whole ? {3'b001, d, c, a} : {3'b100, c, b, a};
            end else begin
              v[2:0] = is_whole ? {d, c, b} : {d, b, a};
            end
          end
          TopologyPolygon: begin
            is_whole = ends;
            v[2:0] = ends ? {back[0], back[1], anchor_o} : {back[1], back[2], anchor_o};
            heading.inner_edges = {!ends, 1'b0, held > (ends ? 4'd3 : 4'd4)};
          end
          TopologyLinesAdjacency, TopologyLineStripAdjacency: begin
            v[3:0] = {back[0], back[1], back[2], back[3]};
            {heading.vertex_count, heading.continues} = {3'd4, held > 4};
          end
          TopologyTrianglesAdjacency: begin
            v = {back[0], back[1], back[2], back[3], back[4], back[5]};
            heading.vertex_count = 6;
          end
          TopologyTriangleStripAdjacency: begin
            automatic logic [3:0] oldest = ends ? 4'd5 + 4'(held[0]) : 4'd7;
            automatic logic [3:0] start = held - 1'b1 - oldest;
            automatic vertex_handle_t behind = back[start==0?oldest-4'd1 : oldest+4'd2];
            automatic vertex_handle_t ahead = back[oldest-(ends?4'd5 : 4'd6)];
            first_provoking = 2'(start[1]);
            v = {back[oldest-3], back[oldest-4], ahead, back[oldest-2], behind, back[oldest]};
            if (start[1]) v = {v[3], v[4], v[5], v[0], v[1], v[2]};
            heading.vertex_count = 6;
          end
          default: begin
            first_provoking = {1'b0, !held[0]};
            v[2:0] = !held[0] ? {back[0], back[2], back[1]} : {back[0], back[1], back[2]};
          end
        endcase
        // Only a geometry shader sees the neighbours.
        if (heading.vertex_count > 3 && state.emitted_shape == ShapeNone) begin
          v[2:0] = heading.vertex_count == 4 ? v[3:1] : {v[4], v[2], v[0]};
          heading.vertex_count >>= 1;
        end
        if (state.topology != TopologyPolygon) begin
          if (state.provoking_first) heading.provoking = first_provoking;
          else heading.provoking = 2'(heading.vertex_count - 1'b1);
        end
        if (is_whole) id_q <= id_q + 1'b1;
        primitives_count_o <= primitives_count_o + 1'b1;
      end else begin
        heading.token = token_i;
      end
      if (queues) built_q <= '{state: state, id: id_q, heading: heading, vertices: v};

      if (is_token || next_instance_i) id_q <= '0;
      held_q <= ends || (is_list && completes) ? '0 : held;
      if (!ends) begin
        if (held_q == 0) anchor_o <= vertex_i;
        recent_q <= back[8:0];
        state_q  <= state;
      end
    end
    queued_q <= rst_ni && queues;
  end

  stream_queue #(assembled_t, AssembledDepth) u_assembled (
      .clk_i, .rst_ni,
      .room_o(room), .claim_i(queues), .push_i(queued_q), .item_i(built_q),
      .valid_o(assembled_valid_o), .ready_i(assembled_ready_i), .item_o(assembled_o)
  );
endmodule

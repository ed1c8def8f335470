// Drops what is outside the view volume, and cuts what setup could not draw. A primitive that
// needs no cut takes a cycle for each beat, and one to decide.
// The inputs' ready signals depend combinationally on both inputs.
module clipper
  import rastrum_pkg::*;
  import float_pkg::*;
  import clip_pkg::*;
(
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               state_valid_i,
    output logic               state_ready_o,
    input  clipper_state_t     state_i,
    input  logic               positions_valid_i,
    output logic               positions_ready_o,
    input  primitive_beat_t    positions_i,
    output logic               primitives_valid_o,
    input  logic               primitives_ready_i,
    output clipped_primitive_t primitives_o,
    output counter_t           rejected_count_o,
    output counter_t           clipped_count_o
);
  typedef enum logic [1:0] {
    TakeBeats,
    Decide,
    Cut
  } phase_e;

  phase_e phase_q;
  logic [1:0] slot_q;
  token_e token_q;
  logic [2:0][3:0][31:0] positions_q;
  logic [2:0][MaxClipDistances-1:0][31:0] distances_q;
  outcode_t [2:0] outcodes_q;  // A corner that the shape lacks repeats the first.
  float_t [2:0] point_sizes_q;
  logic [12:0] layer_q;
  logic [2:0] flagged_edges_q, boundary;
  logic continues_q;
  logic [31:0] primitive_id_q;

  logic room, rejects, cuts, passes, piece_valid, piece_is_last, is_empty;
  logic piece_taken_q, piece_was_last_q, primitive_valid_q;
  clipped_vertex_t apex;
  /* verilator lint_off UNUSEDSIGNAL */
  clip_vertex_t second, third;  // Their distances stay behind.
  /* verilator lint_on UNUSEDSIGNAL */
  clipped_primitive_t primitive_q;

  assign positions_ready_o = phase_q == TakeBeats && positions_valid_i && state_valid_i;
  assign state_ready_o = positions_ready_o && positions_i.token != TokenData;

  always_comb begin
    {rejects, cuts, passes} = '0;
    if (phase_q == Decide) begin
      if (token_q == TokenData) begin
        rejects = (outcodes_q[0] & outcodes_q[1] & outcodes_q[2]) != 0 ||
            outcodes_q[0].not_finite || outcodes_q[1].not_finite || outcodes_q[2].not_finite;
        cuts = !rejects &&
            (outcodes_q[0].planes | outcodes_q[1].planes | outcodes_q[2].planes) != 0;
      end
      passes = !cuts && room;
    end
  end

  clip_polygon u_polygon (
      .clk_i,
      .rst_ni,
      .state_i,
      .start_i(cuts),
      .positions_i(positions_q),
      .distances_i(distances_q),
      .outside_i({outcodes_q[2].planes, outcodes_q[1].planes, outcodes_q[0].planes}),
      .flagged_edges_i(flagged_edges_q),
      .piece_valid_o(piece_valid),
      .piece_ready_i(room),
      .piece_is_last_o(piece_is_last),
      .is_empty_o(is_empty),
      .boundary_o(boundary),
      .apex_o(apex),
      .second_o(second),
      .third_o(third)
  );

  always_ff @(posedge clk_i) begin
    if (passes || piece_taken_q) begin
      automatic logic is_last = passes || piece_was_last_q;
      automatic shape_e shape = (passes ? rejects : is_empty) ? ShapeNone : state_i.shape;
      primitive_q <= '0;
      if (token_q != TokenData) begin
        primitive_q.token <= token_q;
        primitive_id_q <= '0;
      end else begin
        for (int i = 0; i < 3; i++) begin
          if (passes && i < 32'(shape)) begin
            primitive_q.vertices[i].position <= positions_q[i];
            if (i == 1) primitive_q.vertices[i].i <= FloatOne;
            if (i == 2) primitive_q.vertices[i].j <= FloatOne;
          end else if (i < 32'(shape)) begin
            if (i == 0) primitive_q.vertices[i] <= apex;
            if (i == 1) primitive_q.vertices[i] <= second[FirstDistance-1:0];
            if (i == 2) primitive_q.vertices[i] <= third[FirstDistance-1:0];
          end
        end
        if (shape >= ShapeLine) primitive_q.w1 <= positions_q[1][3];
        if (shape == ShapeTriangle) primitive_q.w2 <= positions_q[2][3];
        if (shape == ShapePoint) primitive_q.point_sizes[0] <= point_sizes_q[0];
        if (shape == ShapeTriangle) begin
          primitive_q.point_sizes <= point_sizes_q;
          primitive_q.boundary <= passes ? flagged_edges_q : boundary;
        end
        primitive_q.layer <= layer_q;
        primitive_q.continues <= continues_q;
        continues_q <= 1'b1;
        primitive_q.primitive_id <= primitive_id_q;
        primitive_q.shape <= shape;
        primitive_q.last <= is_last;
        if (is_last) primitive_id_q <= primitive_id_q + 1'b1;
      end
    end
    primitive_valid_q <= passes || piece_taken_q;
    piece_taken_q <= piece_valid && room;
    piece_was_last_q <= piece_is_last;

    if (passes || piece_valid && room && piece_is_last) phase_q <= TakeBeats;
    if (passes && rejects) rejected_count_o <= rejected_count_o + 1'b1;
    if (cuts) begin
      clipped_count_o <= clipped_count_o + 1'b1;
      phase_q <= Cut;
    end

    if (positions_ready_o) begin
      automatic logic [1:0] extra_slots = 2'(state_i.has_extras);
      automatic logic [1:0] last_slot = extra_slots + 2'((state_i.distance_count + 4'd3) >> 2);
      automatic logic is_last = slot_q == last_slot || positions_i.token != TokenData;
      for (int i = 0; i < 3; i++) begin
        automatic int corner = i < 32'(state_i.shape) ? i : 0;
        automatic outcode_t code = outcodes_q[i];
        if (slot_q == 0) begin
          code = position_outcode(positions_i.value[corner][0], positions_i.value[corner][1],
              positions_i.value[corner][2], positions_i.value[corner][3], state_i.guard_band_x,
              state_i.guard_band_y, state_i.clip_depth, state_i.half_z);
        end else if (slot_q > extra_slots) begin
          for (int k = 0; k < 4; k++) begin
            automatic logic [2:0] index = {slot_q > extra_slots + 1'b1, 2'(k)};
            automatic float_t distance = positions_i.value[corner][k];
            // An infinite distance becomes the largest finite one.
            distances_q[i][index] <= distance - 32'(!float_is_finite(distance));
            if (4'(index) < state_i.distance_count) begin
              code.not_finite |= float_is_nan(distance);
              code.planes[FirstUserPlane+4'(index)] = distance_is_outside(distance);
            end
          end
        end
        outcodes_q[i] <= code;
      end
      if (slot_q == 0) begin
        positions_q <= positions_i.value;
        point_sizes_q <= {3{state_i.point_size}};
        layer_q <= '0;
        flagged_edges_q <= ~positions_i.inner_edges;
        // A polygon's later triangles start with a diagonal.
        continues_q <= positions_i.continues || positions_i.inner_edges[0];
      end else if (slot_q == extra_slots) begin
        automatic logic [31:0] layer = positions_i.provoking[1] ? positions_i.value[2][2] :
            positions_i.provoking[0] ? positions_i.value[1][2] : positions_i.value[0][2];
        layer_q <= layer < 32'(state_i.last_layer) ? 13'(layer) : state_i.last_layer;
        for (int i = 0; i < 3; i++) begin
          if (state_i.has_point_size) point_sizes_q[i] <= positions_i.value[i][0];
          if (state_i.has_edge_flag && float_is_zero(positions_i.value[i][1])) begin
            flagged_edges_q[i] <= 1'b0;
          end
        end
      end
      token_q <= positions_i.token;
      slot_q <= is_last ? '0 : slot_q + 1'b1;
      if (is_last) phase_q <= Decide;
    end

    if (!rst_ni) begin
      phase_q <= TakeBeats;
      {slot_q, piece_taken_q, primitive_valid_q} <= '0;
      primitive_id_q <= '0;
      rejected_count_o <= '0;
      clipped_count_o <= '0;
    end
  end

  stream_queue #(
      .item_t(clipped_primitive_t),
      .Depth (ClipperPrimitivesDepth)
  ) u_primitives (
      .clk_i,
      .rst_ni,
      .room_o (room),
      .claim_i(passes || piece_valid && room),
      .push_i (primitive_valid_q),
      .item_i (primitive_q),
      .valid_o(primitives_valid_o),
      .ready_i(primitives_ready_i),
      .item_o (primitives_o)
  );
endmodule

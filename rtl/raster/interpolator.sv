// Makes the fragment shader's inputs for each quad. In each cycle it loads one varying of the next
// primitive, starts one beat, drops an item that covers nothing, or passes a token.
// The ready outputs depend combinationally on all inputs but the ready ones.
module interpolator
  import rastrum_pkg::*;
  import float_pkg::*;
  import raster_pkg::*;
(
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                state_valid_i,
    output logic                state_ready_o,
    input  interpolator_state_t state_i,
    input  logic                quads_valid_i,
    output logic                quads_ready_o,
    input  raster_quad_t        quads_i,
    input  logic                planes_valid_i,
    output logic                planes_ready_o,
    input  weight_planes_t      planes_i,
    input  logic                varyings_valid_i,
    output logic                varyings_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */
    input  primitive_beat_t     varyings_i,         // Its edges are the clipper's business.
    /* verilator lint_on UNUSEDSIGNAL */
    output logic                inputs_valid_o,
    input  logic                inputs_ready_i,
    output quad_beat_t          inputs_o,
    output logic                fragments_valid_o,
    input  logic                fragments_ready_i,
    output fragment_quad_t      fragments_o,
    output counter_t            vectors_count_o
);
  logic inputs_room, fragments_room, passes_token, loads, starts_beat, starts_quad;
  logic [5:0] loaded_q, slot_q, write_address_q, next_address_q, read_address;
  logic evaluated_q, writes_q, ordered_q, has_extras_q, fragment_valid_q, read, beat_valid;
  varying_t varying_q, varying;
  beat_order_t order_q;
  beat_extras_t extras_q;
  plane_t [2:0] planes_q;
  float_t x_q, y_q;
  logic displaced_q;
  logic [3:0][1:0][5:0] places_q;
  fragment_quad_t fragment_q;
  quad_beat_t beat;

  always_comb begin
    {passes_token, loads, starts_beat, quads_ready_o, planes_ready_o} = '0;
    if (state_valid_i && planes_valid_i) begin
      if (planes_i.token != TokenData) begin
        passes_token = quads_valid_i && varyings_valid_i && inputs_room && fragments_room;
        {quads_ready_o, planes_ready_o} = {2{passes_token}};
      end else if (loaded_q != state_i.varying_count) begin
        loads = varyings_valid_i;
      end else if (!planes_i.visible) begin
        planes_ready_o = 1'b1;
      end else if (quads_valid_i) begin
        starts_beat = quads_i.coverage != 0 && inputs_room && (slot_q != 0 || fragments_room);
        quads_ready_o = quads_i.coverage == 0 ||
            starts_beat && slot_q + 1'b1 == state_i.input_count;
        planes_ready_o = quads_ready_o && quads_i.last;
      end
    end
  end

  assign state_ready_o = passes_token;
  assign varyings_ready_o = passes_token || loads;
  assign starts_quad = passes_token || starts_beat && slot_q == 0;

  // A ring longer than a primitive's varyings, so the next loads while beats still read the last.
  sram #(
      .word_t(varying_t),
      .Words (64)
  ) u_varyings (
      .clk_i,
      .write_i(writes_q),
      .write_address_i(write_address_q),
      .write_data_i(varying_q),
      .read_i(read),
      .read_address_i(read_address),
      .read_data_o(varying)
  );

  interpolator_lanes u_lanes (
      .clk_i,
      .rst_ni,
      .valid_i(ordered_q),
      .order_i(order_q),
      .has_extras_i(has_extras_q),
      .extras_i(extras_q),
      .planes_i(planes_q),
      .x_i(x_q),
      .y_i(y_q),
      .places_i(places_q),
      .read_o(read),
      .read_address_o(read_address),
      .varying_i(varying),
      .valid_o(beat_valid),
      .beat_o(beat)
  );

  always_ff @(posedge clk_i) begin
    writes_q <= 1'b0;
    if (loads) begin
      VaryingsKeepStepWithPlanes_A : assert (!rst_ni || varyings_i.token == TokenData);
      if (planes_i.visible || !planes_i.last) begin
        varying_q.base <= varyings_i.value[0];
        for (int c = 0; c < 4; c++) begin
          varying_q.rise1[c] <= float_subtract(varyings_i.value[1][c], varyings_i.value[0][c]);
          varying_q.rise2[c] <= float_subtract(varyings_i.value[2][c], varyings_i.value[0][c]);
        end
        if (varyings_i.provoking[1]) varying_q.flat <= varyings_i.value[2];
        else if (varyings_i.provoking[0]) varying_q.flat <= varyings_i.value[1];
        else varying_q.flat <= varyings_i.value[0];
        writes_q <= 1'b1;
      end
      write_address_q <= next_address_q;
      next_address_q <= next_address_q + 1'b1;
      loaded_q <= loaded_q + 1'b1;
    end

    if (starts_beat) begin
      automatic fragment_input_t wanted = state_i.inputs[slot_q];
      automatic logic evaluates, has_extras, has_planes, displaced;
      automatic logic [1:0] corner = '0;
      QuadsKeepStepWithPlanes_A : assert (!rst_ni || quads_i.primitive_id == planes_i.primitive_id);
      if (wanted.source <= InputSourceFlat) begin
        if (wanted.varying >= state_i.varying_count) wanted.components = '0;
        if (planes_i.point && planes_i.corner == 0 || wanted.components == 0) begin
          wanted.source = InputSourceFlat;
        end
        if (wanted.source != InputSourceFlat) corner = planes_i.corner;
      end
      has_extras =
          !(wanted.source inside {InputSourcePerspective, InputSourceFlat, InputSourceFace});
      has_planes = corner == 0 &&
          !(wanted.source inside {InputSourceFlat, InputSourceFace, InputSourceCoverage});
      displaced = wanted.centroid && wanted.source <= InputSourceAffine &&
          quads_i.centroids != 0 && state_i.samples.count_log2 != 0;
      evaluates = has_planes && (!evaluated_q || displaced != displaced_q);
      order_q <= '{
          token: TokenData,
          lanes: covered_lanes(quads_i.coverage),
          front: quads_i.front,
          evaluates: evaluates,
          displaced: displaced,
          corner: corner,
          address: next_address_q - state_i.varying_count + wanted.varying,
          components: wanted.components,
          source: wanted.source
      };
      if (evaluates) begin
        planes_q <= planes_i.planes;
        x_q <= from_anchor(quads_i.x, planes_i.anchor_x);
        y_q <= from_anchor(quads_i.y, planes_i.anchor_y);
        displaced_q <= displaced;
        if (displaced) begin
          for (int p = 0; p < 4; p++) begin
            automatic logic [2:0] sample = 3'(quads_i.centroids[p] - 1'b1);
            automatic logic at_centre = quads_i.centroids[p] == 0;
            places_q[p][0] <= {1'b0, p[0], at_centre ? 4'd8 : state_i.samples.x[sample]} - 6'd8;
            places_q[p][1] <= {1'b0, p[1], at_centre ? 4'd8 : state_i.samples.y[sample]} - 6'd8;
          end
        end
      end
      has_extras_q <= has_extras;
      if (has_extras) begin
        extras_q <= {
          quads_i.eighths, quads_i.y, quads_i.x, planes_i.w2, planes_i.w1, quads_i.depth
        };
      end
      evaluated_q <= !quads_ready_o && (evaluated_q || evaluates);
      slot_q <= quads_ready_o ? '0 : slot_q + 1'b1;
      vectors_count_o <= vectors_count_o + 1;
    end
    if (passes_token) begin
      order_q <= '0;
      order_q.token <= planes_i.token;
      order_q.source <= InputSourceFace;
      has_extras_q <= 1'b0;
    end
    if (starts_quad) begin
      fragment_q.depth <= quads_i.depth;
      fragment_q.depth_per_x <= quads_i.depth_per_x;
      fragment_q.depth_per_y <= quads_i.depth_per_y;
      fragment_q.layer <= quads_i.layer;
      fragment_q.primitive_id <= quads_i.primitive_id;
      {fragment_q.y, fragment_q.x} <= {quads_i.y, quads_i.x};
      fragment_q.token <= quads_i.token;
      {fragment_q.front, fragment_q.coverage} <= {quads_i.front, quads_i.coverage};
    end
    if (planes_ready_o && planes_i.last) loaded_q <= '0;
    ordered_q <= starts_beat || passes_token;
    fragment_valid_q <= starts_quad;
    if (!rst_ni) begin
      {loaded_q, slot_q, next_address_q, evaluated_q, ordered_q, fragment_valid_q} <= '0;
      vectors_count_o <= '0;
    end
  end

  stream_queue #(
      .item_t(quad_beat_t),
      .Depth (InterpolatorInputsDepth)
  ) u_inputs (
      .clk_i,
      .rst_ni,
      .room_o (inputs_room),
      .claim_i(starts_beat || passes_token),
      .push_i (beat_valid),
      .item_i (beat),
      .valid_o(inputs_valid_o),
      .ready_i(inputs_ready_i),
      .item_o (inputs_o)
  );

  stream_queue #(
      .item_t(fragment_quad_t),
      .Depth (InterpolatorFragmentsDepth)
  ) u_fragments (
      .clk_i,
      .rst_ni,
      .room_o (fragments_room),
      .claim_i(starts_quad),
      .push_i (fragment_valid_q),
      .item_i (fragment_q),
      .valid_o(fragments_valid_o),
      .ready_i(fragments_ready_i),
      .item_o (fragments_o)
  );
endmodule

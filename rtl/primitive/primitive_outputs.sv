// Puts a beat together, from the vertex store or from the strip builder, and queues it for the
// clipper, the interpolator and stream output. Its values arrive in the cycle after its claim, or
// earlier for the first corners of an emitted primitive.
// No output depends combinationally on an input.
module primitive_outputs
  import rastrum_pkg::*;
  import assembly_pkg::*;
(
    input  logic                   clk_i,
    input  logic                   rst_ni,
    output outputs_t               room_o,
    input  outputs_t               stored_claims_i,
    input  heading_t               stored_heading_i,
    input  logic                   is_id_i,
    input  logic            [31:0] id_i,
    input  vertex_slot_t           stored_i          [3],
    input  outputs_t               emitted_claims_i,
    input  heading_t               emitted_heading_i,
    input  logic                   emitted_valid_i,
    input  logic            [ 1:0] emitted_corner_i,
    input  logic            [ 1:0] emitted_lane_i,
    input  quad_slot_t             emitted_i,
    output logic                   positions_valid_o,
    input  logic                   positions_ready_i,
    output primitive_beat_t        positions_o,
    output logic                   varyings_valid_o,
    input  logic                   varyings_ready_i,
    output primitive_beat_t        varyings_o,
    output logic                   captures_valid_o,
    input  logic                   captures_ready_i,
    output primitive_beat_t        captures_o
);
  outputs_t claims, read_for_q, beat_for_q;
  heading_t heading_q;
  logic is_id_q;
  logic [31:0] id_q;
  primitive_beat_t beat_q;

  assign claims = stored_claims_i | emitted_claims_i;

  always_ff @(posedge clk_i) begin
    if (emitted_valid_i) begin
      for (int c = 0; c < 4; c++) beat_q.value[emitted_corner_i][c] <= emitted_i[c][emitted_lane_i];
    end
    if (read_for_q != 0) begin
      for (int i = 0; i < 3; i++) begin
        if (i >= heading_q.vertex_count) beat_q.value[i] <= '0;
        else if (is_id_q) beat_q.value[i] <= {4{id_q}};
        else if (!emitted_valid_i) beat_q.value[i] <= stored_i[i];
      end
      beat_q.token <= heading_q.token;
      beat_q.provoking <= heading_q.provoking;
      beat_q.inner_edges <= heading_q.inner_edges;
      beat_q.continues <= heading_q.continues;
    end
    beat_for_q <= rst_ni ? read_for_q : '0;

    if (claims != 0) begin
      OneSourceAtATime_A : assert (!rst_ni || stored_claims_i == 0 || emitted_claims_i == 0);
      heading_q <= stored_claims_i != 0 ? stored_heading_i : emitted_heading_i;
      {is_id_q, id_q} <= {is_id_i, id_i};
    end
    read_for_q <= rst_ni ? claims : '0;
  end

  stream_queue #(primitive_beat_t, PrimitiveAssemblyPositionsDepth) u_positions (
      .clk_i, .rst_ni,
      .room_o(room_o.positions), .claim_i(claims.positions),
      .push_i(beat_for_q.positions), .item_i(beat_q),
      .valid_o(positions_valid_o), .ready_i(positions_ready_i), .item_o(positions_o)
  );

  stream_queue #(primitive_beat_t, PrimitiveAssemblyVaryingsDepth) u_varyings (
      .clk_i, .rst_ni,
      .room_o(room_o.varyings), .claim_i(claims.varyings),
      .push_i(beat_for_q.varyings), .item_i(beat_q),
      .valid_o(varyings_valid_o), .ready_i(varyings_ready_i), .item_o(varyings_o)
  );

  stream_queue #(primitive_beat_t, PrimitiveAssemblyCapturesDepth) u_captures (
      .clk_i, .rst_ni,
      .room_o(room_o.captures), .claim_i(claims.captures),
      .push_i(beat_for_q.captures), .item_i(beat_q),
      .valid_o(captures_valid_o), .ready_i(captures_ready_i), .item_o(captures_o)
  );
endmodule

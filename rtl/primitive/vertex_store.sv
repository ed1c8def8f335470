// The shaded vertices, in one memory for each corner, so that a slot of a whole primitive is read
// in a cycle. Position slots go to the clipper, and varyings to the interpolator.
// assembled_ready_o depends combinationally on the primitive.
module vertex_store
  import rastrum_pkg::*;
  import assembly_pkg::*;
(
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic            write_i,
    input  store_address_t  write_address_i,
    input  vertex_slot_t    write_data_i,
    input  logic            assembled_valid_i,
    output logic            assembled_ready_o,
    input  assembled_t      assembled_i,
    output logic            positions_valid_o,
    input  logic            positions_ready_i,
    output primitive_beat_t positions_o,
    output logic            varyings_valid_o,
    input  logic            varyings_ready_i,
    output primitive_beat_t varyings_o
);
  typedef struct packed {logic positions, varyings;} outputs_t;

  logic [4:0] slot_q;
  outputs_t room, wanted, claims, read_for_q, beat_for_q;
  token_e token_q;
  logic [1:0] provoking_q, vertex_count_q;
  vertex_slot_t corners[3];
  primitive_beat_t beat_q;

  always_comb begin
    {wanted, claims, assembled_ready_o} = '0;
    if (assembled_valid_i) begin
      wanted = assembled_i.token != TokenData ? '1 :
          slot_q < 5'(assembled_i.position_slots) ? 2'b10 : 2'b01;
      if ((wanted & ~room) == 0) begin
        claims = wanted;
        assembled_ready_o = assembled_i.token != TokenData ||
            slot_q + 1'b1 == 5'(assembled_i.position_slots) + assembled_i.varying_count;
      end
    end
  end

  for (genvar i = 0; i < 3; i++) begin : g_corner
    sram #(
        .word_t(vertex_slot_t),
        .Words (StoredVertices * VertexSlots)
    ) u_slots (
        .clk_i,
        .write_i,
        .write_address_i,
        .write_data_i,
        .read_i(claims != 0 && i < assembled_i.vertex_count),
        .read_address_i(store_address(assembled_i.vertices[i], slot_q)),
        .read_data_o(corners[i])
    );
  end

  always_ff @(posedge clk_i) begin
    if (read_for_q != 0) begin
      for (int i = 0; i < 3; i++) begin
        if (i < vertex_count_q) beat_q.value[i] <= corners[i];
        else beat_q.value[i] <= '0;
      end
      beat_q.token <= token_q;
      beat_q.provoking <= provoking_q;
    end
    beat_for_q <= rst_ni ? read_for_q : '0;

    if (claims != 0) begin
      token_q <= assembled_i.token;
      provoking_q <= assembled_i.provoking;
      vertex_count_q <= assembled_i.vertex_count;
      slot_q <= assembled_ready_o ? '0 : slot_q + 1'b1;
    end
    read_for_q <= claims;
    if (!rst_ni) {slot_q, read_for_q} <= '0;
  end

  stream_queue #(
      .item_t(primitive_beat_t),
      .Depth (PrimitiveAssemblyPositionsDepth)
  ) u_positions (
      .clk_i,
      .rst_ni,
      .room_o (room.positions),
      .claim_i(claims.positions),
      .push_i (beat_for_q.positions),
      .item_i (beat_q),
      .valid_o(positions_valid_o),
      .ready_i(positions_ready_i),
      .item_o (positions_o)
  );

  stream_queue #(
      .item_t(primitive_beat_t),
      .Depth (PrimitiveAssemblyVaryingsDepth)
  ) u_varyings (
      .clk_i,
      .rst_ni,
      .room_o (room.varyings),
      .claim_i(claims.varyings),
      .push_i (beat_for_q.varyings),
      .item_i (beat_q),
      .valid_o(varyings_valid_o),
      .ready_i(varyings_ready_i),
      .item_o (varyings_o)
  );
endmodule

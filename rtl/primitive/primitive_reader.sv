// Reads assembled primitives from the store: a slot of all corners a cycle for the outputs, or a
// slot of one vertex for the geometry feeder. While a draw has a geometry shader the outputs are
// the strip builder's, and the draw's token waits here until that has ended.
// All outputs but slot_o depend combinationally on the primitive and on the rooms.
module primitive_reader
  import rastrum_pkg::*;
  import assembly_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 assembled_valid_i,
    output logic                 assembled_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */  // The id goes round this module.
    input  assembled_t           assembled_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output logic           [1:0] read_corners_o,
    output vertex_handle_t [2:0] read_vertices_o,
    output slot_number_t         slot_o,
    input  outputs_t             room_i,
    output outputs_t             claims_o,
    output logic                 is_id_o,
    input  logic                 feeder_sending_i,
    input  logic                 feeder_empty_i,
    input  logic                 feeder_room_i,
    output logic                 feeder_copy_o,
    output logic                 feeder_flush_o,
    output logic                 feeder_token_o,
    input  logic                 strips_ended_i,
    output logic                 announcement_valid_o,
    input  logic                 announcement_ready_i,
    output announcement_t        announcement_o
);
  primitive_assembly_state_t state;
  logic [31:0] primitives_q;
  logic [2:0] count, vertex_q;
  logic is_token, is_last_slot, sends, announces, announcement_room;
  logic announced_q, token_fed_q, strips_ended_q;

  assign state = assembled_i.state;
  assign count = assembled_i.heading.vertex_count;
  assign is_token = assembled_i.heading.token != TokenData;

  always_comb begin
    automatic logic [2:0] vertex = vertex_q;
    {assembled_ready_o, read_corners_o, claims_o, is_id_o, is_last_slot, sends, announces} = '0;
    {feeder_copy_o, feeder_flush_o, feeder_token_o} = '0;
    read_vertices_o = assembled_i.vertices[2:0];
    if (assembled_valid_i && !feeder_sending_i) begin
      is_last_slot = slot_o + 1'b1 == shaded_slots(state);
      if (!is_token && count == 0) begin
        assembled_ready_o = 1'b1;
      end else if (state.emitted_shape != ShapeNone && !announced_q) begin
        announces = announcement_room;
      end else if (!is_token && !announced_q) begin
        claims_o = route_of(state, slot_o);
        sends = (claims_o & ~room_i) == 0;
        if (!sends) claims_o = '0;
        if (sends) read_corners_o = count[1:0];
        is_id_o = state.has_primitive_id &&
            slot_o == 6'(state.position_slots) + state.primitive_id_varying;
        assembled_ready_o = sends && is_last_slot;
      end else if (!is_token) begin
        if (count == 3 && state.provoking_first) vertex += 3'(assembled_i.heading.provoking);
        if (vertex >= count) vertex -= count;
        read_vertices_o[0] = assembled_i.vertices[vertex];
        {feeder_copy_o, read_corners_o} = {1'b1, 2'd1};
        assembled_ready_o = is_last_slot && vertex_q + 1'b1 == count;
      end else if (announced_q && !token_fed_q) begin
        feeder_flush_o = !feeder_empty_i;
        feeder_token_o = feeder_empty_i && feeder_room_i;
      end else if (&room_i &&
                   (announced_q ? strips_ended_q : feeder_room_i && announcement_room)) begin
        {claims_o, assembled_ready_o} = '1;
        {feeder_token_o, announces} = {2{!announced_q}};
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {slot_o, vertex_q, primitives_q, announced_q, token_fed_q, strips_ended_q} <= '0;
    end else begin
      if (sends || feeder_copy_o) slot_o <= is_last_slot ? '0 : slot_o + 1'b1;
      if (feeder_copy_o && is_last_slot) vertex_q <= assembled_ready_o ? '0 : vertex_q + 1'b1;
      if (sends && is_last_slot) primitives_q <= primitives_q + 1'b1;
      if (announces) announced_q <= 1'b1;
      if (feeder_token_o) token_fed_q <= 1'b1;
      if (assembled_ready_o && is_token) begin
        {primitives_q, announced_q, token_fed_q, strips_ended_q} <= '0;
      end
      if (strips_ended_i) strips_ended_q <= 1'b1;
    end
  end

  fifo #(announcement_t, GeometryDrawDepth) u_announcements (
      .clk_i, .rst_ni,
      .room_o(announcement_room), .push_i(announces), .item_i({state, primitives_q}),
      .valid_o(announcement_valid_o), .ready_i(announcement_ready_i), .item_o(announcement_o)
  );
endmodule

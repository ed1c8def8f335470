// Writes shaded vertices into the store, one slot of one vertex a cycle. Each whole vertex and
// each token is announced in `loaded`, with the state of its draw.
// The ready outputs depend combinationally on the state and the beat.
module vertex_loader
  import rastrum_pkg::*;
  import assembly_pkg::*;
(
    input  logic                                      clk_i,
    input  logic                                      rst_ni,
    input  logic                                      state_valid_i,
    output logic                                      state_ready_o,
    input  primitive_assembly_state_t                 state_i,
    input  logic                                      vertices_valid_i,
    output logic                                      vertices_ready_o,
    input  quad_beat_t                                vertices_i,
    output logic                      [SpareBits-1:0] spare_index_o,
    input  vertex_handle_t                            spare_i,
    output logic                                      write_o,
    output store_address_t                            write_address_o,
    output vertex_slot_t                              write_data_o,
    output logic                                      loaded_valid_o,
    input  logic                                      loaded_ready_i,
    output primitive_assembly_state_t                 loaded_o
);
  logic [SpareBits-1:0] first_spare_q;
  slot_number_t slot_q;
  logic [1:0] lane_q;
  logic room, steps, is_token, is_last_slot;

  assign steps = vertices_valid_i && state_valid_i && (slot_q != 0 || room);
  assign is_token = vertices_i.token != TokenData;
  assign is_last_slot = slot_q + 1'b1 == shaded_slots(state_i);
  assign vertices_ready_o = steps && vertices_i.lanes >> lane_q < 2;
  assign state_ready_o = steps && is_token;
  assign spare_index_o = first_spare_q + SpareBits'(lane_q);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {first_spare_q, slot_q, lane_q} <= '0;
    end else if (steps && !is_token) begin
      BeatIsAQuadsFirstLanes_A :
      assert (!vertices_i.closes_warp && vertices_i.lanes[lane_q]);
      write_address_o <= store_address(spare_i, slot_q);
      for (int c = 0; c < 4; c++) write_data_o[c] <= vertices_i.value[c][lane_q];
      if (vertices_ready_o) slot_q <= is_last_slot ? '0 : slot_q + 1'b1;
      if (vertices_ready_o && is_last_slot) first_spare_q <= spare_index_o + 1'b1;
      lane_q <= vertices_ready_o ? '0 : lane_q + 1'b1;
    end
    write_o <= rst_ni && steps && !is_token;
  end

  stream_queue #(
      .item_t(primitive_assembly_state_t),
      .Depth (VerticesLoadedAhead)
  ) u_loaded (
      .clk_i,
      .rst_ni,
      .room_o (room),
      .claim_i(steps && slot_q == 0),
      .push_i (steps && (is_token || is_last_slot)),
      .item_i (state_i),
      .valid_o(loaded_valid_o),
      .ready_i(loaded_ready_i),
      .item_o (loaded_o)
  );
endmodule

// Keeps the shaded vertices of the post-T&L cache, and builds primitives from them, or from what a
// geometry shader makes of those.
// Each cycle it can store a slot of a vertex, take a reference and send a slot of a primitive.
// Only the inputs' ready signals depend combinationally on any input.
module primitive_assembly
  import rastrum_pkg::*;
  import assembly_pkg::*;
(
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  logic                      state_valid_i,
    output logic                      state_ready_o,
    input  primitive_assembly_state_t state_i,
    input  logic                      references_valid_i,
    output logic                      references_ready_o,
    input  vertex_reference_t         references_i,
    input  logic                      vertices_valid_i,
    output logic                      vertices_ready_o,
    input  quad_beat_t                vertices_i,
    input  logic                      emitted_valid_i,
    output logic                      emitted_ready_o,
    input  quad_beat_t                emitted_i,
    output logic                      positions_valid_o,
    input  logic                      positions_ready_i,
    output primitive_beat_t           positions_o,
    output logic                      varyings_valid_o,
    input  logic                      varyings_ready_i,
    output primitive_beat_t           varyings_o,
    output logic                      geometry_inputs_valid_o,
    input  logic                      geometry_inputs_ready_i,
    output quad_beat_t                geometry_inputs_o,
    output logic                      captures_valid_o,
    input  logic                      captures_ready_i,
    output primitive_beat_t           captures_o,
    output logic                      generated_valid_o,
    input  logic                      generated_ready_i,
    output retirement_t               generated_o,
    output counter_t                  primitives_count_o,
    output counter_t                  emitted_count_o
);
  logic [SpareBits-1:0] spare_index;
  vertex_handle_t spare, anchor, vertex;
  logic write, loaded_valid, loaded_ready, assembled_valid, assembled_ready;
  store_address_t write_address;
  vertex_slot_t write_data;
  primitive_assembly_state_t loaded;
  assembled_t assembled;
  logic [1:0] read_corners, emitted_corner, emitted_lane;
  vertex_handle_t [2:0] read_vertices;
  slot_number_t read_slot;
  vertex_slot_t corners[3];
  outputs_t room, stored_claims, emitted_claims;
  logic feeder_sending, feeder_empty, feeder_room, feeder_copy, feeder_flush, feeder_token;
  logic is_id, strips_ended, announcement_valid, announcement_ready, emitted_corner_valid;
  announcement_t announcement;
  heading_t emitted_heading;
  quad_slot_t emitted_slot;

  vertex_loader u_loader (
      .clk_i,
      .rst_ni,
      .state_valid_i,
      .state_ready_o,
      .state_i,
      .vertices_valid_i,
      .vertices_ready_o,
      .vertices_i,
      .spare_index_o(spare_index),
      .spare_i(spare),
      .write_o(write),
      .write_address_o(write_address),
      .write_data_o(write_data),
      .loaded_valid_o(loaded_valid),
      .loaded_ready_i(loaded_ready),
      .loaded_o(loaded)
  );

  vertex_handles u_handles (
      .clk_i,
      .rst_ni,
      .spare_index_i(spare_index),
      .spare_o(spare),
      .takes_i(references_ready_o),
      .miss_i(references_i.miss),
      .entry_i(references_i.entry),
      .anchor_i(anchor),
      .vertex_o(vertex)
  );

  primitive_builder u_builder (
      .clk_i,
      .rst_ni,
      .references_valid_i,
      .references_ready_o,
      .token_i(references_i.token),
      .miss_i(references_i.miss),
      .cut_i(references_i.cut),
      .next_instance_i(references_i.next_instance),
      .vertex_i(vertex),
      .loaded_valid_i(loaded_valid),
      .loaded_ready_o(loaded_ready),
      .loaded_i(loaded),
      .anchor_o(anchor),
      .assembled_valid_o(assembled_valid),
      .assembled_ready_i(assembled_ready),
      .assembled_o(assembled),
      .primitives_count_o
  );

  primitive_reader u_reader (
      .clk_i,
      .rst_ni,
      .assembled_valid_i(assembled_valid),
      .assembled_ready_o(assembled_ready),
      .assembled_i(assembled),
      .read_corners_o(read_corners),
      .read_vertices_o(read_vertices),
      .slot_o(read_slot),
      .room_i(room),
      .claims_o(stored_claims),
      .is_id_o(is_id),
      .feeder_sending_i(feeder_sending),
      .feeder_empty_i(feeder_empty),
      .feeder_room_i(feeder_room),
      .feeder_copy_o(feeder_copy),
      .feeder_flush_o(feeder_flush),
      .feeder_token_o(feeder_token),
      .strips_ended_i(strips_ended),
      .announcement_valid_o(announcement_valid),
      .announcement_ready_i(announcement_ready),
      .announcement_o(announcement)
  );

  vertex_store u_store (
      .clk_i,
      .write_i(write),
      .write_address_i(write_address),
      .write_data_i(write_data),
      .read_corners_i(read_corners),
      .read_vertices_i(read_vertices),
      .read_slot_i(read_slot),
      .corners_o(corners)
  );

  geometry_feeder u_feeder (
      .clk_i,
      .rst_ni,
      .sending_o(feeder_sending),
      .empty_o(feeder_empty),
      .room_o(feeder_room),
      .copy_i(feeder_copy),
      .is_last_i(assembled_ready),
      .id_i(assembled.id),
      .slot_i(corners[0]),
      .flush_i(feeder_flush),
      .send_token_i(feeder_token),
      .token_i(assembled.heading.token),
      .inputs_valid_o(geometry_inputs_valid_o),
      .inputs_ready_i(geometry_inputs_ready_i),
      .inputs_o(geometry_inputs_o)
  );

  strip_builder u_strips (
      .clk_i,
      .rst_ni,
      .announcement_valid_i(announcement_valid),
      .announcement_ready_o(announcement_ready),
      .announcement_i(announcement),
      .emitted_valid_i,
      .emitted_ready_o,
      .emitted_i,
      .ended_o(strips_ended),
      .room_i(room),
      .claims_o(emitted_claims),
      .heading_o(emitted_heading),
      .corner_valid_o(emitted_corner_valid),
      .corner_o(emitted_corner),
      .lane_o(emitted_lane),
      .slot_o(emitted_slot),
      .generated_valid_o,
      .generated_ready_i,
      .generated_o,
      .emitted_count_o
  );

  primitive_outputs u_outputs (
      .clk_i,
      .rst_ni,
      .room_o(room),
      .stored_claims_i(stored_claims),
      .stored_heading_i(assembled.heading),
      .is_id_i(is_id),
      .id_i(assembled.id),
      .stored_i(corners),
      .emitted_claims_i(emitted_claims),
      .emitted_heading_i(emitted_heading),
      .emitted_valid_i(emitted_corner_valid),
      .emitted_corner_i(emitted_corner),
      .emitted_lane_i(emitted_lane),
      .emitted_i(emitted_slot),
      .positions_valid_o,
      .positions_ready_i,
      .positions_o,
      .varyings_valid_o,
      .varyings_ready_i,
      .varyings_o,
      .captures_valid_o,
      .captures_ready_i,
      .captures_o
  );
endmodule

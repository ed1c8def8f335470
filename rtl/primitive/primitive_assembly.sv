// Keeps the shaded vertices of the post-T&L cache, and builds primitives from them.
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
    output logic                      positions_valid_o,
    input  logic                      positions_ready_i,
    output primitive_beat_t           positions_o,
    output logic                      varyings_valid_o,
    input  logic                      varyings_ready_i,
    output primitive_beat_t           varyings_o,
    output counter_t                  primitives_count_o
);
  logic [SpareBits-1:0] spare_index;
  vertex_handle_t spare, anchor, vertex;
  logic write, loaded_valid, loaded_ready, assembled_valid, assembled_ready;
  store_address_t write_address;
  vertex_slot_t write_data;
  primitive_assembly_state_t loaded;
  assembled_t assembled;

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

  vertex_store u_store (
      .clk_i,
      .rst_ni,
      .write_i(write),
      .write_address_i(write_address),
      .write_data_i(write_data),
      .assembled_valid_i(assembled_valid),
      .assembled_ready_o(assembled_ready),
      .assembled_i(assembled),
      .positions_valid_o,
      .positions_ready_i,
      .positions_o,
      .varyings_valid_o,
      .varyings_ready_i,
      .varyings_o
  );
endmodule

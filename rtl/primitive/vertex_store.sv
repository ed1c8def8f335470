// The shaded vertices, in one memory for each corner, so that a slot of a whole primitive is read
// in a cycle. The data follows in the next.
module vertex_store
  import assembly_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 write_i,
    input  store_address_t       write_address_i,
    input  vertex_slot_t         write_data_i,
    input  logic           [1:0] read_corners_i,
    input  vertex_handle_t [2:0] read_vertices_i,
    input  slot_number_t         read_slot_i,
    output vertex_slot_t         corners_o      [3]
);
  for (genvar i = 0; i < 3; i++) begin : g_corner
    sram #(vertex_slot_t, StoredVertices * VertexSlots) u_slots (
        .clk_i,
        .write_i,
        .write_address_i,
        .write_data_i,
        .read_i(i < read_corners_i),
        .read_address_i(store_address(read_vertices_i[i], read_slot_i)),
        .read_data_o(corners_o[i])
    );
  end
endmodule

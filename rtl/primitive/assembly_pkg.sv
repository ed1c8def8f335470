// What the parts of primitive assembly pass to each other.
package assembly_pkg;
  import rastrum_pkg::*;

  localparam int VertexSlots = MaxPositionSlots + MaxVaryings;
  localparam int StoredVertices = SpareVertices + VertexCacheEntries + 1;
  localparam int SpareBits = $clog2(SpareVertices);
  localparam int StoreAddressBits = $clog2(StoredVertices * VertexSlots);

  // The place of a vertex in the store.
  typedef logic [7:0] vertex_handle_t;
  typedef logic [StoreAddressBits-1:0] store_address_t;
  typedef logic [3:0][31:0] vertex_slot_t;

  typedef struct packed {
    token_e token;
    logic [2:0] position_slots;
    logic [4:0] varying_count;
    logic [1:0] provoking;
    logic [1:0] vertex_count;
    vertex_handle_t [2:0] vertices;  // in winding order
  } assembled_t;

  function automatic store_address_t store_address(vertex_handle_t vertex, logic [4:0] slot);
    return store_address_t'(32'(vertex) * VertexSlots + 32'(slot));
  endfunction
endpackage

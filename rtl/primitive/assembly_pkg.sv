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
  typedef logic [5:0] slot_number_t;
  typedef logic [3:0][31:0] vertex_slot_t;
  typedef logic [3:0][3:0][31:0] quad_slot_t;  // by component, then lane

  // All of a primitive's beats but their values.
  typedef struct packed {
    token_e token;
    logic [1:0] provoking;
    logic [2:0] inner_edges;
    logic continues;
    logic [2:0] vertex_count;
  } heading_t;

  // A primitive, a token, or with neither the mark of a cut that completed nothing.
  typedef struct packed {
    primitive_assembly_state_t state;
    logic [31:0] id;
    heading_t heading;
    vertex_handle_t [5:0] vertices;  // in winding order
  } assembled_t;

  // Tells the strip builder of a draw: before its first primitive if it has a geometry shader, and
  // otherwise with its token and its count of primitives.
  typedef struct packed {
    primitive_assembly_state_t state;
    logic [31:0] primitives;
  } announcement_t;

  typedef struct packed {logic positions, varyings, captures;} outputs_t;

  function automatic store_address_t store_address(vertex_handle_t vertex, slot_number_t slot);
    return store_address_t'(32'(vertex) * VertexSlots + 32'(slot));
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */
  // Of a vertex of the last shader.
  function automatic slot_number_t drawn_slots(primitive_assembly_state_t state);
    return 6'(state.position_slots) + state.varying_count;
  endfunction

  // Of a vertex of the vertex shader.
  function automatic slot_number_t shaded_slots(primitive_assembly_state_t state);
    return state.emitted_shape != ShapeNone ? state.geometry_input_slots : drawn_slots(state);
  endfunction

  function automatic outputs_t route_of(primitive_assembly_state_t state, slot_number_t slot);
    logic is_varying = slot >= 6'(state.position_slots);
    return '{
        positions: !state.discards && !is_varying,
        varyings: !state.discards && is_varying,
        captures: state.captures && is_varying
    };
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */
endpackage

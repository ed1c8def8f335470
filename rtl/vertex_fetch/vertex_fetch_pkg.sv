// What the parts of vertex fetch pass to each other.
package vertex_fetch_pkg;
  import rastrum_pkg::*;

  localparam int VertexLines = VertexFetchCacheSizeBytes / LineBytes;
  localparam int VertexPlaceBits = VertexLines > 1 ? $clog2(VertexLines) : 1;

  // Up to four vertices, and then perhaps the end of their warp or of their draw.
  typedef struct packed {
    logic closes_warp;
    token_e token;
    logic [2:0] count;
    logic [3:0] next_instance;
    logic [3:0][31:0] indices;
  } vertex_quad_t;

  typedef struct packed {
    logic is_ids;
    logic is_integer;
    logic swap_red_blue;
    logic normalized;
    logic is_signed;
    logic [2:0] components;
    component_type_e component_type;
  } element_format_t;

  // What an attribute of the ids gives. It waits beside the steps, which thus stay narrow.
  typedef struct packed {
    logic [31:0] number;
    logic [31:0] index;
  } vertex_ids_t;

  // One element in one line, or a marker: a token or the end of a warp, with all else zero.
  typedef struct packed {
    logic closes_warp;
    token_e token;
    element_format_t format;
    logic [1:0] lane;
    logic [5:0] offset_bytes;  // of the element in its first line
    logic second_line;
    logic ends_element;
    logic ends_beat;
    logic is_read;  // otherwise the element is zero
    logic miss;
    logic [VertexPlaceBits-1:0] place;  // of the line in the cache
  } vertex_step_t;
endpackage

// What the parts of the ROP pass to each other.
package rop_pkg;
  import rastrum_pkg::*;
  import color_format_pkg::*;

  typedef logic [3:0][3:0][31:0] quad_color_t;  // By channel, then pixel.

  // What the intake works out from a draw's state.
  typedef struct packed {
    logic late;
    logic broadcast;
    logic dual_source;
    logic [MaxColorTargets-1:0] targets;  // Those that are written.
  } draw_plan_t;

  typedef struct packed {
    token_e token;
    logic [12:0] layer;
    logic [12:0] y;
    logic [12:0] x;
    logic [31:0] coverage;
    logic [31:0] primitive_id;
  } waiting_quad_t;

  // What a colour is by the time that it meets the stored one.
  typedef enum logic [1:0] {
    BlendModeNone,   // The target's own code.
    BlendModeFixed,  // Fixed point, for small channels.
    BlendModeFloat
  } blend_mode_e;

  typedef struct packed {
    logic wide;  // An element has several words.
    logic has_logic_op;
    logic [3:0] logic_op;
    logic [3:0] dithered;  // Each of these three is by channel.
    logic [3:0] srgb;
    logic [3:0] written;
    blend_mode_e mode;
    number_e number;
    color_fields_t fields;
  } target_setup_t;

  typedef struct packed {
    logic opaque;
    blend_equation_t alpha_equation;
    blend_equation_t color_equation;
    logic [3:0][31:0] constant;
  } blend_setup_t;

  typedef struct packed {
    logic [12:0] y;
    logic [12:0] x;
    logic [15:0] plane;
    logic [31:0] primitive_id;  // With a token, the samples that passed in its draw.
  } quad_place_t;

  // What waits beside an access of the colour cache.
  typedef struct packed {
    quad_place_t place;
    target_setup_t target;
    blend_setup_t blend;
    quad_color_t second;
    quad_color_t color;
  } merge_t;

  // The order in which a quad's pixels, and the quads of a tile, round up.
  function automatic logic [1:0] dither_rank(logic [1:0] lane);
    return {lane[1] ^ lane[0], lane[1]};
  endfunction
endpackage

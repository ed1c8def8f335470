// What the parts of the depth unit pass to each other.
package depth_pkg;
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;

  // Where an access stands among those of its quad and its draw.
  typedef struct packed {
    logic early;
    logic ends_quad;
    logic [2:0] sample;
    logic [15:0] plane;
  } sample_place_t;

  // One sample of each pixel of a quad, or a token.
  typedef struct packed {
    token_e token;
    logic front;
    logic [3:0] pixels;
    logic [12:0] y;
    logic [12:0] x;
    sample_place_t place;
  } quad_sample_t;

  // The tests of a draw, for one facing.
  typedef struct packed {
    logic packs_stencil;  // In the top byte of the depth's word, and not in the next word.
    logic writes_depth;
    compare_e compare;
    stencil_face_t face;
  } depth_rule_t;

  // What waits beside an access until its stored values are read.
  typedef struct packed {
    depth_rule_t rule;
    sample_place_t place;
    quad_words_t depths;  // In the target's encoding.
  } depth_job_t;

  typedef struct packed {
    token_e token;
    logic [3:0] written;
    logic [3:0] passed;
    sample_place_t place;
    quad_words_t value;  // The bits that are written; of two words, their exclusive-or.
  } depth_result_t;

  function automatic logic passes(compare_e compare, logic [31:0] incoming, logic [31:0] stored);
    return (compare & {incoming > stored, incoming == stored, incoming < stored}) != 0;
  endfunction
endpackage
